package playtest_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/playtest"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestMain(m *testing.M) { labtest.Main(m) }

const (
	slow   = "rules: kern; seed: s; player: {reaction: {median: 0.8, p95: 1.6}}; "
	clumsy = "rules: kern; seed: s; attempts: 3; player: {like: slow, slips_per_minute: 12, hit_chance: 0.3, hits: 2}; "
	shut   = "overrides: {actions: {sheathe: close}}; "
)

// within is the slow player's chance to react in time, and windowFor undoes it.
func within(window float64) float64 {
	return (1 + math.Erf(math.Log2(window/0.8)*1.644854/math.Sqrt2)) / 2
}

func windowFor(share float64) float64 {
	return 0.8 * math.Exp2(math.Erfinv(2*share-1)*math.Sqrt2/1.644854)
}

func between(low, high fixed.Micro, truth float64) bool {
	return float64(low) <= truth*1e6 && truth*1e6 <= float64(high)
}

// near allows twice the interval, which is four standard errors.
func near(e *experiment.Estimate, truth float64) bool {
	return e != nil && between(2*e.Low-e.Mean, 2*e.High-e.Mean, truth)
}

func TestTheFiguresOfSeveralAttempts(t *testing.T) {
	s, p := labtest.Ask(t, playtest.Fights, slow+"attempts: 2"), within(1.06)
	reached := p + (1-p)*p
	if !near(s.FirstTry, p) || !near(s.Reached, reached) || !near(s.Attempts, (p+2*(1-p)*p)/reached) {
		t.Errorf("got %v, %v and %v", s.FirstTry, s.Reached, s.Attempts)
	}
	spared := int64(s.Reached.Mean / 100)
	if !slices.Contains(s.Steps, pacifist.StepCount{Status: pacifist.StatusSpared, Cause: "settled", Count: spared}) || int64(s.Examples[0].Fights) != 10_000-spared {
		t.Errorf("%d were spared, with the steps %v and the examples %v", spared, s.Steps, s.Examples)
	}
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	request := labtest.Parse[playtest.Request](t, clumsy+"fights: 2000; solve: {parameter: choice.window, figure: reached, equals: 0.6}")
	var first *playtest.Simulation
	for _, workers := range []int{1, 2, 7} {
		s, err := playtest.Fights(t.Context(), labtest.With(lab.Options{Limits: lab.ServerLimits, Workers: workers}), request)
		if err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = s
		}
		labtest.Equal(t, fmt.Sprint(workers, " workers"), s, first)
	}
}

func TestEachExampleEndsTheSameThroughAdvance(t *testing.T) {
	const assisted = clumsy + "assists: {choice_scale: 0.8}; "
	examples := labtest.Ask(t, playtest.Fights, assisted+"fights: 2000").Examples
	if len(examples) < 3 || !slices.IsSortedFunc(examples, func(a, b playtest.Example) int { return b.Fights - a.Fights }) {
		t.Fatalf("got %+v", examples)
	}
	for _, example := range examples {
		s := labtest.Ask(t, playtest.Fights, assisted+"fights: 1; fight: "+example.Seed)
		reply, err := labtest.Referee.Advance(t.Context(), &referee.AdvanceRequest{Rules: s.Rules, Request: pacifist.Request{Start: s.Start, Assists: s.Assists, Events: s.Events}})
		if err != nil {
			t.Fatal(err)
		}
		labtest.Equal(t, example.Seed, []any{reply.State.Status, reply.State.Disqualifier, reply.State.Attempt}, []any{example.Status, example.Cause, 3})
	}
}

func TestEachPointOfASweepIsThatSimulation(t *testing.T) {
	const common, kern, slips = "seed: s; fights: 200; ", "rules: kern; ", "player: {slips_per_minute: 20}; "
	const count = "{boss: {name: B, health: 9}, outcomes: {spared: {}, defeated: {}}, condition: {count: {action: bow, times: %d}}}"
	group := func(a string, times int) string {
		return fmt.Sprintf(`document: "{name: g, pacifist: {foes: [{name: a, %s}, {name: b, pacifist: `+count+`}]}}"; `, a, times)
	}
	const hasty = "{boss: {name: Kern, health: 100}, start: {action: sheathe, delay: 0.13}, condition: {restraint: {seconds: 2.05}}, " +
		"choice: {delay: 0.22, window: 0.4, on_expiry: close}, resolve: {commit_seconds: 0.12, settle_seconds: 0.3}, outcomes: {spared: {}, defeated: {}}}"
	for _, c := range [][3]string{
		{kern, "choice.window, values: [0.4]", kern + "overrides: {choice: {window: 0.4}}"},
		{kern, "start.delay, values: [2]", kern + "overrides: {start: {delay: 2}}"},
		{kern, "Pacifist.Condition.Restraint.Seconds, values: [4]", kern + "overrides: {condition: {restraint: {seconds: 4}}}"},
		{kern + slips, "retry.keep_lock, values: [true]; attempts: 2", kern + slips + "overrides: {retry: {keep_lock: true}}; attempts: 2"},
		{kern, "assists.choice_scale, values: [0.5]", kern + "assists: {choice_scale: 0.5}"},
		{kern, "player.like, values: [quick, slow]", kern + "player: {like: slow}"},
		{kern + "player: {like: slow}; ", "player.reaction.median, values: [2]", kern + "player: {reaction: {median: 2, p95: 4}}"},
		{kern + slips, "attempts, from: 1, to: 3", kern + slips + "attempts: 3"},
		{"rules: kern; overrides: {requires: {phase: 2}}; ", "start.phase, values: [2]", "rules: kern; overrides: {requires: {phase: 2}}; start: {phase: 2}"},
		{"rules: kern; overrides: {endings: [{name: fled, by: flee, result: escaped}]}; ", "goal, values: [fled]", "rules: kern; overrides: {endings: [{name: fled, by: flee, result: escaped}]}; goal: fled"},
		{group("rules: kern", 1), "foes.b.condition.count.times, values: [5]", group("rules: kern", 5)},
		{group("rules: kern", 1), "foes.a.pacifist.choice.window, values: [0.4]", group("pacifist: "+hasty, 1)},
	} {
		values, rest, _ := strings.Cut(c[1], "; ")
		s := labtest.Ask(t, playtest.Fights, common+c[0]+"sweep: {parameter: "+values+"}; "+rest)
		last := s.Sweep.Points[len(s.Sweep.Points)-1].Outcome
		labtest.Equal(t, c[1], last, labtest.Ask(t, playtest.Fights, common+c[2]).Outcome)
		if last.Seconds == nil || *last.Seconds == *s.Seconds {
			t.Errorf("%s changed nothing", c[1])
		}
	}
}

func TestSolvingAgreesWithPaper(t *testing.T) {
	for request, truth := range map[string]float64{
		slow + "solve: {parameter: choice.window, figure: first_try, equals: 0.9}":                                             windowFor(0.9),
		slow + "overrides: {choice: {window: 0}}; solve: {parameter: choice.window, figure: reached, equals: 0.5}":             0.8,
		slow + "solve: {parameter: assists.choice_scale, figure: first_try, equals: 0.9}":                                      windowFor(0.9) / 1.06,
		"rules: kern; seed: s; player: {like: slow}; solve: {parameter: player.reaction.median, figure: reached, equals: 0.5}": 1.06,
	} {
		s := labtest.Ask(t, playtest.Fights, request).Solved
		if !between(2*s.Low-s.Value, 2*s.High-s.Value, truth) || s.High-s.Low > s.Value/20 {
			t.Errorf("%s: got %+v, want %v", request, s, truth)
		}
	}
}

func TestSolvingForAWholeNumber(t *testing.T) {
	for request, want := range map[string]fixed.Micro{
		// Each attempt fails one time in four: 1 in 16 for two, and 1 in 64 for three.
		slow + "solve: {parameter: attempts, figure: reached, equals: 0.97}": 3,
		// Kern attacks three times, and all three land one time in eight.
		"rules: kern; seed: s; player: {hit_chance: 0.5}; solve: {parameter: player.hits, figure: reached, equals: 0.8}": 3,
		// So many bows and a spare take half a second each.
		"rules: toriel; seed: s; fights: 50; overrides: {condition: {count: {action: bow, times: 4}}}; player: {reaction: {median: 0.5, p95: 0.5}}; " +
			"solve: {parameter: condition.count.times, figure: seconds, equals: 5.2}": 9,
	} {
		labtest.Equal(t, request, labtest.Ask(t, playtest.Fights, request).Solved.Value, want*fixed.One)
	}
}

func TestWithNoWayThereAreNoFigures(t *testing.T) {
	s := labtest.Ask(t, playtest.Fights, slow+shut+"fights: 300; sweep: {parameter: actions.sheathe, values: [neutral]}")
	labtest.Equal(t, "the outcome", s.Outcome, playtest.Outcome{NoWay: s.NoWay})
	if s.NoWay == "" || s.Sweep.Points[0].Reached == nil {
		t.Errorf("got %+v", s)
	}
	c := labtest.Ask(t, playtest.Compare, slow+shut+"fights: 300")
	if c.Result.NoWay == "" || c.AgainstResult.Reached == nil || c.Difference != (playtest.Figures{}) {
		t.Errorf("got %+v", c)
	}
}

func TestAShorterWindowIsHarder(t *testing.T) {
	c := labtest.Ask(t, playtest.Compare, slow+"overrides: {choice: {window: 0.6}}")
	if !near(c.Difference.Reached, within(0.6)-within(1.06)) {
		t.Errorf("got %+v", c.Difference.Reached)
	}
	labtest.Equal(t, "the baseline", c.AgainstResult, labtest.Ask(t, playtest.Fights, slow).Outcome)
}

func TestExperimentsAreRefusedWithTheirMend(t *testing.T) {
	labtest.WantRefusals(t, playtest.Fights, "", []labtest.Refusal{
		{"fights: 1", "/rules", "is required"},
		{"rules: mineuchi", "/rules", "POST /v1/mercy/simulate"},
		{slow + "fights: 1000001", "/fights", "1000000"},
		{slow + "attempts: 0", "/attempts", "from 1"},
		{slow + "goal: won", "/goal", "spared"},
		{slow + "sweep: {parameter: playr.hits, values: [1]}", "/sweep/parameter", `"player"`},
		{slow + "sweep: {parameter: start.dely, values: [1]}", "/sweep/parameter", `"delay"`},
		{slow + "sweep: {parameter: player.like, values: [slwo]}", "/sweep/values/0", `"slow"`},
		{slow + "sweep: {parameter: foes.a.choice.window, values: [1]}", "/sweep/parameter", `"a"`},
		{slow + "solve: {parameter: player.like, figure: reached, equals: 0.5}", "/solve/parameter", "not a number"},
		{slow + "solve: {parameter: choice.window, figure: downed, equals: 0.5}", "/solve/figure", "first_try"},
		{slow + shut + "solve: {parameter: choice.window, figure: reached, equals: 0.5}", "/solve/from", "finds no way"},
	})
	labtest.WantRefusals(t, playtest.Compare, "", []labtest.Refusal{
		{"rules: kern", "/against", "is required"},
		{"rules: mineuchi; against: kern", "/rules", "POST /v1/mercy/compare"},
		{"rules: toriel; overrides: {clock: turns}", "/against", "counts seconds"},
	})
}

func TestASimulationStopsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := lab.Options{Limits: lab.LocalLimits, Progress: func(int, int) { cancel() }}
	_, err := playtest.Fights(ctx, labtest.With(options), labtest.Parse[playtest.Request](t, slow+"fights: 100000000; solve: {parameter: choice.window, figure: reached, equals: 0.5}"))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

const slipping = "rules: kern; seed: s; attempts: 3; player: {like: slow, slips_per_minute: 6}"

// BenchmarkKern plays 100,000 fights on one worker. It reports the live heap at their end over that at the end of 1,000.
func BenchmarkKern(b *testing.B) {
	heapAfter := func(fights int) float64 {
		var stats runtime.MemStats
		options := lab.Options{Limits: lab.ServerLimits, Workers: 1, Progress: func(done, total int) {
			if done == total {
				runtime.GC()
				runtime.GC() // Pools are emptied by the second.
				runtime.ReadMemStats(&stats)
			}
		}}
		request := labtest.Parse[playtest.Request](b, fmt.Sprint(slipping, "; fights: ", fights))
		if _, err := playtest.Fights(b.Context(), labtest.With(options), request); err != nil {
			b.Fatal(err)
		}
		return float64(stats.HeapAlloc)
	}
	few, many := heapAfter(1000), 0.0
	for b.Loop() {
		many = heapAfter(100_000)
	}
	b.ReportMetric(many/few, "heap-ratio")
}

// BenchmarkSolve reports the time of a solution over that of one run.
func BenchmarkSolve(b *testing.B) {
	labtest.BenchmarkSolving(b, playtest.Fights, slipping, "{parameter: choice.window, figure: first_try, equals: 0.6}")
}
