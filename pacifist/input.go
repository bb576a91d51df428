package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// input is an action or a source of damage, under the name that the rules give it.
type input struct {
	name   string
	word   word
	effect Effect
	// endings are those that an action can take, in order.
	endings []*namedEnding
	// nonlethal is set on a source that cannot kill, and feeds on one that a meter takes.
	nonlethal, feeds bool
	// isImplied is set on a built-in source that the rules do not list.
	isImplied bool
	// triggers are those that it fires, in order.
	triggers []*trigger
}

// BuiltinDamage gives the sources of damage that every rule set knows, with the effects that they have by default.
func BuiltinDamage() map[string]Effect {
	return map[string]Effect{
		// These are what the player means to do.
		"attack": Reset, "projectile": Reset, "mercy_strike": Reset, "dot": Reset, "counter": Reset, "summon": Reset,
		// These happen without them.
		"auto_attack": Neutral, "companion": Neutral, "reflect": Neutral, "thorns": Neutral, "aura": Neutral, "hazard": Neutral,
	}
}

var builtinDamage = BuiltinDamage()

func (c *foeRules) compileSources(r *validate.Report) {
	c.sources = c.compileInputs(r, "/damage", c.rules.Damage)
	if c.rules.DefaultDamage == "" {
		return
	}
	for name := range builtinDamage {
		if _, listed := c.sources[name]; !listed {
			c.sources[name] = &input{name: name, word: c.wordFor(name), effect: c.rules.DefaultDamage, isImplied: true}
		}
	}
}

// sureEffect is the worst of its own effect and those of the triggers that it always fires.
func (in *input) sureEffect() Effect {
	effect := in.effect
	for _, t := range in.triggers {
		if t.when == nil && !t.once {
			effect = worse(effect, t.effect)
		}
	}
	return effect
}

func (c *foeRules) compileInputs(r *validate.Report, pointer string, effects map[string]Effect) map[string]*input {
	r.Length(pointer, len(effects), maxNames)
	return validate.Entries(r, pointer, effects, func(name string, effect Effect) *input {
		validate.OneOf(r, "", effect)
		return &input{name: name, word: c.wordFor(name), effect: effect}
	})
}

// useAction makes an action known: it is neutral unless the rules list it.
func (c *foeRules) useAction(r *validate.Report, pointer, name string) *input {
	r.Name(pointer, name)
	action, listed := names.Find(c.actions, name)
	if !listed {
		action = &input{name: name, word: c.wordFor(name), effect: Neutral}
		c.actions[names.Fold(name)] = action
	}
	return action
}

// useSource reports a source that the rules do not list, since what its blows do to the route must be said.
func (c *foeRules) useSource(r *validate.Report, name string) *input {
	source, listed := names.Find(c.sources, name)
	if listed {
		return source
	}
	r.Addf("", "must be listed under damage, with its effect: %s",
		c.typos.Unknown("source", name, func() []string { return inputNames(c.sources) }))
	return new(input)
}

func (in *input) String() string { return in.name }

// sortedInputs lists by name the inputs that have one of these effects, or all if none is given.
func sortedInputs(inputs map[string]*input, effects ...Effect) (list []*input) {
	for _, in := range inputs {
		if len(effects) == 0 || slices.Contains(effects, in.effect) {
			list = append(list, in)
		}
	}
	slices.SortFunc(list, func(a, b *input) int { return cmp.Compare(a.name, b.name) })
	return list
}

func inputNames(inputs map[string]*input, effects ...Effect) []string {
	return convert(sortedInputs(inputs, effects...), (*input).String)
}
