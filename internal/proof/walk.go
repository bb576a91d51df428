package proof

import (
	"math/rand/v2"
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// walk is one real game, played on from the past.
type walk struct {
	*prover
	game  *campaign.Game
	steps []Step
}

func (p *prover) newWalk() *walk { return &walk{p, p.past.Clone(), []Step{}} }

// choices are the outcomes that have been found for a fight, in the story so far.
func (w *walk) choices(f *fight) []*check.Outcome {
	return slices.DeleteFunc(slices.Clone(f.outcomesIn(w.game.Story, w.search).List), func(o *check.Outcome) bool { return !o.IsFound })
}

// follow plays a move of the sure chart. The move has the outcome of some story, whose events may not suit this one.
func (w *walk) follow(m *move) {
	choices := w.choices(m.fight)
	w.take(m.fight, choices[slices.IndexFunc(choices, func(o *check.Outcome) bool { return o.Key == m.outcome.Key })])
}

// take plays one of a fight's choices.
func (w *walk) take(f *fight, o *check.Outcome) {
	step := Step{Choice: f.choiceOf(o)}
	if w.withEvents {
		step.Start, step.Events = new(o.Start), o.Events
		step.Start.Story = nil
		for _, flag := range f.asked {
			step.Start.Story = append(step.Start.Story, story.Count{Flag: flag, Count: w.game.Story[names.Fold(flag)]})
		}
	}
	w.steps = append(w.steps, step)
	w.game.Record(w.game.NextEncounter(f.index), o.Result)
	for flag, gain := range o.Gain {
		w.game.Story.Add(story.Count{Flag: flag, Count: gain})
	}
}

const (
	maxSamples = 500
	// maxSampleWork counts a step once for each fight and check of the campaign.
	maxSampleWork = 50_000_000
)

// sample plays games at random, for what the charts have left unsettled. It can find, but never prove.
func (p *prover) sample() {
	random, size := rand.New(rand.NewPCG(1, 1)), len(p.fights)
	for _, f := range p.fights {
		size += len(flagsOf(f.gate.When))
	}
	mercies := []int{100, 0, 90, 50, 10}
	for i, work := 0, 0; i < maxSamples && work < maxSampleWork && p.hasGivenUp() && p.ctx.Err() == nil; i++ {
		w := p.newWalk()
		w.wander(random, mercies[i%len(mercies)])
		work += size * (len(w.steps) + 1)
	}
}

// wander spares so many times in a hundred, where it has the choice.
func (w *walk) wander(random *rand.Rand, mercy int) {
	for range 3*len(w.fights) + 100 {
		open := w.game.Open()
		if len(open) == 0 {
			if i := w.game.Ending(); i >= 0 && w.report.Endings[i].Verdict == GaveUp {
				w.report.Endings[i].Verdict, w.report.Endings[i].Path = Found, w.steps
			}
			return
		}
		f := w.fights[open[random.IntN(len(open))]]
		choices, spares := w.choices(f), random.IntN(100) < mercy
		if suiting := slices.DeleteFunc(slices.Clone(choices), func(o *check.Outcome) bool { return (o.Result == pacifist.Spared) != spares }); len(suiting) > 0 {
			choices = suiting
		}
		if len(choices) == 0 {
			continue
		}
		o := choices[random.IntN(len(choices))]
		w.take(f, o)
		if f.isEndedBy(o) {
			w.report.Fights[f.index].Verdict = Found
		}
	}
}

// isEndedBy reports whether an outcome finishes the fight, if any is meant to.
func (f *fight) isEndedBy(o *check.Outcome) bool {
	return f.Repeat == campaign.Always || f.Repeat.IsFinishedBy(o.Result)
}
