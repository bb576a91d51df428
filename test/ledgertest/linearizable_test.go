package ledgertest

import (
	"testing"

	"github.com/anishathalye/porcupine"
)

func TestLedgerModelRejectsBadHistories(t *testing.T) {
	first := porcupine.Operation{Input: ledgerCall{"kern", "a", false}, Output: ledgerAnswer{"a", true}, Call: 10, Return: 20}
	for name, c := range map[string]struct {
		id     string
		answer ledgerAnswer
		at     int64
		legal  bool
	}{
		"a miss during the write": {"", ledgerAnswer{}, 15, true},
		"a rival that lost":       {"b", ledgerAnswer{"a", false}, 15, true},
		"a miss after the write":  {"", ledgerAnswer{}, 30, false},
		"a hit before the write":  {"", ledgerAnswer{"a", false}, 0, false},
		"an erasure of it":        {"erase", ledgerAnswer{changed: true}, 30, true},
		"an erasure that missed":  {"erase", ledgerAnswer{}, 30, false},
		"an erasure of nothing":   {"erase", ledgerAnswer{changed: true}, 0, false},
		"two winners":             {"b", ledgerAnswer{"b", true}, 15, false},
	} {
		second := porcupine.Operation{ClientId: 1, Input: ledgerCall{"kern", c.id, c.id == "erase"}, Output: c.answer, Call: c.at, Return: c.at + 1}
		same(t, name, porcupine.CheckOperations(ledgerModel, []porcupine.Operation{first, second}), c.legal)
	}
}
