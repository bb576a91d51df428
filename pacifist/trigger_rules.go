package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Trigger is something that happens by itself.
type Trigger struct {
	// Name is the disqualifier of its effect, in place of By.
	Name string `json:"name,omitzero"`
	// By is an action, a source of damage, or "start" for the start of each attempt.
	By string `json:"by,omitzero"`
	// When must hold too. With no By, the trigger fires each time that it turns true.
	When *Check `json:"when,omitzero"`
	// Once is for each attempt.
	Once bool `json:"once,omitzero"`
	Reaction
	// Pick has further reactions, of which a roll chooses one.
	Pick []Pick `json:"pick,omitempty"`
}

// Reaction is what a trigger does, in this order. All of its formulas read the values from before it.
type Reaction struct {
	Add    map[string]formula.Text `json:"add,omitempty"`
	Set    map[string]formula.Text `json:"set,omitempty"`
	Flag   string                  `json:"flag,omitzero"`
	Unflag string                  `json:"unflag,omitzero"`
	Effect Effect                  `json:"effect,omitzero"`
	// Say is the name of a signal for the game's dialogue.
	Say string `json:"say,omitzero"`
	// Ending names one whose By is "trigger".
	Ending string `json:"ending,omitzero"`
}

// Pick is one of the things that a trigger may choose.
type Pick struct {
	// Weight is 1 if left out.
	Weight *fixed.Micro `json:"weight,omitzero"`
	Reaction
}

const (
	byStart        = "start"
	causeTriggered = "triggered"
	maxWeight      = 1e9 * fixed.One
)

// trigger is a [Trigger], compiled.
type trigger struct {
	index int
	when  *check
	once  bool
	// cause is the disqualifier of its effects.
	cause string
	reaction
	picks []pick
}

type reaction struct {
	changes []change
	// flag is as the rules spell it, and flagKey and unflagKey are folded.
	flag, flagKey, unflagKey string
	effect                   Effect
	say                      *Signal
	ending                   *namedEnding
}

// change is an entry of add, or else of set.
type change struct {
	variable *variable
	formula  *boundFormula
	adds     bool
}

type pick struct {
	// total is of its weight and those before it.
	total fixed.Micro
	reaction
}

// compileTriggers must come after all else that makes an action known, since a By may name both an action and a source.
func (c *foeRules) compileTriggers(r *validate.Report) {
	if !r.Length("/triggers", len(c.rules.Triggers), maxTriggers) {
		return
	}
	for i := range c.rules.Triggers {
		r.Item("/triggers", i, func() { c.triggers = append(c.triggers, c.compileTrigger(r, i, &c.rules.Triggers[i])) })
	}
	if flags := len(c.triggerFlags.names); flags > maxTriggerFlags {
		r.Addf("/triggers", "set %d different flags; keep to at most %d, or use variables", flags, maxTriggerFlags)
	}
}

func (c *foeRules) compileTrigger(r *validate.Report, index int, rules *Trigger) *trigger {
	t, place := &trigger{index: index, once: rules.Once}, onEvent
	if rules.By == "" {
		place = watched
	}
	t.cause = cmp.Or(rules.Name, c.attach(r, t, rules.By))
	t.when, t.reaction = c.compileCheck(r, "/when", rules.When, place), c.compileReaction(r, &rules.Reaction, place)
	t.picks = c.compilePicks(r, rules.Pick, place)

	r.OptionalName("/name", rules.Name)
	switch {
	case rules.Name == causeLocked:
		r.Addf("/name", "is the disqualifier of lock_when; choose another name")
	case rules.By == "" && rules.When == nil:
		r.Addf("", "never fires; give it a by, a when or both")
	case len(rules.Pick) == 0 && rules.isEmpty():
		r.Addf("", "does nothing; give it one of add, set, flag, unflag, effect, say, ending or pick")
	}
	return t
}

// attach lists a trigger under what fires it, and returns the name of that.
func (c *foeRules) attach(r *validate.Report, t *trigger, by string) string {
	switch names.Fold(by) {
	case "":
		r.OptionalName("/by", by)
		c.watchers = append(c.watchers, t)
		return causeTriggered
	case byStart:
		c.startTriggers = append(c.startTriggers, t)
		return byStart
	}
	source, isSource := names.Find(c.sources, by)
	_, isAction := names.Find(c.actions, by)
	if isSource {
		source.triggers = append(source.triggers, t)
		if !isAction {
			return source.name
		}
	}
	if !isAction && slices.Contains([]string{string(EventDamage), byKill, byPartyDown}, names.Fold(by)) {
		r.Addf("/by", "is %s, which fires no trigger; name an action or a source of damage, or list it under actions if it is one", names.Quote(by))
	}
	action := c.useAction(r, "/by", by)
	action.triggers = append(action.triggers, t)
	return action.name
}

func (c *foeRules) compilePicks(r *validate.Report, rules []Pick, place checkPlace) (picks []pick) {
	if len(rules) == 0 || !r.Length("/pick", len(rules), maxPicks) {
		return nil
	}
	c.hasChance = true
	var total fixed.Micro
	mistakes := r.Count()
	for i := range rules {
		r.Item("/pick", i, func() {
			weight := *cmp.Or(rules[i].Weight, new(fixed.One))
			validate.Range(r, "/weight", weight, 0, maxWeight)
			total += weight
			picks = append(picks, pick{total, c.compileReaction(r, &rules[i].Reaction, place)})
		})
	}
	if total == 0 && r.Count() == mistakes {
		r.Addf("/pick", "has nothing to choose; give an entry a weight above 0")
	}
	return picks
}

func (rules *Reaction) isEmpty() bool {
	return len(rules.Add)+len(rules.Set) == 0 && cmp.Or(rules.Flag, rules.Unflag, string(rules.Effect), rules.Say, rules.Ending) == ""
}

func (c *foeRules) compileReaction(r *validate.Report, rules *Reaction, place checkPlace) reaction {
	does := reaction{flag: rules.Flag, flagKey: names.Fold(rules.Flag), unflagKey: names.Fold(rules.Unflag), effect: cmp.Or(rules.Effect, Neutral)}
	c.compileChanges(r, &does, "/add", rules.Add, place)
	c.compileChanges(r, &does, "/set", rules.Set, place)
	r.OptionalName("/flag", rules.Flag)
	r.OptionalName("/unflag", rules.Unflag)
	validate.OptionalOneOf(r, "/effect", rules.Effect)
	r.OptionalName("/say", rules.Say)
	if rules.Flag != "" {
		c.triggerFlags.include(rules.Flag)
	}
	if rules.Say != "" {
		caption, _ := names.Find(c.labels, rules.Say)
		does.say = &Signal{Type: SignalSay, Name: rules.Say, Key: "say." + rules.Say, Caption: caption}
	}
	if rules.Ending != "" {
		does.ending = c.useTriggerEnding(r, rules.Ending)
	}
	return does
}

func (c *foeRules) compileChanges(r *validate.Report, does *reaction, pointer string, formulas map[string]formula.Text, place checkPlace) {
	if len(formulas) == 0 || !r.Length(pointer, len(formulas), maxVariables) {
		return
	}
	validate.Entries(r, pointer, formulas, func(name string, text formula.Text) bool {
		switch v, known := names.Find(c.variableNamed, name); {
		case !known:
			r.Addf("", "must be listed under variables: %s", c.typos.Unknown("variable", name, c.variableNames))
		case slices.ContainsFunc(does.changes, func(earlier change) bool { return earlier.variable == v }):
			r.Addf("", "is changed twice; keep one, or use a second trigger")
		default:
			does.changes = append(does.changes, change{v, c.compileFormula(r, text, place), pointer == "/add"})
		}
		return true
	})
}

func (c *foeRules) useTriggerEnding(r *validate.Report, name string) *namedEnding {
	end := c.endingByKey[names.Fold(name)]
	switch {
	case end == nil:
		r.Unknown("/ending", "ending", name, func() []string { return convert(c.endings, func(end *namedEnding) string { return end.Name }) })
	case end.By != byTrigger:
		r.Addf("/ending", "%s is by %s; give that ending by: trigger, or name another", names.Quote(name), names.Quote(end.By))
	}
	return end
}

// reactions lists all that a trigger may do: its own, and each pick that has a weight.
func (t *trigger) reactions() []*reaction {
	all, total := []*reaction{&t.reaction}, fixed.Micro(0)
	for i := range t.picks {
		if t.picks[i].total > total {
			all, total = append(all, &t.picks[i].reaction), t.picks[i].total
		}
	}
	return all
}
