package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Move gives the event to send to a foe that stands so, if it has a use there. One that has an At is no event, but a wait until then.
type Move func(*Position) (event Event, useful bool)

// waitForChange waits until something happens by itself.
func waitForChange(at *Position) (Event, bool) { return Event{At: at.NextAt()}, at.NextAt() != never }

// waitForDrift waits while a variable drifts by about a tenth of its range, and for a second if it has no such range.
func waitForDrift(v *variable) Move {
	time := fixed.Unit
	if v.min > -maxValue && v.max < maxValue {
		time = min(max(1, fixed.MulDivUp(v.max-v.min, fixed.Unit/10, v.drift*v.heading())), validate.MaxTime)
	}
	return func(at *Position) (Event, bool) { return Event{At: at.now + time}, at.valueOf(v) != v.end() }
}

// maxMoveKinds bounds the moves of a search, whose actors and amounts multiply them.
const maxMoveKinds = 4000

// movable is a [fact] that events can change.
type movable interface {
	// moves lists ways to give it each of these values. first is the first bound that asks about it.
	moves(m *mover, first *bound, values []int64) []Move
}

// mover lists the moves toward one goal.
type mover struct {
	*Profile
	// wanted has each check that it may help to make true.
	wanted *claim
	// sources are those that are worth wounding with.
	sources []*input
}

// Moves lists what may help on the way from a position, the likeliest first.
// Only withPassive does it wound by sources that a player does not choose.
func (g *Goal) Moves(from *Position, withPassive bool) []Move {
	if g.parts != nil {
		return g.movesOfParts(from, withPassive)
	}
	p, wanted := g.Foe, g.wanted(from)
	for _, end := range p.compiled.endings {
		if end.By == byTrigger || end.action != nil && len(end.action.triggers) > 0 { // It may take a move that is meant for a trigger.
			wanted.parts = append(wanted.parts, p.unless[end])
		}
	}
	triggers := p.bearingOn(wanted)
	for _, t := range triggers { // A trigger may be wanted, or be in the way.
		wanted.parts = append(wanted.parts, p.causes.firing[t.index], p.causes.firing[t.index].not())
	}
	m := &mover{p, wanted, p.gentlestSources(withPassive)}
	moves := m.changes()
	if finisher := g.finisher(); finisher != nil {
		// An ending's own check is wanted first, and is most often a single one.
		moves = slices.Insert(moves, min(1, len(moves)), finisher)
	}
	if g.usesRoute() {
		moves = append(moves, m.progress()...)
	}
	moves = append(moves, m.firers(triggers)...)
	if p.InTurns() {
		moves = append(moves, fixedMove(Event{Type: EventAction, Name: EndTurn}))
	} else {
		moves = append(append(moves, waitForChange), convert(p.compiled.drifting, waitForDrift)...)
	}
	// Under intricate rules a blow that only breaks the route would be taken for a way to pass the time.
	if !g.IsRoute && (!p.IsIntricate || g.asksStatus || p.IsAutomatic() || slices.ContainsFunc(g.rivals, (*namedEnding).needsRoute)) {
		moves = append(moves, m.breakers()...)
	}
	if p.IsIntricate {
		moves = m.vary(moves, from.players)
	}
	return moves
}

func fixedMove(event Event) Move { return func(*Position) (Event, bool) { return event, true } }

// firers lists the actions and blows of some triggers.
func (m *mover) firers(triggers []*trigger) (moves []Move) {
	listed := map[*input]bool{}
	for _, t := range triggers {
		for _, in := range m.causes.inputs[t.index] {
			switch {
			case listed[in]:
			case m.isSource(in):
				moves = append(moves, fixedMove(m.Damage(in.name, 0)))
			default:
				moves = append(moves, fixedMove(m.action(in.name)))
			}
			listed[in] = true
		}
	}
	return moves
}

func (g *Goal) wanted(from *Position) *claim {
	p, wanted := g.Foe, allOf(g.open, g.firing)
	if g.usesRoute() {
		wanted.parts = append(wanted.parts, p.helpsProgress(), p.lock.not())
		if from.Status == StatusUnavailable && !p.opening.allows(from.value) {
			wanted.parts = append(wanted.parts, p.opening)
		}
	} else if p.IsIntricate { // Time, or a trigger, may bring it about.
		wanted.parts = append(wanted.parts, p.lock.not())
	}
	// An ending may need the route held back, or shut.
	if !g.IsRoute && (g.asksStatus || p.IsAutomatic()) {
		wanted.parts = append(wanted.parts, allOf(p.gates...).not(), p.lock, p.lock.not())
	}
	return wanted
}

// changes set each fact that is asked about to each of its thresholds. What comes from other foes is never faked.
func (m *mover) changes() (moves []Move) {
	thresholds := m.wanted.thresholds()
	for b := range m.wanted.bounds() {
		values, isFirst := thresholds[b.fact]
		delete(thresholds, b.fact)
		if about, canMove := b.fact.(movable); canMove && isFirst && !m.fromOthers(b.fact) {
			moves = append(moves, about.moves(m, b, values)...)
		}
		if b.value != nil && len(moves) < maxMoveKinds {
			moves = append(moves, m.valueMoves(b)...)
		}
	}
	return moves
}

// gentlestSources has one source of each kind, up to the first that does nothing but its effect and its damage.
func (p *Profile) gentlestSources(withPassive bool) []*input {
	if p.IsGroup() {
		return []*input{{name: DefaultSource}} // Each blow is given its foe's own source.
	}
	sources := slices.DeleteFunc(slices.Clone(p.blows), func(in *input) bool { return in.isIncidental() && !withPassive })
	byKind := func(a, b *input) int {
		return cmp.Or(cmp.Compare(a.effect.Severity(), b.effect.Severity()), cmp.Compare(bit(a.feeds), bit(b.feeds)), cmp.Compare(bit(a.nonlethal), bit(b.nonlethal)),
			cmp.Compare(len(a.triggers), len(b.triggers)))
	}
	slices.SortStableFunc(sources, byKind)
	sources = slices.CompactFunc(sources, func(a, b *input) bool { return byKind(a, b) == 0 && len(a.triggers) == 0 })
	if i := slices.IndexFunc(sources, func(in *input) bool { return !in.feeds && !in.nonlethal && len(in.triggers) == 0 }); i >= 0 {
		return sources[:i+1]
	}
	return sources
}

// progress lists the route's actions, and the blows that its meters take.
func (p *Profile) progress() (moves []Move) {
	meters := p.meters()
	for _, name := range p.RouteActions() {
		event, fill := p.action(name), filler(meters, p.actionNamed(name))
		moves = append(moves, func(at *Position) (Event, bool) {
			sized := event
			if amount := fill(at); event.Type == EventAction && amount > fixed.Unit {
				sized.Amount = new(amount)
			}
			return sized, true
		})
	}
	for _, source := range p.blows {
		if source.feeds {
			fill := filler(meters, source)
			moves = append(moves, func(at *Position) (Event, bool) {
				amount := fill(at)
				return p.Damage(source.name, amount), amount > 0 && (source.nonlethal || amount < at.BossHealth)
			})
		}
	}
	return moves
}

// filler gives the amount with which an input fills the first open meter that it helps, or 0.
func filler(meters []*meter, in *input) func(*Position) fixed.Milli {
	var helped []int
	for i, m := range meters {
		if m.change(in) > 0 {
			helped = append(helped, i)
		}
	}
	return func(at *Position) fixed.Milli {
		for _, i := range helped {
			if at.Status == StatusTracking && at.Nodes[i].Started && !at.Nodes[i].Met {
				return meters[i].amountToFill(in, at.Nodes[i].Value, at.clock-at.Nodes[i].Since)
			}
		}
		return 0
	}
}

func (p *Profile) action(name string) Event {
	if isSpare(name) {
		return p.Spare()
	}
	event := Event{Type: EventAction, Name: name, Target: p.target}
	if p.InTurns() && event.EndsTurn() {
		event.Target = "" // A turn ends for every foe.
	}
	return event
}

// finisher is the event that takes the ending, where its checks hold. It is nil if the search needs none.
func (g *Goal) finisher() Move {
	if g.StopsAtCondition() || g.By == byTrigger {
		return nil
	}
	blows := []int64{g.Foe.noBlow()}
	if g.IsByKill() && len(g.Foe.blows) > 0 {
		blows = slices.Sorted(slices.Values(g.open.thresholds()[sourceFact{}]))
	}
	return func(at *Position) (Event, bool) {
		i := slices.IndexFunc(blows, func(blow int64) bool {
			return g.open.allows(func(about fact) (int64, bool) {
				if is[sourceFact](about) {
					return blow, true
				}
				return at.value(about)
			})
		})
		switch {
		case i < 0:
			return Event{}, false
		case g.IsByKill():
			return g.Foe.finishBy(blows[i]), true
		case g.By == byPartyDown:
			return Event{Type: EventDown}, true
		case g.IsRoute:
			return g.Foe.Spare(), at.Status == StatusChoiceOffered
		}
		event := g.Foe.action(g.By)
		event.Amount = at.winningAmount(g.ending)
		return event, true
	}
}

// breakers lists a way of each kind to reset or shut the route. The last, a fall and getting up, works under any rules.
func (p *Profile) breakers() (moves []Move) {
	send := func(event Event) { moves = append(moves, fixedMove(event)) }
	for _, effect := range []Effect{Reset, Close} {
		actions := slices.DeleteFunc(sortedInputs(p.compiled.actions, effect), func(in *input) bool { return isSpare(in.name) || len(in.endings) > 0 })
		if len(actions) > 0 {
			send(p.action(actions[0].name))
		} else if sources := sortedInputs(p.compiled.sources, effect); len(sources) > 0 {
			send(p.Damage(sources[0].name, 0))
		}
	}
	if len(p.blows) > 0 {
		for _, actor := range p.Protected() {
			send(Event{Type: EventDamage, Source: p.blows[0].name, Target: actor})
		}
	}
	refuse := func(at *Position) (Event, bool) {
		return Event{Type: EventFight, Target: p.target}, at.Status == StatusChoiceOffered
	}
	fallOrRise := func(at *Position) (Event, bool) {
		if at.players[0].Down {
			return Event{Type: EventJoin}, true
		}
		return Event{Type: EventDown}, true
	}
	return append(moves, refuse, fallOrRise)
}
