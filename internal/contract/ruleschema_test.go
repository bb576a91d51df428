package contract

import (
	"errors"
	"fmt"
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
		glob(t, "../../rules/builtin/*.yaml"), glob(t, "../../examples/rules/*/*.yaml"), glob(t, "../../cmd/rulesd/cli/starters/*.yaml"),
		glob(t, "../../examples/recipes/*.yaml"), glob(t, "../../examples/web-game/rules/*.yaml"),
	) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(fromYAML(t, text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, ref := range rules.BuiltinRefs() {
		set, _ := rules.Builtin(ref)
		if err := schema.Validate(plain(t, set.Document())); err != nil {
			t.Errorf("%s, as fetched: %v", set, err)
		}
	}
}

// checkAgreement holds the schema and the parser to one verdict, and the schema to what is fetched of a valid document.
func checkAgreement(t *testing.T, documents map[string]bool) {
	t.Helper()
	schema := compileRuleSchema(t)
	for document, valid := range documents {
		if err := schema.Validate(fromYAML(t, []byte(document))); (err == nil) != valid {
			t.Errorf("the schema gives %v, want valid to be %t, for\n%s", err, valid, document)
		}
		set, err := rules.Parse([]byte(document), nil)
		if (err == nil) != valid {
			t.Errorf("the parser gives %v, want valid to be %t, for\n%s", err, valid, document)
		}
		if err != nil {
			continue
		}
		fetched := plain(t, set.Document()).(map[string]any)
		fetched["version"] = "1"
		if err := errors.Join(schema.Validate(fetched), load(t).Components.Schemas["RuleDocument"].Value.VisitJSON(fetched)); err != nil {
			t.Errorf("once fetched, %v, for\n%s", brief(err), document)
		}
	}
}

func TestRuleSchemaAgreesWithTheParser(t *testing.T) {
	const mercy, pacifist = "name: mine\nextends: mineuchi\n", "name: mine\nextends: kern\n"
	checkAgreement(t, map[string]bool{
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
	})
}

func TestRuleSchemaAgreesOnChecksEndingsAndGroups(t *testing.T) {
	const (
		kern, own = "name: mine\nextends: kern\npacifist: ", "name: mine\npacifist: "
		boss      = "boss: {name: Moth, health: 5}, "
		flees     = "endings: [{name: fled, by: flee, result: escaped}], outcomes: {defeated: {}}"
		outcomes  = "outcomes: {spared: {}, defeated: {}}"
	)
	checkAgreement(t, map[string]bool{
		kern + "{lock_when: {not: {any: [{flag: calm}, {alone: false}]}}, requires: {when: {phase: 2}}}":                        true,
		kern + "{lock_when: null, requires: {when: null}, labels: null, endings: null}":                                         true,
		kern + "{condition: {all: [{holds: {health: {at_most: 0.25}}}, {count: {action: bow, times: 1, when: {flag: calm}}}]}}": true,
		kern + "{endings: [{name: kind, by: spare}, {name: out, by: kill, when: {source: dot}, result: spared}]}":               true,
		kern + "{endings: [{name: caught, by: throw, result: spared, chance: {full_health: 0, no_health: 1}}]}":                 true,
		kern + "{nonlethal: [dot], retry: {clear_flags: [calm]}, pattern: {from: tracking}, labels: {dot: poison}}":             true,
		kern + "{condition: null, " + flees + "}":                                                                               true,
		own + "{" + boss + flees + "}":                                                                 true,
		own + "{" + boss + "condition: {}, " + flees + "}":                                             true,
		own + "{foes: [{name: left, rules: kern@1}, {name: right, pacifist: {" + boss + flees + "}}]}": true,

		kern + "{lock_when: {}}":                                                                 false,
		kern + "{lock_when: {flag: calm, phase: 2}}":                                             false,
		kern + "{lock_when: {all: []}}":                                                          false,
		kern + "{lock_when: {not: {health: {}}}}":                                                false,
		kern + "{requires: {when: {health: {at_most: 25}}}}":                                     false,
		kern + "{condition: {all: [{}]}}":                                                        false,
		kern + "{endings: [{name: fled, by: flee}]}":                                             false,
		kern + "{endings: [{name: fled, by: flee, result: mixed}]}":                              false,
		kern + "{endings: [{name: fled, by: flee, result: escaped, chance: {no_health: 1}}]}":    false,
		kern + "{boss: {health: 0}}":                                                             false,
		kern + "{boss: {name: ''}}":                                                              false,
		own + "{" + boss + "condition: {}, " + outcomes + "}":                                    false,
		own + "{foes: [{name: left}]}":                                                           false,
		own + "{foes: [{rules: kern}]}":                                                          false,
		own + "{foes: [{name: left, pacifist: {" + boss + "condition: {}, " + outcomes + "}}]}":  false,
		own + "{foes: [{name: left, pacifist: {" + boss + flees + ", choise: {}}}]}":             false,
		own + "{foes: [{name: left, pacifist: {boss: {name: Moth, health: 0}, " + flees + "}}]}": false,
		own + "{foes: [{name: left, pacifist: {foes: [{name: inner, rules: kern}]}}]}":           false,
	})
}

func TestRuleSchemaAgreesOnVariablesTriggersAndTurns(t *testing.T) {
	const (
		kern   = "name: mine\nextends: kern\npacifist: "
		moody  = kern + "{variables: {mood: {}}, "
		caught = moody + "endings: [{name: caught, by: throw, result: lost, hidden: true, chance: "
	)
	checkAgreement(t, map[string]bool{
		moody + "triggers: [{by: bow, add: {mood: -1.5}}, {by: dot, set: {mood: amount * 2}}]}":           true,
		moody + "triggers: [{when: {value: {of: 3, at_least: 1}}, pick: [{}, {weight: 2, say: hello}]}]}": true,
		moody + "default_damage: neutral, lock_when: {value: {of: mood, at_most: -1}}}":                   true,
		kern + "{variables: null, triggers: null, clock: null}":                                           true,
		caught + "{formula: 0.5}}]}":       true,
		caught + "{formula: mood / 10}}]}": true,
		"name: mine\npacifist: {clock: turns, boss: {name: Moth, health: 5}, condition: {restraint: {turns: 2}}, outcomes: {spared: {}, defeated: {}}}": true,

		kern + "{clock: rounds}":                               false,
		kern + "{variables: {mood: {begin: 1}}}":               false,
		moody + "triggers: [{say: hello}]}":                    false,
		moody + "triggers: [{by: bow, add: {mood: [1]}}]}":     false,
		moody + "triggers: [{by: bow, pick: [{weight: -1}]}]}": false,
		moody + "lock_when: {value: {of: mood}}}":              false,
		caught + "{formula: mood, no_health: 1}}]}":            false,
		caught + "{on_fail: reset}}]}":                         false,
	})
}

func TestRuleSchemaAgreesOnCampaigns(t *testing.T) {
	const (
		own  = "name: mine\ncampaign: "
		kern = own + "{fights: [{name: kern}], "
	)
	checkAgreement(t, map[string]bool{
		own + "{fights: [{name: Kern}, {name: The gate, rules: kern@1, after: [], repeat: always}]}":     true,
		own + "{fights: [{name: kern, optional: true, when: {not: {any: [{story: {flag: met}}]}}}]}":     true,
		kern + `endings: [{name: calm, caption: Calm., when: {value: {of: 'story("a")', at_most: 2}}}]}`: true,

		own + "{fights: []}":                                          false,
		own + "{fights: [{rules: kern}]}":                             false,
		own + "{fights: [{name: kern, repeat: twice}]}":               false,
		own + "{fights: [{name: kern, afterr: []}]}":                  false,
		kern + "endings: [{caption: Calm.}]}":                         false,
		kern + "endings: [{name: calm, when: {}}]}":                   false,
		kern + "endings: [{name: calm, when: {all: [{flag: met}]}}]}": false,
	})
}

// No keyword of the contract can count checks that are inside others, so it gives these limits in words.
func TestACampaignHoldsAsManyChecksAsStated(t *testing.T) {
	ending := func(name, checks int) string {
		return fmt.Sprintf("{name: e%d, when: {all: [%s]}},", name, strings.Repeat("{story: {flag: met}},", checks-1))
	}
	var full string
	for name := range 10 {
		full += ending(name, 1000)
	}
	for endings, want := range map[string]string{full: "", ending(0, 1001): "at most 1000", full + "{name: last, when: {story: {flag: met}}}": "at most 10000"} {
		_, err := rules.Parse([]byte("name: mine\ncampaign: {fights: [{name: kern}], endings: ["+endings+"]}"), nil)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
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
		"request: {events: [{type: spare}]}, expect: {signals: [{type: status}]}":  true,
		"request: {}, expect: {state: {clock: turns}}":                             true,
		"request: {endings: [{encounter: a, result: lost}]}, expect: {over: true}": true,
		"request: {endings: [{encounter: a, result: lost}]}, expect: {ovre: true}": false,
		"request: {}, expect: {state: {clock: turn}}":                              false,
		"request: {events: [{type: spar}]}, expect: {signals: [{type: status}]}":   false,
		"request: {events: [{type: spare}]}, expect: {signals: [{typ: status}]}":   false,
	} {
		document := "name: mine\nextends: kern\ntests: [{name: one, " + test + "}]"
		if err := schema.Validate(fromYAML(t, []byte(document))); (err == nil) != valid {
			t.Errorf("%s: got %v, want valid to be %t", test, err, valid)
		}
	}
}
