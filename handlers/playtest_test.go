package handlers_test

import (
	"net/http"
	"testing"

	"github.com/go-json-experiment/json"
)

const (
	playtestPath          = "/v1/pacifist/simulate"
	compareEncountersPath = "/v1/pacifist/compare"

	slowAtKern = `"rules": "kern", "seed": "demo", "player": {"reaction": {"median": 0.8, "p95": 1.6}}`
)

// The reaction is log-normal: 74.8% are within Kern's window of 1.06 s, and 70% within 0.998 s.
func TestHowOftenASlowPlayerSparesKernAndWhichWindowGivesSevenInTen(t *testing.T) {
	type interval struct {
		Low  float64 `json:"low"`
		High float64 `json:"high"`
	}
	var reply struct {
		FirstTry interval `json:"first_try"`
		Solved   interval `json:"solved"`
	}
	s := newService(t)
	covers := func(request string, got *interval, truth, width float64) {
		t.Helper()
		answer := s.post(playtestPath, request).ok(`{"clock": "seconds", "goal": "spared", "max_attempts": 1}`)
		if err := json.Unmarshal([]byte(answer.body), &reply); err != nil || got.Low > truth || got.High < truth || got.High-got.Low > width {
			t.Errorf("got %+v, want %v: %v", got, truth, err)
		}
	}
	covers(object(slowAtKern), &reply.FirstTry, 0.748, 0.02)
	covers(object(slowAtKern, `"solve": {"parameter": "choice.window", "figure": "first_try", "equals": 0.7}`), &reply.Solved, 0.998, 0.03)
}

func TestPlaytestRepliesKeepToTheContract(t *testing.T) {
	s := newService(t)
	const few, shut = `"fights": 50`, `"sweep": {"parameter": "actions.sheathe", "values": ["neutral", "close"]}`
	s.post(playtestPath, object(slowAtKern, few, shut, `"assists": {"buffer": 0.1}, "fight": "demo/1"`)).
		ok(`{"assists": {"buffer": 0.1}, "examples": [{"reason": "out_of_reach", "cause": "expired"}], "sweep": {"points": [{"value": "neutral"}, {"value": "close"}]}}`)
	s.post(playtestPath, object(few, `"rules": "toriel", "overrides": {"clock": "turns"}, "player": {"like": "clumsy"}`)).ok(`{"clock": "turns", "player": {"slip_chance": 0.1}}`)
	s.post(compareEncountersPath, object(slowAtKern, few, shut, `"against": "kern@1"`)).ok(`{"changes": [], "difference": {"reached": {"mean": 0, "low": 0, "high": 0}}}`)
	s.post(playtestPath, object(slowAtKern, few, `"solve": {"parameter": "boss.health", "figure": "reached", "equals": 0.1}`)).
		refuses(http.StatusUnprocessableEntity, "invalid_request", "does not cross 0.1", " at 10, and ", " at 1000;")
}

func TestEachSimulationPointsToTheOther(t *testing.T) {
	s := newService(t).tolerant()
	for _, c := range [][3]string{
		{simulatePath, object(duel, `"rules": "kern"`), playtestPath},
		{simulatePath, `{"rules": "kern"}`, playtestPath},
		{comparePath, object(duel, `"player": {"like": "slow"}`), compareEncountersPath},
		{playtestPath, `{"rules": "mineuchi"}`, simulatePath},
		{compareEncountersPath, object(duel), comparePath},
	} {
		s.post(c[0], c[1]).refuses(http.StatusUnprocessableEntity, "invalid_request", "POST "+c[2])
	}
}
