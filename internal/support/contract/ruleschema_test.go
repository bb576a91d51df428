package contract

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/rulesd/rulesd/rules"
)

// compileRuleSchema also holds the schema against draft 7's own.
func compileRuleSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("rules.schema.json", fromYAML(t, documents(t).RuleSchema)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("rules.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestRuleSchemaAcceptsEveryDocumentOfTheProject(t *testing.T) {
	schema := compileRuleSchema(t)
	for _, name := range slices.Concat(
		glob(t, "../../../rules/builtin/*.yaml"), glob(t, "../../../examples/rules/*/*.yaml"), glob(t, "../../../internal/cli/starters/*.yaml"),
	) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(fromYAML(t, text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, set := range rules.Builtins() {
		if err := schema.Validate(plain(t, set.Document())); err != nil {
			t.Errorf("%s, as fetched: %v", set, err)
		}
	}
}

func TestRuleSchemaAgreesWithTheParser(t *testing.T) {
	const mercy, pacifist = "name: mine\nextends: mineuchi\n", "name: mine\nextends: kern\n"
	schema := compileRuleSchema(t)
	for document, valid := range map[string]bool{
		mercy + "$schema: rules.schema.json\nversion: 1.10\ndescription: Mine.\ntests: []": true,
		mercy + "mercy: {kinds: {human: {damage_cap: null}}, weapons: {club: null}}":       true,
		mercy + "mercy: {accuracy: {mode: null}, host: null}":                              true,
		mercy + "mercy: {bodies: {orb: {kind: animal, parts: [{id: core, max_hp: 5}]}}}":   true,
		pacifist + "pacifist: {actions: {swing: null}, milestones: null}":                  true,
		pacifist + "pacifist: {condition: {any: [{count: {action: bow, times: 2}}]}}":      true,

		"extends: kern":                                                                  false,
		"name: My Rules\nextends: kern":                                                  false,
		mercy + "mercey: {}":                                                             false,
		mercy + "mercy: {kinds: {human: {damage_capp: 3}}}":                              false,
		mercy + "mercy: {accuracy: {penalty: 40}}":                                       false,
		mercy + "mercy: {accuracy: {mode: divide}}":                                      false,
		mercy + "mercy: {bodies: {orb: {kind: animal, parts: [{id: core}]}}}":            false,
		mercy + "mercy: {weapons: {club: {tools: [null]}}}":                              false,
		pacifist + "pacifist: {actions: {swing: rest}}":                                  false,
		pacifist + "pacifist: {condition: {all: [{restraint: {second: 2}}]}}":            false,
		pacifist + "pacifist: {condition: {count: {action: bow}}}":                       false,
		pacifist + "pacifist: {condition: {restraint: {}, protect: {actor: the child}}}": false,
	} {
		if err := schema.Validate(fromYAML(t, []byte(document))); (err == nil) != valid {
			t.Errorf("the schema gives %v, want valid to be %t, for\n%s", err, valid, document)
		}
		if _, err := rules.Parse([]byte(document), nil); (err == nil) != valid {
			t.Errorf("the parser gives %v, want valid to be %t, for\n%s", err, valid, document)
		}
	}
}

func TestRuleSchemaGivesEditorsPlainKeywords(t *testing.T) {
	const want = `"weight":{"default":1,"description":"Its share of ordinary blows, against the other parts' weights.","maximum":1000000000,"minimum":0,"type":"number"}`
	if !strings.Contains(string(documents(t).RuleSchema), want) {
		t.Errorf("the schema lacks %s", want)
	}
}

func TestRuleSchemaFindsATypoInATest(t *testing.T) {
	schema := compileRuleSchema(t)
	for test, valid := range map[string]bool{
		"request: {events: [{type: spare}]}, expect: {signals: [{type: status}]}": true,
		"request: {events: [{type: spar}]}, expect: {signals: [{type: status}]}":  false,
		"request: {events: [{type: spare}]}, expect: {signals: [{typ: status}]}":  false,
	} {
		document := "name: mine\nextends: kern\ntests: [{name: one, " + test + "}]"
		if err := schema.Validate(fromYAML(t, []byte(document))); (err == nil) != valid {
			t.Errorf("%s: got %v, want valid to be %t", test, err, valid)
		}
	}
}
