package handlers_test

import (
	"net/http"
	"sync"
	"testing"
)

func TestAServerChosenSeedGivesTheSameBytesAgain(t *testing.T) {
	s := newService(t)
	first := s.post(strikePath, object(duel)).ok(`{"rules": "mineuchi@1.1.0", "hit_chance": 0.6}`)
	again := s.post(strikePath, object(duel, `"seed": `+first.at("seed")))
	if again.body != first.body {
		t.Errorf("with its seed, the strike gave\n%s\nand not\n%s", again.body, first.body)
	}
	if other := s.post(strikePath, object(duel)); other.at("seed") == first.at("seed") {
		t.Errorf("two strikes both got the seed %s", first.at("seed"))
	}
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
}

func TestOverridesLastOneCall(t *testing.T) {
	s := newService(t)
	const capAtTwo = `"overrides": {"kinds": {"human": {"damage_cap": 2}}}`
	s.post(strikePath, object(duel, sureHit, capAtTwo)).ok(`{"damage": 2}`)
	s.post(strikePath, object(duel, sureHit)).ok(`{"damage": 5}`)
	s.post(strikePath, object(duel, `"overrides": {"accuracy": {"penalty": 40}}`)).refuses(422, "invalid_rules", "/overrides/accuracy/penalty", "0.4")
	s.post(strikePath, object(duel, capAtTwo, `"id": "a"`)).refuses(422, "invalid_request", "/id", "overrides")
}

func TestRulesMustExistAndSuitTheRoute(t *testing.T) {
	s := newService(t).tolerant()
	s.post(strikePath, object(duel, `"rules": " Mineuchi@1.0.0 "`)).ok(`{"rules": "mineuchi@1.0.0"}`)
	s.post(strikePath, object(duel, `"rules": "mineuchy"`)).refuses(404, "unknown_rules", "/rules", `mean \"mineuchi\"`)
	s.post(strikePath, object(duel, `"rules": "mineuchi@1.1"`)).refuses(404, "unknown_rules", "1.1.0")
	s.post(strikePath, object(duel, `"rules": "a b"`)).refuses(422, "invalid_request", "/rules")
	s.post(strikePath, object(duel, `"rules": "kern"`)).refuses(422, "invalid_request", "pacifist set")
	s.post(advancePath, `{"rules": "mineuchi"}`).refuses(422, "invalid_request", "mercy set")
}

func TestRecoveryDropsSuppressionInSteps(t *testing.T) {
	newService(t).post("/v1/mercy/recover", `{"target": {"body": "human", "suppression": 0.6}, "elapsed_hours": 5}`).
		ok(`{"rules": "mineuchi@1.1.0", "target": {"suppression": 0.4, "decay_hours": 1, "status": "standing"}}`)
}

func TestOddsRecordNothing(t *testing.T) {
	s := newService(t)
	s.post("/v1/mercy/odds", object(duel, `"id": "a"`)).ok(`{"hit_chance": 0.6, "preserve_chance": 0.7}`)
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
}

func TestAnIDReplaysItsStrike(t *testing.T) {
	s := newService(t).tolerant()
	const wounded = `"target": {"body": "human", "wounds": [{"part": "left_leg", "hp": 9}, {"part": "jaw", "hp": 3}]}`
	first := s.post(strikePath, object(`"id": 7, "attacker": {"melee": 10, "weapon": "club"}`, wounded)).ok(`{}`).has("Idempotent-Replayed", "")

	for name, retry := range map[string]*answer{
		"by header":        s.post(strikePath, object(`"attacker": {"melee": 10, "weapon": "club"}`, wounded), "Idempotency-Key", "7"),
		"by quoted header": s.post(strikePath, object(`"id": "7", "attacker": {"melee": 10, "weapon": "club"}`, wounded), "Idempotency-Key", `"7"`),
		"respelt": s.post(strikePath, `{"Target": {"Body": "Human", "Wounds": [{"part": "Jaw", "hp": 3.0}, {"part": "LeftLeg", "hp": "9"}]},
			"Attacker": {"Weapon": " Club", "Melee": 10.0001}, "Id": "7"}`),
		"with defaults stated": s.post(strikePath, object(`"id": "7", "rules": "mineuchi", "overrides": {}, "rolls": [], "aim": {"accuracy": 1}`,
			`"attacker": {"melee": 10, "weapon": "club", "mercy": true, "drafted": 1, "tools": []}`, wounded)),
	} {
		retry.has("Idempotent-Replayed", "true")
		if retry.body != first.body {
			t.Errorf("%s: the retry gave\n%s\nand not\n%s", name, retry.body, first.body)
		}
	}

	for _, other := range []string{
		`"attacker": {"melee": 11, "weapon": "club"}`,
		`"attacker": {"melee": 10, "weapon": "club", "mercy": false}`,
		`"attacker": {"melee": 10, "weapon": "club"}, "seed": "other"`,
		`"attacker": {"melee": 10, "weapon": "club"}, "rules": "mineuchi@1.0.0"`,
	} {
		s.post(strikePath, object(`"id": "7"`, other, wounded)).refuses(409, "id_conflict")
	}
	s.post(strikePath, object(duel, `"id": "7"`), "Idempotency-Key", "8").refuses(422, "invalid_request", "Idempotency-Key")

	s.get("/v1/resolutions/" + first.text("resolution_id")).ok(object(
		`"kind": "strike", "rules": "mineuchi@1.1.0", "request": {"id": "7", "attacker": {"melee": 10}}`, `"reply": `+first.body))
	s.get("/v1/stats").ok(`{"versions": [{"records": 1}]}`)
}

func TestAReplayOutlastsAPromotion(t *testing.T) {
	s := newService(t)
	s.publish("1", capped(3)).is(http.StatusCreated, `{}`)
	request := object(duel, sureHit, `"id": "a", "rules": "gentle"`)
	s.post(strikePath, request).ok(`{"damage": 3}`)
	s.publish("2", capped(2), "current=true").is(http.StatusCreated, `{}`)
	s.post(strikePath, request).ok(`{"rules": "gentle@1", "damage": 3}`)
}

func TestARefusedStrikeDoesNotUseUpItsID(t *testing.T) {
	s := newService(t)
	s.post(strikePath, `{"id": "a", "attacker": {"melee": 101}, "target": {"body": "human"}}`).refuses(422, "invalid_request", "/attacker/melee")
	s.post(strikePath, object(duel, `"id": "a"`)).ok(`{}`).has("Idempotent-Replayed", "")
}

func TestRivalStrikesWithOneIDAllGetOneReply(t *testing.T) {
	s := newService(t)
	answers := together(32, func(int) *answer { return s.post(strikePath, object(duel, `"id": "a"`)) })
	firsts := 0
	for _, a := range answers {
		if a.ok(`{}`).body != answers[0].body {
			t.Errorf("one caller got\n%s\nand another\n%s", a.body, answers[0].body)
		}
		if a.header.Get("Idempotent-Replayed") == "" {
			firsts++
		}
	}
	if firsts != 1 {
		t.Errorf("%d callers were told that they were first", firsts)
	}
}

// together makes n calls at once.
func together(n int, call func(i int) *answer) []*answer {
	answers, start := make([]*answer, n), make(chan struct{})
	var callers sync.WaitGroup
	for i := range n {
		callers.Go(func() {
			<-start
			answers[i] = call(i)
		})
	}
	close(start)
	callers.Wait()
	return answers
}

func TestEveryRouteWarnsOfSuppressionThatItIgnores(t *testing.T) {
	const (
		target  = `"target": {"body": "scyther", "suppression": 0.6}`
		blow    = `"attacker": {"melee": 10}`
		warning = `{"warnings": [{"code": "no_suppression"}]}`
	)
	s := newService(t)
	s.post("/v1/mercy/recover", object(target)).ok(warning).ok(`{"target": {"status": "standing"}}`)
	s.post("/v1/mercy/simulate", object(target, blow, `"fights": 1`)).ok(warning)
	s.post("/v1/mercy/compare", object(target, blow, `"fights": 1, "against": "mineuchi@1.0.0"`)).ok(warning)
	s.post("/v1/mercy/round", `{"targets": [{"name": "a", `+target+`}], "strikes": [{"target_name": "a", `+blow+`}]}`).ok(`{"strikes": [` + warning + `]}`)
}
