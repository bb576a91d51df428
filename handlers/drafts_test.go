package handlers_test

import (
	"net/http"
	"strconv"
	"testing"
)

func document(text string) string { return `"document": ` + strconv.Quote(text) }

func TestAMercyDocumentIsPlayedUnpublished(t *testing.T) {
	s := newService(t)
	soft := document("name: soft\nextends: mineuchi\nmercy: {kinds: {human: {damage_cap: 2}}, accuracy: {penalty: 0}}")
	const blow, raider = `"attacker": {"melee": 10}, "rolls": [{"name": "hit", "value": 0}]`, `"target": {"body": "human"}`
	s.post("/v1/mercy/strike", object(soft, blow, raider)).ok(`{"rules": "soft@draft", "damage": 2}`)
	s.post("/v1/mercy/strike", object(soft, blow, raider, `"overrides": {"kinds": {"human": {"damage_cap": 1}}}`)).ok(`{"damage": 1, "hit_chance": 0.8}`)
	s.post("/v1/mercy/odds", object(soft, blow, raider)).ok(`{"hit_chance": 0.8}`)
	s.post("/v1/mercy/recover", object(soft, raider)).ok(`{"rules": "soft@draft"}`)
	round := `"targets": [{"name": "a", ` + raider + `}], "strikes": [{"target_name": "a", ` + blow + `}]`
	s.post("/v1/mercy/round", object(soft, round)).ok(`{"strikes": [{"damage": 2}]}`)

	s.post("/v1/mercy/strike", object(soft, blow, raider, `"id": "a"`)).refuses(422, "invalid_request", `"/id"`)
	s.post("/v1/mercy/round", object(soft, round, `"id": "a"`)).refuses(422, "invalid_request", `"/id"`)
	s.post("/v1/mercy/strike", object(soft, blow, raider, `"rules": "mineuchi"`)).refuses(422, "invalid_request", `"/document"`)
	s.post("/v1/mercy/strike", object(document("name: soft\nmercy: {force_blnt: true}"), blow, raider)).refuses(422, "invalid_rules", `"/document/mercy/force_blnt"`, `"line":2`)
	s.post("/v1/mercy/strike", object(document("name: boss\nextends: kern"), blow, raider)).refuses(422, "invalid_request", `"/document"`, "pacifist set")
	s.get("/v1/rules/soft").refuses(404, "unknown_rules")
}

func TestADocumentsEncounterIsNeverRecorded(t *testing.T) {
	s := newService(t)
	// The first passes for a built-in version, and the second is a group.
	for text, health := range map[string]string{
		"name: kern\nversion: 1\nextends: kern@1\npacifist: {boss: {health: 7}}":        "7",
		"name: two\npacifist: {foes: [{name: a, rules: kern}, {name: b, rules: kern}]}": "200",
	} {
		state := `"state": ` + s.post("/v1/pacifist/advance", object(document(text), `"start": {"playthrough": "p"}`)).
			ok(`{"state": {"draft": true, "boss_health": `+health+`}}`).at("state")
		s.post("/v1/pacifist/advance", object(document(text), state, `"events": [{"type": "finish", "target": "all"}]`)).ok(`{"record": "none"}`)
		s.post("/v1/pacifist/advance", object(document("name: other\nextends: fajar"), state)).refuses(409, "rules_differ")
	}
	state := `"state": ` + s.post("/v1/pacifist/advance", object(document("name: copy\nextends: kern"))).at("state")
	s.post("/v1/pacifist/advance", object(state)).refuses(404, "unknown_rules", "send its document with every call")
	s.post("/v1/pacifist/advance", object(document("name: copy\nextends: kern"), `"start": {"playthrough": "p"}, "events": [{"type": "finish"}]`)).
		ok(`{"state": {"result": "defeated"}, "record": "none"}`)
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
}

func TestPublishingStoresWhatADryRunShowedOrNothing(t *testing.T) {
	s := newService(t)
	s.publish("", capped(3)).is(http.StatusCreated, `{}`)
	const child = `{"name": "child", "extends": "gentle"}`
	shown := s.post("/v1/rules?dry_run=true", child).ok(`{"rules": "child@1"}`)
	confirmed := "/v1/rules?expect_rules=child@1&expect_hash=" + shown.text("hash")

	s.publish("", capped(2)).is(http.StatusCreated, `{}`)
	s.promote("gentle", "2").ok(`{}`)
	s.post(confirmed, child).refuses(409, "rules_differ")
	s.promote("gentle", "1").ok(`{}`)
	s.post(confirmed, child).is(http.StatusCreated, `{"rules": "child@1"}`)
	s.post(confirmed, child).ok(`{"created": false}`)

	created := 0
	for _, a := range together(8, func(i int) *answer {
		return s.post("/v1/rules?expect_rules=child@2", object(`"name": "child"`, capped(20+i)))
	}) {
		if a.status == http.StatusCreated {
			created++
		} else {
			a.refuses(409, "version_exists")
		}
	}
	s.get("/v1/rules/child").ok(`{"versions": [{}, {}]}`)
	if created != 1 {
		t.Errorf("%d authors published child@2", created)
	}
}

func TestARecordIsFoundByItsGamesOwnID(t *testing.T) {
	s := newService(t)
	const strike = `"attacker": {"melee": 1}, "target": {"body": "human"}`
	plain := s.post("/v1/mercy/strike", object(strike, `"id": "blow"`)).at("resolution_id")
	saved := s.post("/v1/mercy/strike", object(strike, `"id": "blow", "playthrough": "p", "owner": "ada"`)).at("resolution_id")
	round := s.post("/v1/mercy/round", `{"id": "blow", "targets": [{"name": "a", "target": {"body": "human"}}]}`).at("resolution_id")
	s.post("/v1/mercy/strike", object(strike, `"id": "other", "playthrough": "p"`)).ok(`{}`)

	s.get("/v1/resolutions?id=blow").ok(`{"resolutions": [{"resolution_id": ` + round + `}, {"resolution_id": ` + plain + `}]}`)
	s.get("/v1/resolutions?id=blow&playthrough=p&owner=ada").ok(`{"resolutions": [{"resolution_id": ` + saved + `}]}`)
	s.get("/v1/resolutions?id=blow&playthrough=p&owner=bo").ok(`{"resolutions": []}`)
	s.get("/v1/stats?id=blow&kind=round").ok(`{"versions": [{"kind": "round", "records": 1}]}`)
}

func TestDescribeAnswersTheChecksOfASnapshot(t *testing.T) {
	s := newService(t)
	pair := document(`
name: pair
pacifist:
  foes:
    - name: a
      pacifist: &foe
        boss: {name: Foe, health: 100}
        requires: {when: {story: {flag: met, at_least: 2, at_most: 3}}}
        lock_when: {not: {any: [{phase: 1}, {story: {flag: lied}}]}}
        condition: {all: [{holds: {health: {at_most: 0.255}}}, {count: {action: bow, times: 1, when: {alone: true}}}]}
        endings: [{name: out, by: kill, result: spared, when: {all: [{source: counter}, {flag: dazed}]}}]
        outcomes: {spared: {}, defeated: {}}
    - {name: b, pacifist: *foe}`)
	state := s.post("/v1/pacifist/advance", object(pair, `"start": {"story": [{"flag": "met", "count": 2}]}, "events": [
		{"type": "damage", "target": "a", "amount": 74.5}, {"type": "flag", "target": "b", "name": "dazed"}]`)).ok(`{}`).at("state")
	s.post("/v1/pacifist/describe", object(pair, `"state": `+state)).ok(`{"checks": [
		{"foe": "a", "place": "requires", "asks": "story met from 2 to 3", "holds": true},
		{"foe": "a", "place": "lock_when", "asks": "not (phase 1 or story lied at least 1)", "holds": false},
		{"foe": "a", "place": "holds", "asks": "health at most 25.5%", "holds": true},
		{"foe": "a", "place": "count", "name": "bow", "asks": "alone", "holds": false},
		{"foe": "a", "place": "ending", "name": "out", "asks": "source counter and flag dazed", "holds": false},
		{"foe": "b", "holds": true}, {"holds": false}, {"holds": false}, {"holds": false}, {"holds": true}]}`)
	s.post("/v1/pacifist/describe", object(`"rules": "kern", "state": `+state)).refuses(409, "rules_differ")

	older := `"state": ` + s.post("/v1/pacifist/advance", `{"rules": "capture@1"}`).at("state")
	s.post("/v1/pacifist/describe", object(`"rules": "capture"`, older)).ok(`{"rules": "capture@1"}`)
	s.post("/v1/pacifist/describe", object(older)).ok(`{"rules": "capture@1", "checks": []}`)
}

func TestCheckFindsARouteUnderAssists(t *testing.T) {
	s := newService(t)
	for _, assists := range []string{`"assists": {"duration_scale": 3, "choice_scale": 0.1}`, `"assists": {"duration_scale": 0.1, "buffer": 0.5}`} {
		report := s.post("/v1/pacifist/check", object(`"rules": "kern"`, assists)).ok(`{"ok": true}`)
		s.post("/v1/pacifist/advance", object(`"rules": "kern"`, assists, `"events": `+report.at("witness"))).ok(`{"state": {"status": "spared"}}`)
	}
	s.tolerant().post("/v1/pacifist/check", `{"rules": "kern", "assists": {"duration_scale": -1}}`).refuses(422, "invalid_request", "/assists/duration_scale")
}
