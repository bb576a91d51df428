package experiment_test

import (
	"math"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
)

type differences struct {
	Won     *experiment.Estimate `json:"won"`
	Seconds *experiment.Estimate `json:"seconds"`
}

func compare(t *testing.T, mine, theirs race) experiment.Comparison[experiment.Result, differences] {
	t.Helper()
	set, _ := rules.Builtin("capture@2")
	against, _ := rules.Builtin("capture@1")
	sides := map[*rules.Set]anyRace{set: mine, against: theirs}
	_, c, err := experiment.Compare[differences](t.Context(), lab.Options{}, &experiment.Plan{Seed: "s"}, set, against, func(s *rules.Set) anyRace { return sides[s] })
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestMeansOverDifferentFightsDifferByTheirMeans(t *testing.T) {
	c := compare(t, race{Tries: 1, Window: fixed.Unit}, race{Tries: 1})
	mine, theirs, difference := c.Result.Estimates["seconds"], c.AgainstResult.Estimates["seconds"], c.Difference.Seconds
	labtest.Equal(t, "the difference", difference.Mean, mine.Mean-theirs.Mean)
	if want := math.Hypot(float(mine.High-mine.Mean), float(theirs.High-theirs.Mean)); math.Abs(float(difference.High-difference.Mean)-want) > 3e-6 {
		t.Errorf("%+v less %+v is %+v", mine, theirs, difference)
	}
	if truth := -1 / (math.E - 1); float(difference.Low) > truth || truth > float(difference.High) {
		t.Errorf("%+v leaves out %v", difference, truth)
	}
}

func TestTheSameFightsArePaired(t *testing.T) {
	same := race{Tries: 1, Window: fixed.Unit}
	labtest.Equal(t, "the difference", compare(t, same, same).Difference, differences{new(experiment.Estimate), new(experiment.Estimate)})
}

func TestASideThatLacksAFigureHasNoDifferenceInIt(t *testing.T) {
	c := compare(t, race{Tries: 1, Fumble: fixed.One}, race{Tries: 1})
	labtest.Equal(t, "with no winner", c.Difference, differences{Won: &experiment.Estimate{Mean: -fixed.One, Low: -fixed.One, High: -fixed.One}})

	c = compare(t, race{Tries: 1}, race{Tries: 1, Gate: fixed.One})
	labtest.Equal(t, "with no way", c.Difference, differences{})
	labtest.Equal(t, "the baseline", c.AgainstResult, experiment.Result{NoWay: "The gate is shut."})
}
