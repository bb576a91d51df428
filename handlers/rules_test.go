package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/rules"
)

// capped is the fields of a document that changes the cap.
func capped(hp int) string {
	return fmt.Sprintf(`"extends": "mineuchi@1.1.0", "mercy": {"kinds": {"human": {"damage_cap": %d}}}`, hp)
}

// publish sends a version of "gentle". An empty version is left out.
func (s *service) publish(version, fields string, query ...string) *answer {
	if version != "" {
		fields += `, "version": "` + version + `"`
	}
	return s.post("/v1/rules?"+strings.Join(query, "&"), object(`"name": "gentle"`, fields))
}

func (s *service) promote(name, version string) *answer {
	return s.call(http.MethodPut, "/v1/rules/"+name+"/current", `{"version": "`+version+`"}`)
}

func (s *service) strikeUnder(ref string) *answer {
	return s.post(strikePath, object(duel, sureHit, `"rules": "`+ref+`"`))
}

func TestPublishPromoteAndRollBack(t *testing.T) {
	s := newService(t)
	hash := s.publish("1", capped(3)).is(http.StatusCreated, `{"rules": "gentle@1", "current": true, "created": true}`).at("hash")
	s.publish("1", capped(3)).ok(`{"created": false, "notes": [], "hash": ` + hash + `}`)
	s.publish("1", capped(3)+`, "description": "Softer."`).ok(`{"created": false}`).at("notes.0")
	s.publish("1", capped(4), "current=true").refuses(409, "version_exists", "gentle@1")
	s.publish("2", capped(2)).is(http.StatusCreated, `{"current": false}`)
	s.strikeUnder("gentle").ok(`{"rules": "gentle@1", "damage": 3}`)

	s.promote("gentle", "2").ok(`{"rules": "gentle@2", "current": true}`)
	s.strikeUnder("gentle").ok(`{"rules": "gentle@2", "damage": 2}`)
	s.get("/v1/rules/gentle").ok(`{"system": "mercy", "current": "2", "builtin": false,
		"versions": [{"version": "1", "current": false, "hash": ` + hash + `}, {"version": "2", "current": true}]}`)
	s.promote("gentle", "1").ok(`{}`)
	s.strikeUnder("gentle").ok(`{"rules": "gentle@1", "damage": 3}`)

	s.promote("gentle", "3").refuses(404, "unknown_rules", "/version")
	s.promote("other", "1").refuses(404, "unknown_rules")
	s.get("/v1/rules/gentel").refuses(404, "unknown_rules", `mean \"gentle\"`)
	s.post("/v1/rules", `{"name": "gentle", "extends": "kern"}`).refuses(422, "invalid_rules", "/name")
	if !strings.Contains(s.get("/v1/rules").body, `{"name":"gentle","system":"mercy","current":"1","builtin":false}`) {
		t.Error("the list of names lacks gentle")
	}
}

func TestAVersionLeftOutIsTheNextWholeNumber(t *testing.T) {
	s := newService(t)
	s.publish("", capped(3)).is(http.StatusCreated, `{"rules": "gentle@1"}`)
	s.publish("", capped(3)).ok(`{"rules": "gentle@1"}`)
	s.publish("9.10", capped(2)).is(http.StatusCreated, `{}`)
	s.publish("beta", capped(1)).is(http.StatusCreated, `{}`)
	s.publish("", capped(3)).is(http.StatusCreated, `{"rules": "gentle@10"}`)

	for i, a := range together(8, func(i int) *answer { return s.publish("", capped(20+i)) }) {
		version := strings.TrimPrefix(a.is(http.StatusCreated, `{}`).text("rules"), "gentle@")
		s.get("/v1/rules/gentle/" + version).ok(fmt.Sprintf(`{"mercy": {"kinds": {"human": {"damage_cap": %d}}}}`, 20+i))
	}
}

func TestAFetchedVersionCanBePublished(t *testing.T) {
	s := newService(t)
	for _, ref := range rules.BuiltinRefs() {
		set, _ := rules.Builtin(ref)
		path := "/v1/rules/" + set.Name() + "/" + set.Version()
		asJSON := s.get(path).has("Rules-Hash", set.Hash()).body
		asYAML := s.get(path, "Accept", "application/yaml").has("Content-Type", "application/yaml").body
		same := `{"hash": "` + set.Hash() + `"}`
		s.post("/v1/rules", strings.Replace(asJSON, `"name":"`, `"name":"json-`, 1)).is(http.StatusCreated, same)
		s.post("/v1/rules", strings.Replace(asYAML, "name: ", "name: yaml-", 1), "Content-Type", "application/yaml").is(http.StatusCreated, same)
	}
	s.get("/v1/rules/mineuchi/current").ok(`{"version": "1.1.0"}`)
	s.tolerant().get("/v1/rules/mineuchi@1.0.0/current").refuses(422, "invalid_request", "use mineuchi")
}

func TestBuiltInNamesAreReserved(t *testing.T) {
	s := newService(t)
	s.post("/v1/rules", object(`"name": "mineuchi", "version": "9"`, capped(3))).refuses(409, "name_reserved")
	s.promote("mineuchi", "1.0.0").refuses(409, "name_reserved")
	s.get("/v1/rules/mineuchi").ok(`{"builtin": true, "current": "1.1.0", "versions": [{"version": "1.0.0"}, {"version": "1.0.2"}, {"version": "1.1.0"}]}`)
}

func TestANameStoredBeforeItsBuiltInStaysTheUsers(t *testing.T) {
	store := newService(t).store
	set, err := rules.Parse([]byte(object(`"name": "kern", "version": "1"`, capped(3))), nil)
	if err == nil {
		_, _, err = store.AddVersion(t.Context(), stored.Version{Name: "kern", Version: "1", System: "mercy", Hash: set.Hash(), Document: encode.JSON(set.Document())}, true)
	}
	if err != nil {
		t.Fatal(err)
	}
	s := serviceOn(t, store, handlers.Options{})
	s.strikeUnder("kern").ok(`{"damage": 3}`)
	s.post("/v1/rules", object(`"name": "kern"`, capped(2))).is(http.StatusCreated, `{"rules": "kern@2"}`)
	s.post("/v1/rules", `{"name": "child", "extends": "kern@1"}`).
		is(http.StatusCreated, `{"notes": ["it extends this database's own kern@1, and not the built-in set of that name"]}`)
}

func TestAnotherReplicaSeesAPromotion(t *testing.T) {
	s := newService(t)
	other := serviceOn(t, s.store, handlers.Options{})
	other.strikeUnder("gentle").refuses(404, "unknown_rules")
	s.publish("1", capped(3))
	other.strikeUnder("gentle").ok(`{"damage": 3}`)
	s.publish("2", capped(2), "current=true")
	time.Sleep(50 * time.Millisecond) // longer than a replica remembers a current version
	other.strikeUnder("gentle").ok(`{"damage": 2}`)
}

func TestADocumentsTestsGuardIt(t *testing.T) {
	s := newService(t)
	tested := func(request, expect string) string {
		return capped(3) + ",\n" + `"tests": [{"name": "the cap", "request": ` + request + `, "expect": ` + expect + `}]`
	}
	blow := object(duel, sureHit, `"id": "a"`)
	s.publish("1", tested(blow, `{"damage": 4}`)).refuses(422, "tests_failed", "the cap", "expected 4, got 3").
		is(422, `{"errors": [{"pointer": "/tests/0/expect/damage", "line": 2}]}`)
	s.publish("1", tested(blow, `{"damage": 4}`), "dry_run=true").refuses(422, "tests_failed")
	s.publish("1", tested(blow, `{"damge": 3}`)).refuses(422, "tests_failed", `mean \"damage\"`)
	s.publish("1", tested(blow, `{}`)).refuses(422, "invalid_rules", "/tests/0/expect")
	s.publish("1", tested(`{"target": {"body": "human"}}`, `{"damage": 3}`)).refuses(422, "tests_failed", "/tests/0/request/attacker")
	s.publish("1", tested(object(duel, sureHit, `"rules": "mineuchi"`), `{"damage": 5}`)).refuses(422, "tests_failed", "its own document")
	s.publish("1", tested(blow, `{"damage": 4}`), "skip_tests=true").refuses(422, "invalid_request", "dry_run")
	s.publish("1", tested(blow, `{"damage": 4}`), "dry_run=true", "skip_tests=true").ok(`{"tests_passed": 0}`)
	s.strikeUnder("gentle").refuses(404, "unknown_rules")

	s.publish("1", tested(blow, `{"damage": 3, "rules": "gentle@1"}`)).is(http.StatusCreated, `{"tests_passed": 1}`)
	s.get("/v1/resolutions").ok(`{"resolutions": []}`)
	s.publish("2", `"extends": "gentle@1", "mercy": {"kinds": {"human": {"damage_cap": 1}}}`).is(http.StatusCreated, `{"tests_passed": 0}`)
}

func TestADryRunShowsWhatWouldChange(t *testing.T) {
	s := newService(t).tolerant()
	const change = `"changes": [{"parameter": "kinds.human.damage_cap", "from": %d, "to": 2}]`
	s.publish("", capped(2), "dry_run").ok(`{"rules": "gentle@1", "created": false, "document": {"mercy": {"force_blunt": true}},
		"diff": {"from": "mineuchi@1.1.0", ` + fmt.Sprintf(change, 5) + `}}`)
	s.publish("1", capped(3)).is(http.StatusCreated, `{}`)
	s.publish("", capped(2), "dry_run=true").ok(`{"rules": "gentle@2", "current": false, "notes": [], "diff": {"from": "gentle@1", ` + fmt.Sprintf(change, 3) + `}}`)
	s.publish("", capped(2), "dry_run=true", "against=mineuchi").ok(`{"diff": {` + fmt.Sprintf(change, 5) + `}}`)
	if note := s.publish("1", capped(2), "dry_run=true").ok(`{}`).at("notes.0"); !strings.Contains(note, "would be refused") {
		t.Errorf("the note is %s", note)
	}
	s.publish("2", capped(2), "dryrn=true").refuses(422, "invalid_request", `mean \"dry_run\"`)
	s.get("/v1/rules/gentle").ok(`{"versions": [{"version": "1"}]}`)
}

func TestDiffGivesOldBesideNew(t *testing.T) {
	s := newService(t)
	s.get("/v1/diff?from=mineuchi@1.0.2&to=mineuchi").
		ok(`{"from": "mineuchi@1.0.2", "to": "mineuchi@1.1.0", "changes": [{"parameter": "accuracy.ignores_aim", "from": false, "to": true}]}`)
	s.get("/v1/diff?from=kern&to=kern@1").ok(`{"changes": []}`)
	s.get("/v1/diff?from=kern&to=mineuchi").refuses(422, "invalid_request", "one system")
	s.get("/v1/diff?from=kern@2&to=kern").refuses(404, "unknown_rules", "/from")
	s.get("/v1/diff?from=kern").refuses(422, "invalid_request", "/to")
}

func TestKeysWithNothingAfterThemChangeNothingAndAreNoted(t *testing.T) {
	s := newService(t).tolerant()
	kern := s.get("/v1/rules/kern/1").header.Get("Rules-Hash")
	const document = "name: a\nextends: kern@1\npacifist:\n  choice:\n    # window: 3\n  condition:\n    restraint:\n  actions:\n    swing:\n"
	published := s.post("/v1/rules", document).is(201, `{"hash": "`+kern+`"}`)
	for i, place := range []string{"line 4: pacifist.choice:", "line 7: pacifist.condition.restraint:", "line 9: pacifist.actions.swing:"} {
		if note := published.text(fmt.Sprint("notes.", i)); !strings.HasPrefix(note, place) {
			t.Errorf("note %d is %q, want one about %s", i, note, place)
		}
	}
	s.post("/v1/rules?dry_run=true", document+"    “bow”: reset\n  chioce:\n").is(422, `{"errors": [{"line": 10}, {"line": 11}]}`)
	s.post("/v1/rules?dry_run=true", "name: a\nextends: kern\ndescription: “a”\npacifist: {choice: ~, captions: {spared: “Go.”}}").
		ok(`{"notes": [], "document": {"pacifist": {"choice": {"window": 0}, "captions": {"spared": "“Go.”"}}}}`)
}

func TestAModOf200RacesPublishes(t *testing.T) {
	var mod strings.Builder
	mod.WriteString("name: zoo\nextends: mineuchi\nmercy:\n  bodies:\n")
	for race := range 200 {
		fmt.Fprintf(&mod, "    race_%d:\n      kind: animal\n      parts:\n      - {id: body, max_hp: 40}\n", race)
		for part := range 63 {
			fmt.Fprintf(&mod, "      - {id: p%d, parent: body, max_hp: 9, weight: 0.1, vital: no, inside: no}\n", part)
		}
	}
	s := newService(t).bare(handlers.Options{})
	s.post("/v1/rules", mod.String()).is(201, `{"rules": "zoo@1"}`)
	s.post(strikePath, `{"rules": "zoo", "attacker": {"melee": 10}, "target": {"body": "race_199"}}`).ok(`{"target": {"kind": "animal"}}`)
}
