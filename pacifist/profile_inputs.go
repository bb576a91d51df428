package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// Input describes an action or a source of damage, under the name that the rules give it.
type Input struct {
	Name string
	// Effect is the one that the rules list for it.
	Effect Effect
	// Worst is the most that it can do to the route. That is the effect of a failed roll for the ending FailedRoll, if one is named.
	Worst      Effect
	FailedRoll string
	// ByTrigger is set if Worst is the effect of a trigger that it can fire.
	ByTrigger bool
	// Changes names the variables that its triggers can change, and Locks is whether they can lead to the route being shut.
	Changes []string
	Locks   bool
	// Always is the ending that it takes whatever has happened, or nil. Endings names all that it can bring.
	Always  *Ending
	Endings []string
	// Helps and Hinders are whether its amount moves some meter toward its goal, or away from it.
	Helps, Hinders bool
	Nonlethal      bool
	// Passive is set on a source that a player does not choose.
	Passive bool
}

// Actions has every action that the rules know, by folded name.
func (p *Profile) Actions() map[string]*Input { return p.describeInputs(p.compiled.actions) }

// Sources has every source of damage that the rules know, by folded name.
func (p *Profile) Sources() map[string]*Input {
	sources := p.describeInputs(p.compiled.sources)
	for key, source := range p.compiled.sources {
		sources[key].Passive = source.isPassive()
	}
	for _, end := range p.compiled.killEndings {
		for b := range p.whens[end].bounds() {
			if is[sourceFact](b.fact) && !b.outside {
				source := sources[names.Fold(p.blows[b.low].name)]
				source.Endings = slices.Compact(append(source.Endings, end.Name))
			}
		}
	}
	return sources
}

func (p *Profile) describeInputs(inputs map[string]*input) map[string]*Input {
	described, meters := make(map[string]*Input, len(inputs)), p.meters()
	locking, first := p.leadingTo(p.shutting()), p.entered(nil)
	for key, in := range inputs {
		d := &Input{Name: in.name, Effect: in.effect, Nonlethal: in.nonlethal, Endings: convert(in.endings, func(end *namedEnding) string { return end.Name })}
		d.Worst, d.FailedRoll = in.worstEffect()
		if len(in.endings) > 0 && in.endings[0].when == nil {
			d.Always = new(in.endings[0].Ending)
		}
		describeTriggers(d, in, locking)
		if d.Always == nil {
			d.worsenByTrigger(p.firstEffect(first, in))
		}
		for _, m := range meters {
			d.Helps, d.Hinders = d.Helps || m.change(in) > 0, d.Hinders || m.change(in) < 0
		}
		described[key] = d
	}
	return described
}

// describeTriggers adds what an input does through its triggers, unless an ending always takes it first.
func describeTriggers(d *Input, in *input, locking triggerSet) {
	if d.Always != nil {
		return
	}
	for _, t := range in.triggers {
		d.worsenByTrigger(t.worstEffect())
		if end := t.ending; d.Always == nil && t.when == nil && end != nil && end.when == nil {
			d.Always = new(end.Ending)
		}
		d.Locks = d.Locks || locking.has(t.index)
		for _, does := range t.reactions() {
			d.Changes = append(d.Changes, convert(does.changes, func(c change) string { return c.variable.name })...)
			if does.ending != nil {
				d.Endings = append(d.Endings, does.ending.Name)
			}
		}
	}
	d.Changes, d.Endings = names.Distinct(d.Changes), names.Distinct(d.Endings)
}

func (d *Input) worsenByTrigger(effect Effect) {
	if effect.Severity() > d.Worst.Severity() {
		d.Worst, d.FailedRoll, d.ByTrigger = effect, "", true
	}
}

// firstEffect is what one use of an input that has triggers does to the route as a fight starts, through any others that it sets off.
func (p *Profile) firstEffect(first *Position, in *input) Effect {
	if first == nil || len(in.triggers) == 0 || first.Status == StatusFailed {
		return Neutral
	}
	event := p.action(in.name)
	if p.isSource(in) {
		event = p.Damage(in.name, min(fixed.Unit, first.BossHealth-1))
	}
	switch next := first.After(first.now, event); {
	case next == nil || next.Result != "":
		return Neutral
	case next.Locked:
		return Close
	case next.LastReset != "":
		return Reset
	}
	return Neutral
}

// meters has, for each leaf, its meter if that goes by amounts, and otherwise nil.
func (p *Profile) meters() []*meter {
	return convert(p.compiled.leaves, func(n *node) *meter { return n.leaf.describe().byAmount })
}

func (p *Profile) actionNamed(name string) *input {
	action, _ := names.Find(p.compiled.actions, name)
	return action
}

// worstEffect allows for an action that an ending always takes, which has no effect but that of a failed roll.
func (in *input) worstEffect() (effect Effect, failedRoll string) {
	effect = Neutral
	for _, end := range in.endings {
		if end.Chance != nil && end.Chance.OnFail.Severity() > effect.Severity() {
			effect, failedRoll = end.Chance.OnFail, end.Name
		}
		if end.when == nil {
			return effect, failedRoll
		}
	}
	if in.effect.Severity() >= effect.Severity() {
		return in.effect, ""
	}
	return effect, failedRoll
}

func (in *input) isPassive() bool { return builtinDamage[names.Fold(in.name)] == Neutral }

func (in *input) isIncidental() bool {
	return in.isPassive() && !in.feeds && !in.nonlethal && len(in.triggers) == 0
}

// IsIncidental reports whether a source of damage is a passive one that the rules make no use of.
func (p *Profile) IsIncidental(source string) bool {
	in, known := names.Find(p.compiled.sources, source)
	return known && in.isIncidental()
}

// Spare is a vote to spare the foe.
func (p *Profile) Spare() Event { return Event{Type: EventSpare, Target: p.target} }

// Damage is a blow at the foe.
func (p *Profile) Damage(source string, amount fixed.Milli) Event {
	event := Event{Type: EventDamage, Source: source, Target: p.target}
	if amount > 0 {
		event.Amount = new(amount)
	}
	return event
}

// LethalSource is the source wanted, unless that cannot kill and another can.
func (p *Profile) LethalSource(wanted string) (source string, exists bool) {
	if in, known := names.Find(p.compiled.sources, wanted); known && !in.nonlethal {
		return wanted, true
	}
	if i := slices.IndexFunc(p.blows, func(in *input) bool { return !in.nonlethal }); i >= 0 {
		return p.blows[i].name, true
	}
	return wanted, false
}

// Finish is an event that kills the foe, by the default source if the rules know it.
func (p *Profile) Finish() Event { return p.finishBy(0) }

// finishBy takes an index of blows. It leaves the default source unsaid.
func (p *Profile) finishBy(blow int64) Event {
	event := Event{Type: EventFinish, Target: p.target}
	if blow < p.noBlow() && names.Fold(p.blows[blow].name) != DefaultSource {
		event.Source = p.blows[blow].name
	}
	return event
}
