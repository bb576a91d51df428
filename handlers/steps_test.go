package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/handlers"
)

// wantSteps takes each step as "FOE STATUS CAUSE COUNT", where a boss has no FOE.
func (a *answer) wantSteps(path string, steps ...string) *answer {
	a.t.Helper()
	want := items(len(steps), func(i int) string {
		words, foe := strings.Fields(steps[i]), ""
		if len(words) == 4 {
			words, foe = words[1:], fmt.Sprintf(`"foe":%q,`, words[0])
		}
		return fmt.Sprintf(`{"status":%q,"cause":%q,%s"count":%s}`, words[0], words[1], foe, words[2])
	})
	if got := a.at(path); got != strings.ReplaceAll(want, " ", "") {
		a.t.Errorf("%s is\n%s, want\n%s", path, got, want)
	}
	return a
}

func (s *service) steps(rules string) *answer {
	return s.get("/v1/stats/steps?rules=" + rules).ok(`{}`)
}

func begin(rules, playthrough string) string {
	return fmt.Sprintf(`"rules": %q, "start": {"playthrough": %q}`, rules, playthrough)
}

func stateOf(a *answer) string { return `"state": ` + a.ok(`{}`).at("state") }

func TestPlayersWhoMissTheOfferAndLeaveAreCounted(t *testing.T) {
	s := newService(t)
	for i, now := range []string{"3", "3", "3", "4", "4"} {
		s.post(advancePath, object(begin("kern", fmt.Sprint("p", i)), `"events": [`+sheathe+`], "lookahead": 10, "now": `+now)).ok(`{"record": "none"}`)
	}
	want := []string{"unavailable start 5", "tracking started 5", "condition-complete condition_met 5", "choice-offered offered 5", "failed expired 2"}
	s.steps("kern").ok(`{"rules": "kern", "versions": [{"version": "1"}]}`).wantSteps("steps", want...).wantSteps("versions.0.steps", want...)
	s.get("/v1/stats").ok(`{"versions": []}`)
}

func TestExperimentsAndErrorsTakeNoSteps(t *testing.T) {
	s := newService(t)
	draft := s.post(advancePath, `{"rules": "kern"}`)
	for _, fields := range []string{
		stateOf(draft),
		begin("kern", "p") + `, "dry_run": true`,
		begin("kern", "p") + `, "overrides": {"choice": {"window": 2}}`,
		`"document": "{name: kern, version: '1', extends: kern}", "start": {"playthrough": "p"}`,
	} {
		s.post(advancePath, object(fields, `"events": [`+sheathe+`], "now": 3`)).ok(`{"state": {"status": "choice-offered"}}`)
	}
	s.post(advancePath, object(begin("kern", "p"), `"events": [`+sheathe+`], "now": 0.1`)).refuses(422, "invalid_request")
	s.steps("kern").ok(`{"versions": []}`).wantSteps("steps")
}

func TestAnEndingIsCountedOnceAndPlaysOut(t *testing.T) {
	s := newService(t)
	spare := object(begin("kern", "p"), `"events": [`+sheathe+`, {"at": 3, "type": "spare"}]`)
	committed := s.post(advancePath, spare).ok(`{"record": "written"}`)
	s.post(advancePath, spare).ok(`{"record": "found"}`)
	s.post(advancePath, object(begin("kern", "p"))).ok(`{"record": "overruled"}`)
	s.post(advancePath, object(stateOf(committed), `"now": 5`)).ok(`{"record": "found"}`)
	s.steps("kern").wantSteps("steps", "unavailable start 1", "tracking started 1", "condition-complete condition_met 1", "choice-offered offered 1",
		"choice-committed agreed 1", "resolving committed 1", "spared settled 1")
}

func TestStepsGoToTheVersionThatPlayedThem(t *testing.T) {
	s := newService(t).tolerant()
	s.post("/v1/rules", `{"name": "boss", "version": "9", "extends": "kern"}`).is(201, `{}`)
	old := stateOf(s.post(advancePath, object(begin("BOSS", "p"))))
	s.post("/v1/rules?current=true", `{"name": "boss", "version": "10", "extends": "kern", "pacifist": {"choice": {"window": 2}}}`).is(201, `{}`)
	s.post(advancePath, object(old, `"events": [`+sheathe+`], "now": 1`)).ok(`{}`)
	s.post(advancePath, object(strings.Replace(old, "boss@9", "boss@elsewhere", 1), `"events": [`+sheathe+`], "now": 1`)).ok(`{}`)
	s.post(advancePath, object(old, `"upgrade": true`)).ok(`{}`)
	s.post(advancePath, object(begin("boss", "q"))).ok(`{}`)

	s.steps("Boss").ok(`{"rules": "boss", "versions": [{"version": "9"}, {"version": "10"}]}`).
		wantSteps("steps", "unavailable start 2", "unavailable upgraded 1", "tracking started 2", "encounter-reset upgraded 1").
		wantSteps("versions.1.steps", "unavailable start 1", "unavailable upgraded 1", "encounter-reset upgraded 1")
	s.steps("boss@9").ok(`{"rules": "boss@9", "versions": [{"version": "9"}]}`).wantSteps("steps", "unavailable start 1", "tracking started 2")
}

func TestAGroupsStepsNameItsFoes(t *testing.T) {
	s := newService(t).tolerant()
	s.post("/v1/rules", `{"name": "pair", "pacifist": {"foes": [{"name": "Left", "rules": "kern"}, {"name": "Right", "rules": "kern"}]}}`).is(201, `{}`)
	s.post(advancePath, object(begin("pair", "p"), `"events": [{"type": "finish", "target": "RIGHT"}]`)).ok(`{}`)
	s.steps("pair").wantSteps("steps", "tracking start 1", "Left unavailable start 1", "Right unavailable start 1", "Right failed killed 1")
}

func TestNoCallersTextIsCounted(t *testing.T) {
	s := newService(t).tolerant()
	s.post("/v1/rules", `{"name": "boss", "extends": "kern", "pacifist": {"retry": {"keep_lock": true}, "actions": {"taunt": "close"}, "damage": {"fire": "close"},
		"triggers": [{"name": "Insulted", "by": "jeer", "effect": "close"}]}}`).is(201, `{}`)
	var locked string
	for _, event := range []string{`"type": "damage", "source": "FIRE", "amount": 1`, `"type": "action", "name": "jeer"`, `"type": "action", "name": "TAUNT"`} {
		locked = stateOf(s.post(advancePath, `{"rules": "boss", "start": {"playthrough": "p", "players": ["ada"]}, "events": [{"actor": "ada", `+event+`}]}`))
	}
	for _, cause := range []string{"taunt", "TAUNT", "ada"} {
		edited := strings.Replace(locked, `"disqualifier":"taunt"`, `"disqualifier":"`+cause+`"`, 1)
		s.post(advancePath, object(edited, `"events": [{"type": "retry"}]`)).ok(`{"transitions": [{}, {"status": "failed", "cause": "` + cause + `"}]}`)
	}
	s.steps("boss").wantSteps("steps", "unavailable start 3", "failed Insulted 1", "failed fire 1", "failed locked 2", "failed taunt 2", "encounter-reset retry 3")
}

// A result keeps the name of the version that its id was made from, which may be another server's.
func TestAResultFromElsewhereIsCountedUnderThisServersVersion(t *testing.T) {
	here, there := newService(t), newService(t)
	here.post("/v1/rules", `{"name": "boss", "version": "1", "extends": "kern"}`).is(201, `{}`)
	there.post("/v1/rules", `{"name": "boss", "version": "ada", "extends": "kern"}`).is(201, `{}`)
	committed := there.post(advancePath, object(begin("boss", "p"), `"events": [`+sheathe+`, {"at": 3, "type": "spare"}]`))
	here.post(advancePath, object(stateOf(committed), `"now": 5`)).ok(`{"state": {"rules": "boss@ada"}}`)
	here.steps("boss").ok(`{"versions": [{"version": "1"}]}`).wantSteps("steps", "resolving committed 1", "spared settled 1")
}

func TestStepsNeedAPacifistSetAndAnAuthor(t *testing.T) {
	s := newService(t).tolerant()
	s.post("/v1/rules", `{"name": "road", "campaign": {"fights": [{"name": "kern"}]}}`).is(201, `{}`)
	for _, query := range []string{"", "?rules="} {
		s.get("/v1/stats/steps"+query).refuses(422, "invalid_request", "/rules", "required")
	}
	s.get("/v1/stats/steps?rules=kren").refuses(404, "unknown_rules", "/rules", "kern")
	s.get("/v1/stats/steps?rules=kern@7").refuses(404, "unknown_rules", "/rules")
	s.get("/v1/stats/steps?rules=a%00b").refuses(422, "invalid_request", "/rules")
	for _, name := range []string{"mineuchi", "road"} {
		s.get("/v1/stats/steps?rules="+name).refuses(422, "invalid_request", "/rules", "give a pacifist set")
	}
	keyed := newServiceWith(t, handlers.Options{PlayKeys: []string{"p"}, AuthorKeys: []string{"a"}})
	keyed.get("/v1/stats/steps?rules=kern", "Authorization", "Bearer p").refuses(403, "forbidden")
	keyed.get("/v1/stats/steps?rules=kern", "Authorization", "Bearer a").ok(`{"steps": []}`)
}
