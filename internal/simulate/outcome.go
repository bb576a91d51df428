package simulate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
)

// longestCooldown is in seconds. It bounds the interval of a run too short to say more.
const longestCooldown = 3600

// figures takes a way to estimate a share, and one for a mean that cannot be over most.
func (t *tally) figures(run Run, share func(figure int) Estimate, mean func(figure, parts, most int) Estimate) Figures {
	f := Figures{Downed: share(downed), Dead: share(dead), Maimed: share(maimed), Unfinished: share(unfinished), Strikes: mean(strikes, 1, run.MaxStrikes)}
	if t.brawlers > 0 {
		f.Lost, f.Seconds = new(share(lost)), new(mean(milliseconds, int(fixed.Unit), longestCooldown*run.MaxStrikes))
		f.AttackersDowned, f.AttackersDead = new(mean(attackersDowned, 1, t.brawlers)), new(mean(attackersDead, 1, t.brawlers))
	}
	return f
}

func (t *tally) contrast(run Run) Contrast {
	mean := func(figure, parts, most int) Estimate {
		return t.difference[figure].mean(run.Fights, parts, -most, most)
	}
	return Contrast{
		Result: t.outcome(0, run), AgainstResult: t.outcome(1, run),
		Difference: t.figures(run, func(figure int) Estimate { return mean(figure, 1, 1) }, mean),
	}
}

func (t *tally) outcome(side int, run Run) Outcome {
	s := &t.sides[side]
	o := Outcome{Figures: t.figures(run,
		func(figure int) Estimate { return share(int(s.figures[figure].sum), run.Fights) },
		func(figure, parts, most int) Estimate { return s.figures[figure].mean(run.Fights, parts, 0, most) },
	)}
	for length, fights := range s.byStrikes {
		if fights > 0 {
			o.Histogram = append(o.Histogram, Bar{length, fights})
		}
	}

	slices.SortFunc(s.endings, func(a, b ending) int {
		return cmp.Or(cmp.Compare(a.example.Status, b.example.Status), cmp.Compare(a.example.Cause, b.example.Cause), a.first-b.first)
	})
	var kinds []Cause
	for _, e := range s.endings {
		fight, kind := e.example, causeOf(&e.example)
		o.Examples = append(o.Examples, Example{fight.Status, fight.Cause, fight.Lost, fight.Maimed, fight.Strikes, run.stem() + "/" + strconv.Itoa(e.first)})
		if !slices.Contains(kinds, kind) {
			kinds, o.Causes = append(kinds, kind), append(o.Causes, kind)
		}
		cause := &o.Causes[slices.Index(kinds, kind)]
		cause.Fights += e.fights
		cause.Share = share(cause.Fights, run.Fights)
	}
	slices.SortStableFunc(o.Causes, func(a, b Cause) int { return b.Fights - a.Fights })
	return o
}
