package experiment_test

import (
	"math"
	"testing"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/test/labtest"
)

// race is a fight whose figures are known on paper. Each try takes a time that is exponential
// with a mean of 1 s, and wins if that is within the window and it does not fumble.
type race struct {
	// Window is 0 for no limit.
	Window fixed.Milli `json:"window" solve:"above0"`
	Tries  int         `json:"tries"`
	Fumble fixed.Micro `json:"fumble"`
	// Gate shuts the way above 0.123456, and Wall fumbles every try above it.
	Gate fixed.Micro `json:"gate"`
	Wall fixed.Micro `json:"wall"`
	Name string      `json:"name"`
}

const threshold = 123_456

var figures = []experiment.Figure{
	{Name: "won", IsShare: true, MoreIsBetter: true},
	{Name: "lost", IsShare: true},
	{Name: "seconds", InThousandths: true, Over: "the fights that were won"},
}

type runner struct {
	race
	luck dice.Dice
}

type anyRace = experiment.Fight[*runner, experiment.Result]

func (race) Figures() []experiment.Figure { return figures }

func (race) Most(int) int { return 100 }

func (r race) NewWorker(run experiment.Run, _ func() error) (*runner, error) {
	var report validate.Report
	validate.Range(&report, "/window", r.Window, 0, 8*fixed.Unit)
	validate.Range(&report, "/tries", r.Tries, 1, 50)
	report.Fraction("/fumble", r.Fumble)
	return &runner{r, dice.New(run.Stem())}, report.Err(fault.InvalidRequest)
}

func (race) Outcome(_ experiment.Run, _ []*runner, result experiment.Result) experiment.Result {
	return result
}

func (r race) Vary(path []string) (experiment.Parameter[anyRace], error) {
	p, err := experiment.InValue(r, path)
	return experiment.Within(p, func(changed race) anyRace { return changed }), err
}

func (r *runner) Play(n int, into *experiment.Sample) error {
	*into = experiment.Sample{}
	into.Values[1], into.Values[2] = 1, experiment.Uncounted
	if r.Gate > threshold {
		into.NoWay = "The gate is shut."
		return nil
	}
	for try := range r.Tries {
		luck := r.luck.Fork(n).Fork(try)
		time := int64(math.Ceil(-1000 * math.Log((float64(luck.Roll("time"))+0.5)/dice.Sides)))
		if (r.Window == 0 || time <= int64(r.Window)) && luck.Roll("fumble") >= int64(r.Fumble) && r.Wall <= threshold {
			into.Values[0], into.Values[1], into.Values[2] = 1, 0, time
			break
		}
	}
	return nil
}

type request struct {
	race
	experiment.Plan
	experiment.Extras
}

func simulate(t testing.TB, yaml string) (*experiment.Simulation[*runner, experiment.Result], error) {
	t.Helper()
	r := labtest.Parse[request](t, yaml)
	r.Tries = max(r.Tries, 1)
	if err := r.Extras.Check(&r.Plan, figures, lab.ServerLimits); err != nil {
		return nil, err
	}
	return experiment.Simulate(t.Context(), lab.Options{}, &r.Plan, r.Solve, r.race)
}
