package handlers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// routeOf gives the route of an example request by the first word of its file's name.
var routeOf = map[string]string{
	"strike": strikePath, "odds": "/v1/mercy/odds", "recover": "/v1/mercy/recover", "simulate": "/v1/mercy/simulate", "compare": "/v1/mercy/compare",
	"advance": advancePath, "audit": "/v1/pacifist/audit", "check": "/v1/pacifist/check", "replay": "/v1/replay",
}

func TestEveryExampleRequestIsAnswered(t *testing.T) {
	s := newService(t)
	paths, _ := filepath.Glob("../examples/requests/*")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		word, _, _ := strings.Cut(filepath.Base(path), "-")
		t.Log(path)
		s.post(routeOf[word], readFile(t, path)).ok(`{}`)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestARaiderIsBeatenIntoASafeCollapse(t *testing.T) {
	s := newService(t)
	const sureSuppression = `"rolls": [{"name": "hit", "value": 0}, {"name": "suppress", "value": 0}, {"name": "gain", "value": 0}]`
	target := `{"body": "human"}`
	// At melee 10 each blow adds 0.1 of suppression, and 0.6 downs. Six blows of 5 HP make only 0.375 of pain.
	for _, status := range []string{"standing", "standing", "standing", "standing", "standing", "downed"} {
		target = s.post(strikePath, object(`"attacker": {"melee": 10, "weapon": "longsword"}, "death_on_downed": 1, "seed": "a"`, sureSuppression, `"target": `+target)).
			ok(`{"target": {"bleeding": 0, "status": "` + status + `"}}`).at("target")
	}
	s.post(strikePath, object(`"attacker": {"melee": 10}, "target": `+target)).ok(`{"outcome": "withheld", "target": {"cause": "suppression"}}`)
}
