package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// raceWeight is how many calls to a core a race is worth, with its record.
const raceWeight = 4

// raceEnding puts a lethal blow just before, with and just after an ending, on either side of it in the list.
// It also gives the first problem, if there is one.
func (c *checker) raceEnding(ctx context.Context, g *pacifist.Goal, w *witness, b *budget) (races []Race, problem string) {
	races = []Race{}
	lead, commit := w.lead, w.commit
	if w.at == 0 && !c.core.InTurns() { // An event at 0 takes the time of the one before it in the list.
		lead, commit = slices.Concat(lead, commit), nil
	}
	// The blow may change what the other foes do by themselves, so each is then killed, to bring the group its result.
	end := max(w.at+1, lastTime(w.events()))
	sweep := finishing(slices.DeleteFunc(slices.Clone(c.foes), func(f *pacifist.Profile) bool { return f == g.Foe }), end+1)
	for _, offset := range c.offsets() {
		race, blow := Race{Offset: offset, At: w.at + offset}, lethalBlow(g.Foe)
		blow.Actor, blow.At = w.named(guest), race.At // The host's own blow would keep its place in the list.
		if race.At <= 0 && !c.core.InTurns() || race.At > validate.MaxTime {
			continue
		}
		early, late := splitAfter(lead, min(w.at, race.At))
		for i, order := range [][]pacifist.Event{slices.Concat(commit, []pacifist.Event{blow}), slices.Concat([]pacifist.Event{blow}, commit)} {
			b.spend(raceWeight*c.weightOfCall(nil) + c.weightOfCall(lead))
			game := newClient(ctx, c.newSandbox(), pacifist.Request{Start: w.start, Assists: c.assists, Events: early})
			game.next.Start.Playthrough = playthrough
			game.sendUntil(0)
			game.next.Events = slices.Concat(late, order, sweep)
			game.sendUntil(end + 1 + c.endingTime())

			flaw := game.problem()
			if game.err == nil {
				v := g.Foe.In(&game.next.State)
				race.count(v.Result)
				if g.Reached(v) {
					race.Applied++
				}
				if flaw == "" {
					flaw = misjudged(g, game, v, c.lateness(offset, i == 0 || len(commit) == 0), len(commit) > 0 && g.Races())
				}
			}
			if flaw != "" && problem == "" {
				problem = fmt.Sprintf("at %s: %s", c.when(race.At), flaw)
			}
		}
		races = append(races, race)
	}
	return races, problem
}

// lateness is above 0 for a blow that comes after an ending, and below for one before. Under turns, the list decides that.
func (e *encounter) lateness(offset fixed.Milli, listedLast bool) fixed.Milli {
	if e.core.InTurns() {
		return either[fixed.Milli](listedLast, 1, -1)
	}
	return offset
}

// misjudged says what is wrong with who won a race, if anything. chosen is whether choice.tie decides a dead heat.
func misjudged(g *pacifist.Goal, game *client, v *pacifist.Position, offset fixed.Milli, chosen bool) string {
	tie, applied := g.Foe.Rules.Choice.Tie, g.Reached(v)
	switch {
	case len(game.results) == 0:
		return "the encounter has no result"
	case offset > 0 && !applied:
		return "a later blow undid it"
	case g.IsByKill(): // Two blows go in the order of the list, and either may take the ending.
	case offset < 0 && applied:
		return "it applied after the blow"
	case offset == 0 && chosen && applied != (tie == pacifist.TieSpare):
		return fmt.Sprintf("the outcome does not follow choice.tie, which is %s", tie)
	}
	return ""
}

// lethalBlow is the foe's whole health in damage, or a finish if no source can kill.
func lethalBlow(f *pacifist.Profile) pacifist.Event {
	if source, exists := f.LethalSource(pacifist.DefaultSource); exists {
		return f.Damage(source, f.Rules.Boss.Health)
	}
	return f.Finish()
}

func lastTime(events []pacifist.Event) fixed.Milli {
	if len(events) == 0 {
		return 0
	}
	return events[len(events)-1].At
}
