package handlers_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/handlers"
)

const (
	simulatePath = "/v1/mercy/simulate"
	comparePath  = "/v1/mercy/compare"
	auditPath    = "/v1/pacifist/audit"
	checkPath    = "/v1/pacifist/check"
	replayPath   = "/v1/replay"

	// endless is a billion misses.
	endless = `"attacker": {"melee": 0, "hit_chance": 0}, "target": {"body": "human"}, "fights": 1000000, "max_strikes": 1000`
)

func TestLabRepliesKeepToTheContract(t *testing.T) {
	s := newService(t)
	s.post(strikePath, object(duel, sureHit, `"id": "a"`)).ok(`{"damage": 5}`)
	s.post(strikePath, `{"id": "b", "attacker": {"melee": 1, "weapon": "club"}, "target": {"body": "wolf"}}`).ok(`{}`)
	s.post(advancePath, `{"rules": "baby-plum", "start": {"playthrough": "p"}, "now": 30}`).ok(`{"record": "written"}`)

	const few, sweep = `"fights": 20, "seed": "s"`, `"sweep": {"parameter": "melee", "values": [0, 20]}`
	const points = `"sweep": {"points": [{"value": 0}, {"value": 20}]}`
	s.post(simulatePath, object(duel, few, sweep)).ok(object(few, points, `"rules": "mineuchi@1.1.0"`))
	s.post(simulatePath, object(duel, `"fights": 1, "max_strikes": 1`)).ok(`{"unfinished": {"mean": 1}, "causes": [{"status": "standing"}]}`)
	s.post(comparePath, object(duel, few, `"against": "mineuchi"`)).ok(`{"changes": [], "difference": {"dead": {"mean": 0, "low": 0, "high": 0}}}`)
	s.post(comparePath, object(duel, few, sweep, `"overrides": {"kinds": {"animal": {"damage_cap": 1}}}`)).
		ok(object(points, `"changes": [{"parameter": "kinds.animal.damage_cap", "from": null, "to": 1}]`))

	s.post(auditPath, `{"rules": "kern", "loadout": [{"name": "imp", "source": "summon"}, {"action": "parry"}]}`).
		ok(`{"viable": false, "findings": [{"effect": "reset"}, {"effect": "neutral"}]}`)
	s.post(checkPath, `{"document": "name: hasty\nextends: fajar\npacifist: {choice: {window: 0.1}}"}`).
		ok(`{"rules": "hasty@1", "ok": true, "start": {"phase": 2}, "warnings": [{"code": "short_window"}]}`)
	s.post(checkPath, `{"rules": "kern", "overrides": {"actions": {"sheathe": "close"}}}`).ok(`{"ok": false, "witness": []}`)
	const fleeing = `"rules": "kern", "overrides": {"endings": [{"name": "fled", "by": "flee", "result": "escaped", "rewards": ["dust"]}]}`
	s.post(checkPath, object(fleeing)).ok(`{"ok": true, "endings": [{"verdict": "found", "races": [{"defeated": 2}, {"escaped": 2}, {"escaped": 2}]}]}`)
	s.post(auditPath, object(fleeing)).ok(`{"rewards": {"endings": [{"name": "fled", "rewards": ["dust"]}]}}`)
	s.post("/v1/pacifist/describe", object(fleeing)).ok(`{"endings": [{"name": "fled", "by": "flee"}]}`)

	s.post(replayPath, `{"rules": "mineuchi", "overrides": {"kinds": {"human": {"damage_cap": 3}}, "weapons": {"club": null}}}`).
		ok(`{"kind": "strike", "changed": 1, "skipped": 1}`)
	s.post(replayPath, `{"rules": "baby-plum", "overrides": {"condition": {"restraint": {"seconds": 31}}}}`).
		ok(`{"shifts": [{"from": "spared", "to": "", "records": 1}], "recorded_under": "baby-plum@1",
			"compare": "rulesd compare --rules baby-plum@1 --set condition.restraint.seconds=31 --against baby-plum@1"}`)
	s.post(replayPath, `{"rules": "kern"}`).ok(`{"skips": [{"code": "other_boss"}]}`)

	s.get("/v1/resolutions").ok(`{"resolutions": [{"kind": "encounter"}, {"kind": "strike"}, {"kind": "strike"}]}`)
}

func TestOnlyAuditTakesAPlayKey(t *testing.T) {
	s := newServiceWith(t, handlers.Options{PlayKeys: []string{"play"}, AuthorKeys: []string{"author"}})
	s.post(auditPath, `{"rules": "kern"}`, "Authorization", "Bearer play").ok(`{"viable": true}`)
	for _, path := range []string{simulatePath, comparePath, playtestPath, compareEncountersPath, checkPath, replayPath} {
		s.tolerant().post(path, `{}`, "Authorization", "Bearer play").refuses(http.StatusForbidden, "forbidden")
	}
}

func TestOneLabCallRunsAtATimeAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	s := newService(t).tolerant()
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	// Either of two endless calls takes the slot, and so the other is the first to answer.
	answers := make(chan *answer, 2)
	for range 2 {
		go func() {
			answers <- s.serve(httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost"+simulatePath, strings.NewReader(object(endless))))
		}()
	}
	(<-answers).refuses(http.StatusServiceUnavailable, "busy", "one runs at a time").has("Retry-After", "1")

	s.post(strikePath, object(duel, sureHit)).ok(`{"outcome": "hit"}`)
	s.post(advancePath, `{"rules": "kern"}`).ok(`{"state": {"status": "unavailable"}}`)
	s.post(auditPath, `{"rules": "kern"}`).ok(`{"viable": true}`)
	// A call over its limits is told so, and does not queue.
	s.post(simulatePath, object(duel, `"fights": 1000001`)).refuses(http.StatusUnprocessableEntity, "invalid_request", "/fights")
	s.post(comparePath, object(duel, `"max_strikes": 1001`)).refuses(http.StatusUnprocessableEntity, "invalid_request", "/max_strikes")
	s.post(replayPath, `{"rules": "kern", "limit": 1000001}`).refuses(http.StatusUnprocessableEntity, "invalid_request", "/limit")

	hangUp()
	(<-answers).refuses(http.StatusServiceUnavailable, "busy", "stopped")
	s.post(simulatePath, object(duel, `"fights": 1`)).ok(`{"fights": 1}`)
}
