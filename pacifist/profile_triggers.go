package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
)

// This file has what a foe's triggers can bring about. What none of them changes is the game's to set.

// cause is one thing that a trigger may do.
type cause struct {
	*trigger
	does *reaction
}

// causes indexes the triggers by what they change.
type causes struct {
	ofVariable         map[*variable][]cause
	ofFormula          map[*boundFormula][]cause
	ofFlag, ofClearing map[string][]cause
	ofEnding           map[*namedEnding][]cause
	// scaled has the triggers whose formulas read an amount, or the health that one takes.
	scaled triggerSet
	// firing has the check of each trigger, and inputs what fires it, by its index.
	firing []*claim
	inputs [][]*input
}

// indexTriggers must come before any claim is made, since those depend on how far a variable can move.
func (p *Profile) indexTriggers() {
	c := &p.causes
	*c = causes{
		ofVariable: map[*variable][]cause{}, ofFlag: map[string][]cause{}, ofClearing: map[string][]cause{}, ofEnding: map[*namedEnding][]cause{},
		ofFormula: map[*boundFormula][]cause{}, inputs: make([][]*input, len(p.compiled.triggers)),
	}
	for _, t := range p.compiled.triggers {
		if slices.ContainsFunc(t.formulas(), func(b *boundFormula) bool { return b.reads(ofAmount, ofHealth) }) {
			c.scaled.add(t.index)
		}
		for _, does := range t.reactions() {
			for _, change := range does.changes {
				listUnder(c.ofVariable, change.variable, cause{t, does})
			}
			listUnder(c.ofFlag, does.flagKey, cause{t, does})
			listUnder(c.ofClearing, does.unflagKey, cause{t, does})
			listUnder(c.ofEnding, does.ending, cause{t, does})
		}
	}
	for _, in := range slices.Concat(sortedInputs(p.compiled.actions), p.blows) {
		for _, t := range in.triggers {
			c.inputs[t.index] = append(c.inputs[t.index], in)
		}
	}
	p.reaches = convert(p.compiled.variables, p.reachOf)
	c.firing = convert(p.compiled.triggers, func(t *trigger) *claim { return p.claimOf(t.when, always) })
}

// listUnder lists a cause under a key, unless that is zero.
func listUnder[Key comparable](index map[Key][]cause, key Key, c cause) {
	if key != *new(Key) {
		index[key] = append(index[key], c)
	}
}

// causesOf lists what can change a fact.
func (p *Profile) causesOf(about fact) []cause {
	switch about := about.(type) {
	case flagFact:
		return slices.Concat(p.causes.ofFlag[about.key], p.causes.ofClearing[about.key])
	case variableFact:
		return p.causes.ofVariable[about.variable]
	case formulaFact:
		return p.causes.ofFormula[about.of]
	}
	return nil
}

// indexFormula lists, once each, what can change any variable of a formula. It keeps the first few of each trigger.
func (c *causes) indexFormula(b *boundFormula) {
	if c.ofFormula[b] != nil {
		return
	}
	const perTrigger = 8
	var taken [maxTriggers][]*reaction
	for _, v := range b.appendVariables(nil) {
		for _, found := range c.ofVariable[v] {
			if own := &taken[found.index]; len(*own) < perTrigger && !slices.Contains(*own, found.does) {
				*own, c.ofFormula[b] = append(*own, found.does), append(c.ofFormula[b], found)
			}
		}
	}
}

// isSetByGame reports whether nothing in the rules moves a variable.
func (p *Profile) isSetByGame(v *variable) bool {
	return v.drift == 0 && len(p.causes.ofVariable[v]) == 0
}

// SetsFlag reports whether a trigger can set a flag. A search then never sets or clears it as a game would.
func (p *Profile) SetsFlag(name string) bool { return len(p.causes.ofFlag[names.Fold(name)]) > 0 }

// bearingOn lists, in order, the triggers that can change the route or what a claim asks about, or that lead to one which can.
func (p *Profile) bearingOn(wanted *claim) []*trigger {
	decisive := slices.DeleteFunc(slices.Clone(p.compiled.triggers), func(t *trigger) bool {
		return !slices.ContainsFunc(t.reactions(), func(does *reaction) bool { return does.effect != Neutral || does.ending != nil })
	})
	found := p.leadingTo(wanted, decisive...)
	return slices.DeleteFunc(slices.Clone(p.compiled.triggers), func(t *trigger) bool { return !found.has(t.index) })
}

// leadingTo gives some triggers, those that change what a claim asks about, and all that change what any of these reads.
func (p *Profile) leadingTo(wanted *claim, triggers ...*trigger) (found triggerSet) {
	var queue []fact
	queued := map[fact]bool{}
	enqueue := func(about fact) {
		if !queued[about] {
			queued[about], queue = true, append(queue, about)
		}
	}
	include := func(t *trigger) {
		if found.has(t.index) {
			return
		}
		found.add(t.index)
		for b := range p.causes.firing[t.index].bounds() {
			enqueue(b.fact)
		}
		for _, v := range t.variablesRead() {
			enqueue(variableFact{v})
		}
	}
	for b := range wanted.bounds() {
		enqueue(b.fact)
	}
	for _, t := range triggers {
		include(t)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, c := range p.causesOf(queue[0]) {
			include(c.trigger)
		}
	}
	return found
}

// formulas lists those of all that a trigger may do.
func (t *trigger) formulas() (all []*boundFormula) {
	for _, does := range t.reactions() {
		for _, c := range does.changes {
			all = append(all, c.formula)
		}
	}
	return all
}

func (t *trigger) variablesRead() (read []*variable) {
	for _, b := range t.formulas() {
		read = b.appendVariables(read)
	}
	return read
}

// appendVariables adds those that the list lacks.
func (b *boundFormula) appendVariables(list []*variable) []*variable {
	for _, o := range b.operands {
		if o.variable != nil && !slices.Contains(list, o.variable) {
			list = append(list, o.variable)
		}
	}
	return list
}

// allFormulas lists those of the checks, the chances and the triggers.
func (p *Profile) allFormulas() (all []*boundFormula) {
	for b := range p.claims().bounds() {
		if b.value != nil {
			all = append(all, b.value.of)
		}
	}
	for _, end := range p.compiled.endings {
		if end.chance != nil {
			all = append(all, end.chance)
		}
	}
	for _, t := range p.compiled.triggers {
		all = append(all, t.formulas()...)
	}
	return all
}

func (p *Profile) anyFormulaReads(kinds ...operandKind) bool {
	return slices.ContainsFunc(p.formulas, func(b *boundFormula) bool { return b.reads(kinds...) })
}

// Variables lists their names, in order.
func (p *Profile) Variables() []string { return p.compiled.variableNames() }

// TriggerFlags lists those that its triggers can set.
func (p *Profile) TriggerFlags() []string { return slices.Clone(p.compiled.triggerFlags.names) }

// AskedActors lists those whom its checks name.
func (p *Profile) AskedActors() []string { return slices.Clone(p.compiled.askedActors.names) }

// Says lists the name of each signal that its triggers can raise.
func (p *Profile) Says() (said []string) {
	for _, t := range p.compiled.triggers {
		for _, does := range t.reactions() {
			if does.say != nil {
				said = append(said, does.say.Name)
			}
		}
	}
	return said
}

// TriggerInputs lists the actions and the sources of damage that fire its triggers, in the order of those.
func (p *Profile) TriggerInputs() (actions, sources []string) {
	for _, in := range slices.Concat(p.causes.inputs...) {
		if p.isSource(in) {
			sources = append(sources, in.name)
		} else {
			actions = append(actions, in.name)
		}
	}
	return actions, sources
}

func (p *Profile) isSource(in *input) bool { return p.compiled.sources[names.Fold(in.name)] == in }

// ownTriggers lists those that need no action or blow.
func (p *Profile) ownTriggers() []*trigger {
	return slices.Concat(p.compiled.startTriggers, p.compiled.watchers)
}

// OwnTriggersThat names the triggers that need no action or blow, and may have this effect. "triggers" stands for those with no name.
func (p *Profile) OwnTriggersThat(effect Effect) (causes []string) {
	for _, t := range p.ownTriggers() {
		if t.worstEffect() == effect {
			causes = append(causes, cmp.Or(p.Rules.Triggers[t.index].Name, "triggers"))
		}
	}
	return names.Distinct(causes)
}

// worstEffect counts that of a lost roll for its ending.
func (t *trigger) worstEffect() Effect {
	worst := Neutral
	for _, does := range t.reactions() {
		worst = worse(worst, does.effect)
		if does.ending != nil && does.ending.Chance != nil {
			worst = worse(worst, does.ending.Chance.OnFail)
		}
	}
	return worst
}

func worse(a, b Effect) Effect { return either(b.Severity() > a.Severity(), b, a) }

// isTurnedByGame reports whether a search may turn a flag as a game would, since no trigger sets it, or clears it if it is set.
func (p *Profile) isTurnedByGame(key string, isSet bool) bool {
	return len(p.causes.ofFlag[key]) == 0 && (!isSet || len(p.causes.ofClearing[key]) == 0)
}
