package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/rules"
)

func parseCampaign(fights string) (*rules.Set, error) {
	return rules.Parse([]byte("name: game\nversion: 1\ncampaign: {fights: ["+fights+"]}"), nil)
}

func TestACampaignIsStoredWithItsDefaults(t *testing.T) {
	short, _ := parseCampaign("{name: kern}, {name: toriel}, {name: fajar, after: []}")
	long, _ := parseCampaign("{name: kern, rules: kern}, {name: toriel, repeat: never}, {name: fajar, after: [], optional: false}")
	if short.Hash() != long.Hash() {
		t.Error("writing the defaults out changed the hash")
	}
	restored, err := rules.Restore(encode.JSON(short.Document()), short.Hash())
	if err != nil || len(restored.Campaign().NewGame().Open()) != 2 {
		t.Errorf("kern and fajar are not both open once it is restored: %v", err)
	}
	if overridden, err := restored.Override([]byte(`{"endings": []}`)); err != nil || len(overridden.Campaign().NewGame().Open()) != 2 {
		t.Errorf("an override took an empty after for one that is left out: %v", err)
	}
	inserted := strings.Replace(string(encode.JSON(short.Document())), `{"name":"toriel"`, `{"name":"capture"},{"name":"toriel"`, 1)
	if set, err := rules.Parse([]byte(inserted), nil); err != nil || !slices.Equal(set.Campaign().Gates[2].After, []int{1}) {
		t.Errorf("toriel does not wait for a fight that is put above her in a fetched copy: %v", err)
	}

	changed, _ := parseCampaign("{name: capture, after: [], optional: true}, {name: kern}, {name: toriel, repeat: until_resolved}, {name: fajar, after: []}")
	changes, _ := rules.Diff(short, changed)
	if len(changes) != 2 || changes[0].Parameter != "fights.toriel.repeat" || changes[1].Parameter != "fights.capture" || changed.Hash() == short.Hash() {
		t.Errorf("changes: %s", encode.JSON(changes))
	}
}

func TestACampaignsFightsMustExist(t *testing.T) {
	for fights, want := range map[string]struct {
		code  fault.Code
		words string
	}{
		"{name: kern}, {name: kren}":           {fault.UnknownRules, `fights.1.rules: unknown built-in rule set "kren"`},
		"{name: kern}, {name: mineuchi}":       {fault.InvalidRules, "is a mercy set; name a pacifist set"},
		"{name: The Gate}":                     {fault.InvalidRules, "fights.0.rules: is required"},
		"{name: The Gate, rules: 'kern@7'}":    {fault.UnknownRules, "kern@7"},
		"{name: kern}]}\npacifist: {foes: [{}": {fault.InvalidRules, "cannot stand beside pacifist"},
	} {
		if _, err := parseCampaign(fights); !fault.Is(err, want.code) || !strings.Contains(err.Error(), want.words) {
			t.Errorf("%s: got %v, want %v", fights, err, want)
		}
	}
}
