package check

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
)

// move gives the event to send to a foe that stands so, if it has a use there.
// A nil move is a wait until something happens by itself.
type move func(*view) (event pacifist.Event, useful bool)

func send(event pacifist.Event) move {
	return func(*view) (pacifist.Event, bool) { return event, true }
}

// isSpare is true for the one action that is sent as an event of its own, to which no effect applies.
func isSpare(action string) bool { return names.Fold(action) == bySpare }

func (f *foe) event(kind pacifist.EventType) pacifist.Event {
	return pacifist.Event{Type: kind, Target: f.name}
}

func (f *foe) action(name string) pacifist.Event {
	if isSpare(name) {
		return f.event(pacifist.EventSpare)
	}
	return pacifist.Event{Type: pacifist.EventAction, Name: name, Target: f.name}
}

func (f *foe) damage(source string, amount fixed.Milli) pacifist.Event {
	event := pacifist.Event{Type: pacifist.EventDamage, Source: source, Target: f.name}
	if amount > 0 {
		event.Amount = new(amount)
	}
	return event
}

// finish kills by the source at this index of blows. It leaves the default unsaid.
func (f *foe) finish(blow int64) pacifist.Event {
	event := f.event(pacifist.EventFinish)
	if blow < f.noBlow() && names.Fold(f.blows[blow]) != defaultSource {
		event.Source = f.blows[blow]
	}
	return event
}

// wishes has each check that it may help to make true, from a root.
func (g *goal) wishes(root *view) *claim {
	f, wishes := g.foe, allOf(g.open)
	if g.usesRoute() {
		wishes.parts = append(wishes.parts, f.helpsProgress(), f.lock.not())
		if root.Status == pacifist.StatusUnavailable && !f.opening.allows(root.value) {
			wishes.parts = append(wishes.parts, f.opening)
		}
	}
	// An ending may need the route held back, or shut.
	if g.ending != nil && (g.asksStatus || f.isAutomatic()) {
		wishes.parts = append(wishes.parts, f.gates().not(), f.lock, f.lock.not())
	}
	return wishes
}

// moves lists what may help from a root, the likeliest first.
func (g *goal) moves(root *view, withPassive bool) []move {
	f := g.foe
	moves := f.changes(g.wishes(root), f.gentlestSources(withPassive))
	if g.ending != nil {
		// An ending's own check is the first wish, and is most often a single one.
		moves = slices.Insert(moves, min(1, len(moves)), g.finisher())
	}
	if g.usesRoute() {
		moves = append(moves, f.progress()...)
	}
	moves = append(moves, nil)
	if g.ending != nil {
		moves = append(moves, f.breakers()...)
	}
	return moves
}

// changes set each fact that a claim asks about to each of its thresholds. What comes from other foes is never faked.
func (f *foe) changes(asked *claim, sources []trigger) (moves []move) {
	thresholds := asked.thresholds()
	for b := range asked.bounds() {
		values, first := thresholds[b.fact]
		delete(thresholds, b.fact)
		switch {
		case !first || f.fromOthers(b.fact):
		case b.topic == aboutHurt:
			moves = append(moves, f.healthChanges(asked, values, sources)...)
		case b.topic == aboutFlag:
			moves = append(moves, f.toggle(asked, b))
		case b.topic == aboutPhase:
			for _, value := range values {
				event := pacifist.Event{Type: pacifist.EventPhase, Phase: int(value) + 1, Target: f.name}
				moves = append(moves, func(v *view) (pacifist.Event, bool) { return event, v.Phase != event.Phase })
			}
		}
	}
	return moves
}

// toggle sets or clears a flag, if some check wants it so.
func (f *foe) toggle(asked *claim, flag *bound) move {
	return func(v *view) (pacifist.Event, bool) {
		event := pacifist.Event{Type: pacifist.EventFlag, Name: flag.spelt, Target: f.name}
		set, _ := v.value(flag.fact)
		if set == 1 {
			event.Type = pacifist.EventUnflag
		}
		return event, asked.has(func(b *bound) bool { return b.fact == flag.fact && !b.admits(set) })
	}
}

// healthChanges heal only to get back within a bound that a check sets, and not to make room for more blows.
func (f *foe) healthChanges(asked *claim, levels []int64, sources []trigger) (moves []move) {
	for _, level := range levels {
		for _, source := range sources {
			moves = append(moves, func(v *view) (pacifist.Event, bool) {
				return f.damage(source.name, fixed.Milli(level-v.hurt())), level > v.hurt()
			})
		}
		moves = append(moves, func(v *view) (pacifist.Event, bool) {
			event := pacifist.Event{Type: pacifist.EventHeal, Amount: new(fixed.Milli(v.hurt() - level)), Target: f.name}
			return event, v.hurt() > level && asked.has(func(b *bound) bool { return b.topic == aboutHurt && b.admits(level) && !b.admits(v.hurt()) })
		})
	}
	return moves
}

// gentlestSources has one source of each kind, up to the first that does nothing but its effect and its damage.
func (f *foe) gentlestSources(withPassive bool) (sources []trigger) {
	for _, name := range f.blows {
		if source := f.sources.named(name); withPassive || !source.isIncidental() {
			sources = append(sources, source)
		}
	}
	byKind := func(a, b trigger) int {
		return cmp.Or(cmp.Compare(severity(a.effect), severity(b.effect)), cmp.Compare(bit(a.feeds), bit(b.feeds)), cmp.Compare(bit(a.nonlethal), bit(b.nonlethal)))
	}
	slices.SortStableFunc(sources, byKind)
	sources = slices.CompactFunc(sources, func(a, b trigger) bool { return byKind(a, b) == 0 })
	if i := slices.IndexFunc(sources, func(t trigger) bool { return !t.feeds && !t.nonlethal }); i >= 0 {
		return sources[:i+1]
	}
	return sources
}

// isIncidental reports whether a source is a passive one that every set has, and that these rules make no use of.
func (t trigger) isIncidental() bool {
	return !t.feeds && !t.nonlethal && slices.Contains(passiveSources, names.Fold(t.name))
}

// progress is the route's actions, and the blows that its meters take.
func (f *foe) progress() (moves []move) {
	for _, name := range f.routeActions() {
		event, fill := f.action(name), f.filler(name)
		moves = append(moves, func(v *view) (pacifist.Event, bool) {
			sized := event
			if amount := fill(v); event.Type == pacifist.EventAction && amount > fixed.Unit {
				sized.Amount = new(amount)
			}
			return sized, true
		})
	}
	for _, name := range f.blows {
		if source := f.sources.named(name); source.feeds {
			fill := f.filler(name)
			moves = append(moves, func(v *view) (pacifist.Event, bool) {
				amount := fill(v)
				return f.damage(name, amount), amount > 0 && (source.nonlethal || amount < v.BossHealth)
			})
		}
	}
	return moves
}

// finisher is the event that takes the ending, where its checks hold.
func (g *goal) finisher() move {
	f, source := g.foe, fact{topic: aboutSource}
	blows := []int64{f.noBlow()}
	if g.ending.By == byKill && len(f.blows) > 0 {
		blows = slices.Sorted(slices.Values(g.open.thresholds()[source]))
	}
	return func(v *view) (pacifist.Event, bool) {
		i := slices.IndexFunc(blows, func(blow int64) bool {
			return g.open.allows(func(about fact) (int64, bool) {
				if about == source {
					return blow, true
				}
				return v.value(about)
			})
		})
		switch {
		case i < 0:
			return pacifist.Event{}, false
		case g.ending.By == byKill:
			return f.finish(blows[i]), true
		}
		event := f.action(g.ending.By)
		event.Amount = winningAmount(g.ending.Chance, v)
		return event, true
	}
}

// breakers are a way of each kind to reset or shut the route. The last, a fall and getting up, works under any rules.
func (f *foe) breakers() (moves []move) {
	for _, effect := range []pacifist.Effect{pacifist.Reset, pacifist.Close} {
		actions := slices.DeleteFunc(f.actions.with(effect), func(name string) bool { return isSpare(name) || len(f.actions.named(name).endings) > 0 })
		if len(actions) > 0 {
			moves = append(moves, send(f.action(actions[0])))
		} else if sources := f.sources.with(effect); len(sources) > 0 {
			moves = append(moves, send(f.damage(sources[0], 0)))
		}
	}
	if len(f.blows) > 0 {
		for _, actor := range f.protected() {
			moves = append(moves, send(pacifist.Event{Type: pacifist.EventDamage, Source: f.blows[0], Target: actor}))
		}
	}
	refuse := func(v *view) (pacifist.Event, bool) {
		return f.event(pacifist.EventFight), v.Status == pacifist.StatusChoiceOffered
	}
	fallOrRise := func(v *view) (pacifist.Event, bool) {
		if v.down {
			return pacifist.Event{Type: pacifist.EventJoin}, true
		}
		return pacifist.Event{Type: pacifist.EventDown}, true
	}
	return append(moves, refuse, fallOrRise)
}
