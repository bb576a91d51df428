package rules_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// FuzzParse holds that a document is either refused in words, or can be stored, fetched, published again and played.
func FuzzParse(f *testing.F) {
	examples, _ := filepath.Glob("../examples/rules/*/*.yaml")
	for _, path := range examples {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte(`{"name": "a", "extends": "toriel", "pacifist": {"condition": {"any": [{"meter": {"name": "m", "from": 1, "to": 0, "drift_per_second": -1}}]}}}`))
	f.Add([]byte("name: a\nmercy: {suppression: {step: 0.1, hours_per_step: 2}, host: {hit_curve: [{melee: 0, chance: 1}]}}"))

	f.Fuzz(func(t *testing.T, document []byte) {
		set, err := rules.Parse(document, nil)
		if err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatalf("the refusal has no words: %v", err)
			}
			return
		}
		stored := encode.JSON(set.Document())
		restored, err := rules.Restore(stored, set.Hash())
		if err != nil {
			t.Fatalf("%s cannot be restored: %v", stored, err)
		}
		wantChanges(t, set, restored)
		wantChanges(t, set, parse(t, string(stored)))

		if core := set.Pacifist(); core != nil {
			_, err = core.Advance(&pacifist.Request{Now: 1e9})
		} else {
			_, err = set.Mercy().Strike(&mercy.StrikeRequest{Attacker: mercy.Attacker{Melee: 100_000}, Target: mercy.Target{Body: "human"}, ElapsedHours: 1e9, Explain: true})
		}
		if err != nil && !fault.Is(err, fault.InvalidRequest) {
			t.Fatalf("playing %s: %v", stored, err)
		}
	})
}
