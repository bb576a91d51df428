package player_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestMain(m *testing.M) { labtest.Main(m) }

var kern = lab.Subject{Rules: "kern"}

func coreOf(t testing.TB, subject lab.Subject) *pacifist.Core {
	t.Helper()
	set, err := labtest.Server.Find(t.Context(), rules.Pacifist, subject)
	if err != nil {
		t.Fatalf("%+v: %v", subject, err)
	}
	return set.Pacifist()
}

// playerOf takes a setup in the form of [labtest.Parse].
func playerOf(t testing.TB, core *pacifist.Core, setup string) *player.Player {
	t.Helper()
	p, err := player.New(core, labtest.Parse[player.Setup](t, setup), t.Context().Err)
	if err != nil {
		t.Fatalf("%s: %v", setup, err)
	}
	return p
}

func playOne(t testing.TB, p *player.Player, n int) player.Result {
	t.Helper()
	result, err := p.Play("seed", n)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// run sums up some fights.
type run struct {
	fights, reached, firstTry, hadWay, attempts int
	time                                        fixed.Milli
	failures                                    map[player.Failure]int
	steps                                       []pacifist.StepCount
}

func play(t testing.TB, subject lab.Subject, setup string, fights int) run {
	t.Helper()
	p, r := playerOf(t, coreOf(t, subject), setup), run{fights: fights, failures: map[player.Failure]int{}}
	for n := 1; n <= fights; n++ {
		result := playOne(t, p, n)
		if result.NoWay == "" {
			r.hadWay++
		}
		if !result.Reached {
			r.failures[result.Failure]++
			continue
		}
		r.reached, r.attempts, r.time = r.reached+1, r.attempts+result.Attempts, r.time+result.Time
		if result.Attempts == 1 {
			r.firstTry++
		}
	}
	r.steps = p.Steps()
	return r
}

func (r run) entered(status pacifist.Status, cause string) int {
	i := slices.IndexFunc(r.steps, func(s pacifist.StepCount) bool { return s.Status == status && s.Cause == cause })
	if i < 0 {
		return 0
	}
	return int(r.steps[i].Count)
}

func (r run) meanTime() float64 { return float64(r.time) / float64(fixed.Unit) / float64(r.reached) }

// wantShare allows four standard errors, and so nothing at 0 or 1.
func wantShare(t *testing.T, what string, count, fights int, want float64) {
	t.Helper()
	wantNear(t, what, float64(count)/float64(fights), want, 4*math.Sqrt(want*(1-want)/float64(fights)))
}

func wantNear(t *testing.T, what string, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("%s: got %.4f, want %.4f within %.4f", what, got, want, margin)
	}
}

// within is the chance of a reaction within a time.
func within(seconds, median, p95 float64) float64 {
	const z95 = 1.6448536
	return (1 + math.Erf(math.Log(seconds/median)/(math.Log(p95/median)/z95)/math.Sqrt2)) / 2
}

// wantSameThroughAdvance plays a fight again in one call of the whole rules.
func wantSameThroughAdvance(t *testing.T, core *pacifist.Core, setup, seed string) {
	t.Helper()
	p := playerOf(t, core, setup)
	fight, err := p.Replay(seed + "/1")
	if err != nil {
		t.Fatal(err)
	}
	steps := p.Steps()
	result, _ := p.Play(seed, 1)
	reply, err := core.Advance(&pacifist.Request{Start: fight.Start, Assists: fight.Assists, Events: fight.Events})
	if err != nil {
		t.Fatal(err)
	}

	s, goal := &reply.State, p.Setup().Goal
	foes := append(slices.Clip(s.Foes), pacifist.FoeState{Status: s.Status, Disqualifier: s.Disqualifier, Result: s.Result, Ending: s.Ending})
	reached := string(s.Result) == goal || slices.ContainsFunc(foes, func(f pacifist.FoeState) bool { return f.Ending == goal })
	failedSo := slices.ContainsFunc(foes, func(f pacifist.FoeState) bool {
		if result.Failure.Reason == player.Felled {
			f.Name = ""
		}
		return result.Failure == player.Failure{Reason: result.Failure.Reason, Status: f.Status, Cause: f.Disqualifier, Foe: f.Name, Result: f.Result, Ending: f.Ending}
	})
	if reached != result.Reached || !reached && !failedSo || s.Attempt != result.Attempts {
		t.Errorf("%s, seed %s: the player had %+v, but advance gives %s, %q in attempt %d", setup, seed, result, s.Status, s.Result, s.Attempt)
	}
	for _, entered := range reply.Transitions {
		labtest.Equal(t, "the cause under which real play is counted", core.StepCause(entered), entered.Cause)
	}
	if len(reply.Transitions) < 1000 { // A reply keeps no more.
		labtest.Equal(t, strings.Join([]string{"the steps of", setup, seed}, " "), steps, stepsOf(reply.Transitions))
	}
}

func stepsOf(transitions []pacifist.Transition) (steps []pacifist.StepCount) {
	for _, entered := range transitions {
		steps = append(steps, pacifist.StepCount{Status: entered.Status, Cause: entered.Cause, Foe: entered.Foe, Count: 1})
	}
	return pacifist.SumSteps(steps)
}
