package proof

import (
	"slices"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/check"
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
