package check

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/pacifist"
)

// Outcomes is how a fight can end in one story.
type Outcomes struct {
	// List has those that spare first. It leaves out only what is proved impossible, unless IsCutShort.
	List       []*Outcome
	IsCutShort bool
	// Ways has a verdict on each named ending and, where no ending is by spare, on each route, which has no name.
	Ways []Way
}

// Way is whether a fight's ending or route can be reached.
type Way struct {
	EndingName
	Verdict EndingVerdict
}

// OutcomeSearch finds the outcomes of many fights, in many stories, on one budget.
type OutcomeSearch struct {
	budget budget
	// matters has the folded flags that anything asks about. Outcomes that differ only in others are one.
	matters map[string]bool
}

// spareWeight is what the searches of one [OutcomeSearch] share. When it is spent, each has a glimpse, until they owe as much again.
const spareWeight = 2 * maxMoveWeight

// NewOutcomeSearch returns a search whose budget suits so many fights.
func NewOutcomeSearch(ctx context.Context, fights int, matters map[string]bool) *OutcomeSearch {
	return &OutcomeSearch{budget{spareWeight + fights*glimpse, ctx.Err}, matters}
}

// IsSpent reports whether [OutcomeSearch.In] is no longer worth calling.
func (s *OutcomeSearch) IsSpent() bool { return s.budget.left < -spareWeight || s.budget.stop() != nil }

// InAnyStory lists what the rules declare, with no search, so that none is found.
func (s *OutcomeSearch) InAnyStory(core *pacifist.Core) *Outcomes {
	p := newPlanner(core, pacifist.Assists{})
	return s.outcomes(p, func(*pacifist.Goal) (*witness, EndingVerdict) { return nil, EndingGaveUp }, func(fates) *witness { return nil })
}

// In searches a fight in one story.
func (s *OutcomeSearch) In(core *pacifist.Core, told story.Tally) *Outcomes {
	p := newPlanner(core.InStory(told), pacifist.Assists{})
	s.budget.spend(p.weightOfCall(nil))
	return s.outcomes(p, func(g *pacifist.Goal) (*witness, EndingVerdict) { return s.reach(p, g) }, func(f fates) (w *witness) {
		s.allow(func(b *budget) { w = f.planIn(p).search(b) })
		return w
	})
}

// allow keeps a search that has no end from starving those after it.
func (s *OutcomeSearch) allow(search func(*budget)) {
	if s.IsSpent() {
		return
	}
	allowed := max(glimpse, s.budget.left/8)
	b := &budget{allowed, s.budget.stop}
	search(b)
	s.budget.spend(allowed - b.left)
}

func (s *OutcomeSearch) reach(p *planner, g *pacifist.Goal) (w *witness, verdict EndingVerdict) {
	verdict = EndingGaveUp
	s.allow(func(b *budget) {
		if g.IsRuledOut(g.Foe.SharedFlags, true) || !g.IsRoute && g.Flaw(b.forChecks) != "" {
			verdict = EndingNever
			return
		}
		var log searchLog
		w, log = p.find(g, b)
		if w != nil || log.gaveUp == "" {
			verdict = either(w != nil, EndingFound, EndingNever)
		}
	})
	return w, verdict
}

// outcomes asks reach about each goal by itself. For a group it then asks play about each way of combining them.
func (s *OutcomeSearch) outcomes(p *planner, reach func(*pacifist.Goal) (*witness, EndingVerdict), play func(fates) *witness) *Outcomes {
	found, witnesses := new(Outcomes), map[*pacifist.Goal]*witness{}
	var possible [][]*pacifist.Goal
	for _, f := range p.profiles() {
		var goals []*pacifist.Goal
		for _, g := range waysOut(p.roleOf(f)) {
			w, verdict := reach(g)
			if verdict != EndingNever {
				goals, witnesses[g] = append(goals, g), w
			}
			if g.Name != "" || g.IsRoute {
				found.Ways = append(found.Ways, Way{nameOf(f, &g.Ending), verdict})
			}
		}
		possible = append(possible, goals)
	}

	var kinds []*fateKind
	kinds, found.IsCutShort = combine(possible, len(p.foes), s.matters)
	for _, kind := range kinds {
		var w *witness
		if p.isGroup() {
			kind.examples = slices.DeleteFunc(kind.examples, fates.isRuledOut)
		}
		for i := 0; i < len(kind.examples) && w == nil; i++ {
			if example := kind.examples[i]; p.isGroup() {
				w = play(example)
			} else {
				w = witnesses[example.goals[0]]
			}
		}
		if w != nil {
			kind.IsFound, kind.Start, kind.Events = true, w.start, p.shown(w)
		}
		if len(kind.examples) > 0 || kind.hasMore {
			found.List = append(found.List, kind.Outcome)
		}
	}
	return found
}

// waysOut gives goals of which a foe reaches exactly one, those that spare first. A route that may end in a named spare is not one.
func waysOut(r *role) []*pacifist.Goal {
	var spares, others []*pacifist.Goal
	for _, g := range r.goals {
		isVague := g.IsRoute && slices.ContainsFunc(r.goals, func(other *pacifist.Goal) bool { return other != g && other.By == g.By })
		switch {
		case isVague, r.IsGroup() && g.Name == "":
		case g.Spares():
			spares = append(spares, g)
		default:
			others = append(others, g)
		}
	}
	return append(spares, others...)
}

// Gifts is what a fight's results can add to a story, whatever the story.
type Gifts struct {
	// Most has, by folded flag, the most that one encounter can give.
	Most story.Tally
	// MostIfUnresolved is the same for one that ends in an escape or a loss.
	MostIfUnresolved story.Tally
	// MayEscape is set if even a player who strikes to kill at once may get an escape or a loss.
	MayEscape bool
}

// GiftsOf reads them from the rules, with no search.
func GiftsOf(core *pacifist.Core) Gifts {
	gifts, e := Gifts{Most: story.Tally{}, MostIfUnresolved: story.Tally{}}, encounterOf(core)
	for _, f := range e.profiles() {
		most, ifUnresolved := story.Tally{}, story.Tally{}
		for _, g := range waysOut(&role{Profile: f, goals: f.Goals()}) {
			isUnresolved := !campaign.UntilResolved.IsFinishedBy(g.Result)
			gifts.MayEscape = gifts.MayEscape || isUnresolved && g.IsUnasked()
			gain := story.TallyOf(story.Gain(g.StoryFlags, slices.Repeat([]string{string(g.Result)}, either(f.IsGroup(), len(e.foes), 1))))
			for flag := range gain {
				most[flag], ifUnresolved[flag] = max(most[flag], gain[flag]), max(ifUnresolved[flag], either(isUnresolved, gain[flag], 0))
			}
		}
		for flag := range most {
			gifts.Most[flag] += most[flag]
			gifts.MostIfUnresolved[flag] += ifUnresolved[flag]
		}
	}
	return gifts
}
