package fixed_test

import (
	"encoding/json"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
)

func TestAClockIsANumberOrTheWord(t *testing.T) {
	for text, want := range map[string]fixed.Clock{"0": 0, "2.05": 2050, `"turns"`: fixed.InTurns} {
		var got fixed.Clock
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("%s reads as %d (%v), want %d", text, got, err, want)
		}
		if written, err := json.Marshal(want); err != nil || string(written) != text {
			t.Errorf("%d is written as %s (%v), want %s", want, written, err, text)
		}
	}
	if err := json.Unmarshal([]byte(`"seconds"`), new(fixed.Clock)); err == nil {
		t.Error("another word is accepted")
	}
}
