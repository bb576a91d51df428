package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/encode"
)

// The core's tests cover the rules of groups and endings. These hold their requests and replies to the contract.

// titan has the most health that a foe can, and no condition.
const titan = `{"name": "titan", "pacifist": {"boss": {"name": "Titan", "health": 1e9}, "outcomes": {"defeated": {"rewards": ["core"]}}, "endings": [
	{"name": "fled", "by": "flee", "result": "escaped"},
	{"name": "swayed", "by": "plead", "result": "spared", "chance": {"full_health": 0, "no_health": 1}}]}}`

func TestTheLargestGroupKeepsToTheContract(t *testing.T) {
	s := newService(t)
	foes := make([]string, 16)
	for i := range foes {
		foes[i] = fmt.Sprintf(`{"name": "t%d", "rules": "titan"}`, i)
	}
	s.post("/v1/rules", titan).is(http.StatusCreated, `{}`)
	s.post("/v1/rules", `{"name": "titans", "pacifist": {"foes": [`+strings.Join(foes, ", ")+`]}}`).is(http.StatusCreated, `{}`)
	for _, name := range []string{"titan", "titans"} {
		s.post("/v1/rules", s.get("/v1/rules/"+name+"/1").ok(`{"pacifist": {"condition": {}}}`).body).ok(`{"created": false}`)
	}

	begun := s.post(advancePath, `{"rules": "titans", "start": {"playthrough": "p"}, "events": [{"type": "action", "name": "plead"}, {"type": "finish"}]}`).
		ok(`{"state": {"boss_health": 16e9, "start_health": 16e9, "rolls": 16}, "rejected": [{"index": 1, "code": "unknown_target"}]}`)
	ended := s.post(advancePath, object(begun.state(), `"events": [{"at": 1, "type": "finish", "target": "t0"}, {"at": 2, "type": "action", "name": "flee"}]`)).
		ok(`{"record": "written", "state": {"result": "mixed", "rewards": ["core"]}, "cue": {"shape": "half_star"}}`)
	s.post(advancePath, object(begun.state())).ok(`{"record": "overruled", "state": {"resolution_id": ` + ended.at("state.resolution_id") + `}}`)
	s.get("/v1/resolutions?result=mixed").ok(`{"resolutions": [{"boss_health": 15e9, "ending": ""}]}`)
}

func TestVotesOnAFoeGoBackWithTheSnapshot(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", `{"name": "pair", "pacifist": {"foes": [{"name": "left", "rules": "kern"}, {"name": "right", "pacifist": {
		"boss": {"name": "Moth", "health": 1}, "condition": {"restraint": {}}, "choice": {"agreement": "unanimous"}, "outcomes": {"spared": {}, "defeated": {}}}}]}}`).
		is(http.StatusCreated, `{}`)
	split := s.post(advancePath, `{"rules": "pair", "start": {"players": ["ada", "bo"]}, "events": [{"type": "spare", "actor": "ada"}]}`).
		ok(`{"state": {"foes": [{"votes": []}, {"votes": [{"player": "ada", "vote": "spare"}]}]}}`)
	s.post(advancePath, object(split.state(), `"events": [{"at": 1, "type": "spare", "actor": "bo"}]`)).
		ok(`{"state": {"result": "", "foes": [{"result": ""}, {"result": "spared"}]}}`)
}

func TestTheLongestDefaultSeedGoesBackWithTheSnapshot(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", titan).is(http.StatusCreated, `{}`)
	id := strings.Repeat("x", 200)
	begun := s.post(advancePath, fmt.Sprintf(`{"rules": "titan", "start": {"playthrough": %q, "encounter": %[1]q}}`, id)).
		ok(fmt.Sprintf(`{"state": {"seed": "%s/%[1]s"}}`, id))
	fled := s.post(advancePath, object(begun.state(), `"events": [{"type": "action", "name": "flee"}]`)).ok(`{"cue": {"shape": "chevron"}}`)
	s.get("/v1/resolutions/" + fled.text("state.resolution_id")).ok(`{"result": "escaped", "ending": "fled"}`)
}

func TestASnapshotOfTheFirstReleaseKeepsToTheContract(t *testing.T) {
	var save struct {
		State map[string]any `json:"state"`
	}
	if err := json.Unmarshal([]byte(readFile(t, "../clients/testdata/saves/first-encounter.json")), &save); err != nil {
		t.Fatal(err)
	}
	newService(t).post(advancePath, object(`"state": `+string(encode.JSON(save.State)), spareAt346)).
		ok(`{"state": {"result": "spared", "ending": "", "foes": []}}`)
}
