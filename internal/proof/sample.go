package proof

import (
	"math/rand/v2"
	"slices"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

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
