package jsonmatch_test

import (
	"fmt"
	"testing"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/jsonmatch"
)

func TestMatch(t *testing.T) {
	const reply = `{"hit_chance":0.6,"preserved":false,"part":"left_leg","cause":"","wounds":[{"part":"jaw","hp":3}],"extra":[]}`
	for expected, want := range map[string]string{
		`{"HitChance": "0.60", "preserved": 0, "part": " Left_Leg"}`: "[]",
		`{"cause": null, "extra": {}, "wounds": [{"hp": 3.0}]}`:      "[]",
		`{"hit_chance": 0.600001}`:                                   "[hit_chance: expected 0.600001, got 0.6]",
		`{"hit_chance": null}`:                                       "[hit_chance: expected null, got 0.6]",
		`{"preserved": ""}`:                                          `[preserved: expected "", got false]`,
		`{"preserved": "perhaps"}`:                                   `[preserved: expected "perhaps", got false]`,
		`{"cause": "pain", "part": "jaw"}`:                           `[cause: expected "pain", got "" part: expected "jaw", got "left_leg"]`,
		`{"wounds": [{"hp": 4}]}`:                                    "[wounds.0.hp: expected 4, got 3]",
		`{"wounds": []}`:                                             `[wounds: expected a list of 0, got one of 1: [{"part":"jaw","hp":3}]]`,
		`{"part": {"id": 1}}`:                                        `[part: expected {"id":1}, got "left_leg"]`,
		`{"prt": "left_leg"}`:                                        `[prt: unknown field of the reply "prt"; did you mean "part"?]`,
		`{"part": "jaw", "part": "left_leg"}`:                        "[names a field twice; give each once]",
	} {
		if got := fmt.Sprint(jsonmatch.Subset(decode.Raw(expected), decode.Raw(reply))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", expected, got, want)
		}
	}
}
