package referee_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

func TestNewRefusesANilLedgerAtOnce(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "ledger.Memory") {
			t.Errorf("got the panic %q", message)
		}
	}()
	referee.New(referee.Sets(), nil)
}

func TestBlankOverridesAreNone(t *testing.T) {
	for _, blank := range []string{"", "\n", " {} ", "null", "{\u00a0}"} {
		ref := referee.New(referee.Sets(), new(ledger.Memory))
		ending, blow := parse[referee.AdvanceRequest](t, spare), parse[referee.StrikeRequest](t, raider+"id: a")
		ending.Overrides, blow.Overrides = []byte(blank), []byte(blank)
		equal(t, "the ending", ask(t, ref.Advance, ending).Record, referee.RecordWritten)
		equal(t, "a strike and its retry", []bool{ask(t, ref.Strike, blow).Replayed, ask(t, ref.Strike, blow).Replayed}, []bool{false, true})
	}
}

func TestSetsNeedVersionsOfTheirOwn(t *testing.T) {
	const warden = "name: warden; extends: kern; "
	for want, sets := range map[string][]*rules.Set{
		"warden has no version":             {document(t, warden)},
		"two rule sets are called warden@1": {document(t, warden+"version: 1"), document(t, warden+"version: 1; pacifist: {boss: {health: 5}}")},
	} {
		if _, err := referee.Sets(sets...).Find(t.Context(), "warden"); !fault.Is(err, fault.InvalidRules) || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestAnOverriddenSetIsNeverRecorded(t *testing.T) {
	plum, _ := rules.Builtin("baby-plum")
	draft, err := plum.Override([]byte(`{"boss": {"health": 7}}`))
	if err != nil {
		t.Fatal(err)
	}
	reply := advance(t, referee.New(referee.Sets(draft), new(ledger.Memory)), kill)
	equal(t, "the ending", []any{reply.State.Draft, reply.Record}, []any{true, referee.RecordNone})
}
