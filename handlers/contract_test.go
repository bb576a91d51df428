package handlers_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-chi/chi/v5"
	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/api"
	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/internal/contract"
)

type operation struct {
	method, route string
	*openapi3.Operation
}

var loadContract = sync.OnceValues(contract.Load)

func operations(t *testing.T) (all []operation) {
	t.Helper()
	spec, err := loadContract()
	if err != nil {
		t.Fatal(err)
	}
	for route, item := range spec.Paths.Map() {
		for method, described := range item.Operations() {
			all = append(all, operation{method, route, described})
		}
	}
	return all
}

func TestRouterAndContractHaveTheSameRoutes(t *testing.T) {
	var described, routed []string
	for _, op := range operations(t) {
		described = append(described, op.method+" "+op.route)
	}
	_ = chi.Walk(newService(t).handler.(chi.Routes), func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		routed = append(routed, method+" "+route)
		return nil
	})
	slices.Sort(described)
	slices.Sort(routed)
	if diff := cmp.Diff(described, routed); diff != "" {
		t.Errorf("(-contract +router)\n%s", diff)
	}
}

func TestContractSaysWhoMayCall(t *testing.T) {
	// Each key is named after its security scheme.
	s := newServiceWith(t, handlers.Options{PlayKeys: []string{"playKey"}, AuthorKeys: []string{"authorKey"}})
	for _, op := range operations(t) {
		path := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(op.route, "x")
		for _, key := range []string{"", "playKey", "authorKey"} {
			want := len(*op.Security) == 0 || slices.ContainsFunc(*op.Security, func(way openapi3.SecurityRequirement) bool { return way[key] != nil })
			status := s.call(op.method, path, "", "Authorization", "Bearer "+key).status
			if admitted := status != http.StatusUnauthorized && status != http.StatusForbidden; admitted != want {
				t.Errorf("%s with key %q gets %d, but in the contract its entry is %t", op.OperationID, key, status, want)
			}
		}
	}
}

// These replies are too long for examples, and hold names that Go has as plain strings.
func TestLongRepliesKeepToTheContract(t *testing.T) {
	s := newService(t)
	s.post(strikePath, object(`"attacker": {"melee": 10, "weapon": "branding_iron"}, "target": {"body": "human"}, "explain": true`, sureHit)).
		ok(`{"warnings": [{"code": "extra_damage"}]}`)
	s.post("/v1/pacifist/check", `{"rules": "kern", "overrides": {"pattern": null, "actions": {"dodge": "reset"}}}`).ok(`{"ok": true}`)
	for _, name := range []string{"mineuchi", "kern", "baby-plum", "toriel", "fajar", "capture"} {
		s.get("/v1/rules/" + name + "/current").ok(object(`"name": "` + name + `"`))
	}
}

func TestContractIsPublished(t *testing.T) {
	s := newService(t)
	if s.get("/openapi.yaml").has("Content-Type", "application/yaml").body != api.OpenAPI() {
		t.Error("/openapi.yaml is not the file as it is written")
	}
	s.get("/openapi.json").ok(`{"openapi": "3.0.3", "paths": {"/v1/mercy/strike": {"post": {"operationId": "strike"}}}}`)
	s.get("/rules.schema.json").ok(`{"$schema": "http://json-schema.org/draft-07/schema#", "required": ["name"]}`)
}

func TestCheckingWarnsOfAnUncleanRequestAndAltersNothing(t *testing.T) {
	const body = `{"seed": "a", "attacker": {"melee": "10"}, "target": {"body": "human"}}`
	s := newService(t).tolerant()
	s.post(strikePath, `{"attacker": {"melee": 101}, "target": {"body": "human"}}`).refuses(http.StatusUnprocessableEntity, "invalid_request")
	if log := s.log.String(); strings.Contains(log, "departs") {
		t.Errorf("a refusal is no departure, but the log has:\n%s", log)
	}

	checked := s.post(strikePath, body).ok(`{"seed": "a"}`)
	warning := regexp.MustCompile(`"level":"warn".*"departure":"/attacker/melee: .*request departs from the contract`)
	if log := s.log.String(); !warning.MatchString(log) {
		t.Errorf("the log has no warning:\n%s", log)
	}
	if unchecked := s.bare(handlers.Options{}).post(strikePath, body); checked.body != unchecked.body {
		t.Errorf("checked, the reply is\n%s\nand unchecked\n%s", checked.body, unchecked.body)
	}
}

func TestCheckingWorksBelowAPrefix(t *testing.T) {
	s := newService(t)
	game := chi.NewRouter()
	game.Mount("/referee", s.handler)
	s.handler = game
	s.get("/referee/v1/rules/kern/1").ok(`{"name": "kern"}`)
	s.get("/referee/v1/nothing").refuses(http.StatusNotFound, "unknown_route")
}
