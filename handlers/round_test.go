package handlers_test

import (
	"net/http"
	"testing"
)

const (
	roundPath = "/v1/mercy/round"

	// brawl has one sure hit on a raider who is one blow from falling, and a bystander.
	brawl = `"targets": [{"name": "raider", "target": {"body": "human", "pain": 0.75}}, {"name": "wolf", "target": {"body": "wolf"}}],
		"strikes": [{"attacker": {"melee": 0, "weapon": "longsword"}, "target_name": "raider", "aim": {"part": "left_leg"}, ` + sureHit + `}]`
)

func TestARoundWithAnIDIsOneRecord(t *testing.T) {
	s := newService(t).tolerant()
	mine := `"playthrough": "p", "owner": "ada"`
	first := s.post(roundPath, object(brawl, mine, `"id": "a"`)).ok(`{"targets": [{"target": {"status": "downed"}}, {"name": "wolf"}]}`).has("Idempotent-Replayed", "")
	respelt := `"rules": "Mineuchi", "targets": [{"name": "raider", "target": {"body": "Human", "pain": 0.75}}, {"name": "wolf", "target": {"body": "wolf"}}],
		"strikes": [{"attacker": {"melee": 0, "weapon": "LongSword", "mercy": true}, "target_name": "raider", "aim": {"part": "LeftLeg"}, ` + sureHit + `}]`
	for _, retry := range []*answer{s.post(roundPath, object(brawl, mine), "Idempotency-Key", "a"), s.post(roundPath, object(respelt, mine, `"id": "a"`))} {
		retry.has("Idempotent-Replayed", "true")
		if retry.body != first.body {
			t.Errorf("a retry got %s, and the first call %s", retry.body, first.body)
		}
	}
	for _, other := range []string{brawl + `, "elapsed_hours": 1`, `"strikes": []`} {
		s.post(roundPath, object(other, mine, `"id": "a"`)).refuses(http.StatusConflict, "id_conflict", "another round")
	}
	s.post(roundPath, object(brawl, `"id": "b"`, `"overrides": {"force_blunt": false}`)).refuses(http.StatusUnprocessableEntity, "invalid_request", "/id")
	s.post(strikePath, object(duel, mine, `"id": "a"`, `"rolls": [{"name": "hit", "value": 0.99}]`)).ok(`{"outcome": "miss"}`)

	s.get("/v1/resolutions/" + first.text("resolution_id")).ok(object(`"kind": "round", "result": "downed"`, mine))
	for _, query := range []string{"kind=round", "kind=round&owner=ada", "playthrough=p&result=downed"} {
		s.get("/v1/resolutions?" + query).ok(`{"resolutions": [{"kind": "round"}]}`)
	}
	s.get("/v1/stats").ok(`{"versions": [{"kind": "round", "records": 1}, {"kind": "strike", "records": 1}]}`)
	s.get("/v1/playthroughs/p").ok(`{"resolutions": []}`)
	s.wantMetrics(`rulesd_strikes_total{outcome="hit",status="downed"} 1`)
	s.call(http.MethodDelete, "/v1/owners/ada", "").ok(`{"erased": 2}`)
}

func TestARoundIsFiledUnderItsWorstTarget(t *testing.T) {
	s := newService(t)
	for want, targets := range map[string]string{
		"standing": ``,
		"dead": `{"name": "a", "target": {"body": "human", "pain": 1}}, {"name": "b", "target": {"body": "human", "status": "dead"}},
			{"name": "c", "target": {"body": "human", "pain": 1}}`,
	} {
		id := s.post(roundPath, `{"id": "`+want+`", "targets": [`+targets+`]}`).ok(`{"strikes": []}`).text("resolution_id")
		s.get("/v1/resolutions/" + id).ok(`{"result": "` + want + `"}`)
	}
}

func TestReplayTakesRoundsWithStrikes(t *testing.T) {
	s := newService(t)
	s.post(roundPath, object(brawl, `"id": "a"`)).ok(`{}`)
	s.post(strikePath, object(duel, `"id": "b"`, `"rolls": [{"name": "hit", "value": 0.99}]`)).ok(`{}`)
	s.post("/v1/replay", `{"rules": "mineuchi"}`).ok(`{"records": 2, "unchanged": 2}`)

	// Three hit points add 0.0375 of pain, which leaves the raider under 0.8.
	report := s.post("/v1/replay", `{"rules": "mineuchi", "overrides": {"kinds": {"human": {"damage_cap": 3}}}, "filter": {"kind": "round"}}`).
		ok(`{"kind": "round", "records": 1, "shifts": [{"from": "downed", "to": "standing", "records": 1}]}`)
	if got := report.at("changes.0.fields.0"); got != `{"path":"targets.0.target.status","from":"downed","to":"standing"}` {
		t.Errorf("the first change is %s", got)
	}
	s.post("/v1/replay", `{"rules": "kern", "filter": {"kind": "round"}}`).refuses(http.StatusUnprocessableEntity, "invalid_request", "/filter/kind")
}
