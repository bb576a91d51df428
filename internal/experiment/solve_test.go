package experiment_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/test/labtest"
)

func solve(t *testing.T, yaml string) (*experiment.Solved, experiment.Estimate) {
	t.Helper()
	s, err := simulate(t, yaml)
	if err != nil {
		t.Fatalf("%s: %v", yaml, err)
	}
	return s.Solved, s.Outcome.Estimates[s.Solved.Figure]
}

func float(m fixed.Micro) float64 { return float64(m) / float64(fixed.One) }

func TestTheSolvedIntervalCoversTheTruthAndIsTight(t *testing.T) {
	const runs, fights = 100, 4000
	margin := func(share float64) float64 { return 1.96 * math.Sqrt(share*(1-share)/fights) }
	for _, c := range []struct {
		request string
		// width is twice the figure's margin, over its slope.
		truth, width float64
	}{
		// won is 1 - exp(-window).
		{"window: 1; solve: {parameter: window, figure: won, equals: 0.7}", -math.Log(0.3), 2 * margin(0.7) / 0.3},
		{"solve: {parameter: window, figure: lost, equals: 0.02}", -math.Log(0.02), 2 * margin(0.02) / 0.02},
		// won is 1 - fumble².
		{"tries: 2; solve: {parameter: fumble, figure: won, equals: 0.75}", 0.5, 2 * margin(0.75)},
		// At a window of 1, the winners' mean is 1 - 1/(e - 1). It has a deviation of 0.2817 over 63.2% of the fights, and a slope of 0.3387.
		{"window: 3; solve: {parameter: window, figure: seconds, equals: 0.4185}", 1, 2 * 1.96 * 0.2817 / math.Sqrt(0.632*fights) / 0.3387},
	} {
		covered, width, miss := 0, 0.0, 0.0
		for seed := range runs {
			s, gives := solve(t, fmt.Sprintf("%s; fights: %d; seed: s%d", c.request, fights, seed))
			if float(s.Low) <= c.truth && c.truth <= float(s.High) {
				covered++
			}
			width += float(s.High-s.Low) / runs
			miss += math.Abs(float(gives.Mean-s.Equals)) / float(gives.High-gives.Low) / runs
			if s.Value < s.Low || s.Value > s.High || gives.Mean != s.Equals && gives.Mean > s.Equals != (s.Figure == "won") {
				t.Errorf("%s: %+v gives %+v", c.request, s, gives)
			}
		}
		t.Logf("%s: covered %d of %d, %.2f times the least width, off the target by %.2f intervals", c.request, covered, runs, width/c.width, miss)
		// 95, less three standard deviations.
		if covered < 89 || width < 0.95*c.width || width > 1.4*c.width || miss > 0.1 {
			t.Errorf("%s is not covered, or not tightly", c.request)
		}
	}
}

func TestTheFiguresAreThoseAtTheValueAndTheEdgesLeaveTheTargetOut(t *testing.T) {
	s, gives := solve(t, "seed: s; window: 1; solve: {parameter: window, figure: won, equals: 0.7}")
	at := func(window fixed.Micro) experiment.Estimate {
		run, _ := simulate(t, fmt.Sprint("seed: s; window: ", window))
		return run.Outcome.Estimates["won"]
	}
	labtest.Equal(t, "the figure", gives, at(s.Value))
	if low, high := at(s.Low), at(s.High); low.High >= s.Equals || high.Low <= s.Equals {
		t.Errorf("%+v has %+v and %+v at its edges", s, low, high)
	}
}

func TestWholeNumbersAndStepsGiveTheNearestValueThatMeetsTheTarget(t *testing.T) {
	for request, want := range map[string][3]fixed.Micro{
		// Three tries lose 1 in 8, and four 1 in 16.
		"fumble: 0.5; solve: {parameter: tries, figure: won, equals: 0.9}":  {3 * fixed.One, 4 * fixed.One, 4 * fixed.One},
		"fumble: 0.5; solve: {parameter: tries, figure: lost, equals: 0.1}": {3 * fixed.One, 4 * fixed.One, 4 * fixed.One},
		"solve: {parameter: wall, figure: won, equals: 0.5}":                {threshold, threshold, threshold + 1},
		// Nothing can show that a share is exactly 1, or exactly 0.
		"solve: {parameter: wall, figure: won, equals: 1, from: 0.12345, to: 0.2}": {123_450, threshold, threshold + 1},
		"solve: {parameter: wall, figure: won, equals: 0, from: 0, to: 0.12346}":   {threshold, threshold + 1, 123_460},
	} {
		s, _ := solve(t, "seed: s; "+request)
		labtest.Equal(t, request, [3]fixed.Micro{s.Low, s.Value, s.High}, want)
	}
}

func TestTheDefaultRange(t *testing.T) {
	for request, want := range map[string]string{
		"window: 0.5; solve: {parameter: window, figure: won, equals: 0.5}":            "0.05 5",
		"window: 2; solve: {parameter: window, figure: won, equals: 0.5}":              "0.2 8",
		"solve: {parameter: window, figure: won, equals: 0.5}":                         "0.01 8",
		"window: 0.01; solve: {parameter: window, figure: won, equals: 0.5, from: .3}": "0.3 3",
		"fumble: 0.01; solve: {parameter: fumble, figure: won, equals: 0.5}":           "0 1",
		"tries: 2; fumble: 0.5; solve: {parameter: tries, figure: won, equals: 0.9}":   "1 20",
	} {
		s, _ := solve(t, "seed: s; "+request)
		labtest.Equal(t, request, fmt.Sprint(s.From, s.To), want)
	}
}

func TestSolvingIsRefusedWithItsMend(t *testing.T) {
	for _, c := range []labtest.Refusal{
		{"fumble: 1; solve: {parameter: window, figure: won, equals: 0.5, from: 1, to: 2}", "/solve", "it is 0 at 1, and 0 at 2"},
		{"solve: {parameter: window, figure: won, equals: 0.5, from: 0, to: 0.2}", "/solve", " at 0.001, and "},
		{"solve: {parameter: gate, figure: won, equals: 0.5, from: 0, to: 1}", "/solve/to", "The gate is shut."},
		{"gate: 0.1; solve: {parameter: gate, figure: won, equals: 0.5}", "/solve", "and 1 at 0.123"},
		{"solve: {parameter: fumble, figure: seconds, equals: 0.5, to: 1}", "/solve/to", "the fights that were won"},
		{"solve: {parameter: window, figure: won, equals: 0.5, to: 9}", "/solve/to", "from 0 to 8"},
		{"solve: {parameter: window, figure: won, equals: 0.5, from: 2, to: 2}", "/solve/to", "over from"},
		{"solve: {parameter: tries, figure: won, equals: 0.5, from: 2, to: 2.1}", "/solve", "at least 1 apart"},
		{"solve: {parameter: windw, figure: won, equals: 0.5}", "/solve/parameter", `"window"`},
		{"solve: {parameter: name, figure: won, equals: 0.5}", "/solve/parameter", "not a number"},
		{"solve: {parameter: window, figure: wan, equals: 0.5}", "/solve/figure", `"won"`},
		{"solve: {parameter: window, figure: won, equals: 70}", "/solve/equals", "write 0.7"},
		{"fumble: 2; solve: {parameter: window, figure: won, equals: 0.5}", "/fumble", "fraction"},
		{"sweep: {parameter: tries, to: 2}; solve: {parameter: window, figure: won, equals: 0.5}", "/solve", "with sweep"},
		{"fights: 100001; solve: {parameter: window, figure: won, equals: 0.5}", "/fights", "use 100000 or fewer"},
	} {
		_, err := simulate(t, "seed: s; "+c[0])
		if fields := fault.From(err).Fields; len(fields) == 0 || fields[0].Pointer != c[1] || !strings.Contains(fields[0].Message, c[2]) {
			t.Errorf("%s: got %v, want %q at %s", c[0], err, c[2], c[1])
		}
	}
}
