package rules_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// wolfWith is a section in YAML.
func wolfWith(fields string) string { return strings.Replace(wolfRules, "{", "{"+fields+", ", 1) }

func adding(formula string) string {
	return "name: wolf\npacifist: " + wolfWith("variables: {x: {}}, triggers: [{by: pat, add: {x: "+formula+"}}]")
}

func TestAFormulaMayBeWrittenAsANumber(t *testing.T) {
	for written, want := range map[string]formula.Text{"0": "0", "-2.5": "-2.5", "1000000000000": "1000000000000", `"7"`: "7", "x * 2": "x * 2", "-x": "-x"} {
		if got := parse(t, adding(written)).Document().Pacifist.Triggers[0].Add["x"]; got != want {
			t.Errorf("%s is read as %q, want %q", written, got, want)
		}
	}

	stored := string(encode.JSON(parse(t, adding("2.5")).Document()))
	asNumber := strings.Replace(stored, `"x":"2.5"`, `"x":2.5`, 1)
	if asNumber == stored || parse(t, asNumber).Hash() != parse(t, stored).Hash() {
		t.Errorf("a number in JSON has another hash than its text: %s", asNumber)
	}
}

func TestWhatIsNoFormula(t *testing.T) {
	for written, want := range map[string]string{
		"true": "a number or a formula", "[1]": "a number or a formula", "{a: 1}": "a number or a formula", ".inf": "inf",
		"min(x, 1)": "quote that text", "0,5": "decimal point", "0x10": "no plain number",
	} {
		if _, err := rules.Parse([]byte(adding(written)), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", written, err, want)
		}
	}
}

// effects has the sources that a set's damage lists.
type effects = map[string]pacifist.Effect

// wantDamage also holds that the set can be fetched and published again, and stored.
func wantDamage(t *testing.T, set *rules.Set, section func(*pacifist.Rules) *pacifist.Rules, want effects) {
	t.Helper()
	stored := encode.JSON(set.Document())
	restored, err := rules.Restore(stored, set.Hash())
	if err != nil {
		t.Fatal(err)
	}
	again := parse(t, string(stored))
	for _, each := range []*rules.Set{set, restored, again} {
		got := section(each.Document().Pacifist).Damage
		if diff := cmp.Diff(want, got); diff != "" && len(want)+len(got) > 0 {
			t.Errorf("the damage (-want +got):\n%s", diff)
		}
	}
	if again.Hash() != set.Hash() {
		t.Errorf("publishing it again changes its hash: %s", stored)
	}
}

func itself(section *pacifist.Rules) *pacifist.Rules { return section }

func builtinDamageAnd(more effects) effects {
	all := pacifist.BuiltinDamage()
	maps.Copy(all, more)
	return all
}

func TestDefaultDamage(t *testing.T) {
	const (
		without = "damage: {attack: close, dart: reset}"
		with    = "default_damage: neutral, " + without
	)
	for _, c := range []struct {
		name, base, patch string
		want              effects
	}{
		{"only what is listed", with, "", effects{"attack": "close", "dart": "reset"}},
		{"or nothing", "default_damage: close", "", nil},
		{"a source that is listed with its usual effect stays", "default_damage: neutral, damage: {dot: reset}", "", effects{"dot": "reset"}},
		{"a patch adds to the list", with, `"damage": {"dot": "close"}`, effects{"attack": "close", "dart": "reset", "dot": "close"}},
		{"or changes the default alone", with, `"default_damage": "reset"`, effects{"attack": "close", "dart": "reset"}},
		{"null gives a source back to the default", with, `"damage": {"attack": null}`, effects{"dart": "reset"}},
		{"or all of them", with, `"damage": null`, nil},
		{"a new default takes the base's built-in sources", without, `"default_damage": "neutral", "damage": {"dot": "close"}`, effects{"dart": "reset", "dot": "close"}},
		{"however it spelt them", "damage: {Attack: close}", `"default_damage": "neutral"`, nil},
		{"without it they come back", with, `"default_damage": null`, builtinDamageAnd(effects{"attack": "close", "dart": "reset"})},
	} {
		t.Run(c.name, func(t *testing.T) {
			base := parse(t, "name: wolf\nversion: 1\npacifist: "+wolfWith(c.base))
			before := string(encode.JSON(base.Document()))
			extended, err := rules.Parse([]byte("name: cub\nversion: 1\nextends: wolf\npacifist: {"+c.patch+"}"), func(string) (*rules.Set, error) { return base, nil })
			if err != nil {
				t.Fatal(err)
			}
			wantDamage(t, extended, itself, c.want)
			overridden, err := base.Override([]byte("{" + c.patch + "}"))
			if err != nil {
				t.Fatal(err)
			}
			wantChanges(t, extended, overridden)
			if after := string(encode.JSON(base.Document())); after != before {
				t.Errorf("the base has changed to %s", after)
			}
		})
	}
}

func TestDefaultDamageBelongsToAFoe(t *testing.T) {
	foes := "foes: [{name: a, pacifist: " + wolfWith("default_damage: neutral, damage: {dot: close}") + "}, {name: b, pacifist: " + wolfRules + "}]"
	set := parse(t, string(groupOf(foes)))
	for i, want := range []effects{{"dot": "close"}, pacifist.BuiltinDamage()} {
		wantDamage(t, set, func(group *pacifist.Rules) *pacifist.Rules { return group.Foes[i].Pacifist }, want)
	}

	for field, value := range map[string]string{"default_damage": "neutral", "variables": "{x: {}}", "triggers": "[{by: pat, say: hello}]"} {
		_, err := rules.Parse(groupOf(foes+", "+field+": "+value), nil)
		if fields := fault.From(err).Fields; len(fields) != 1 || fields[0].Pointer != "/pacifist/"+field {
			t.Errorf("%s at the top of a group gives %v", field, err)
		}
	}
}
