package replay_test

import (
	"testing"

	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestTheCompareCommandKeepsUsersTextFromTheShell(t *testing.T) {
	got := replay.CompareCommand("my kern.yaml", []byte(`{"choice": {"window": 0.5, "delay": null}, "boss": {"name": "it's $(id)"}, "actions": {"a.b": "reset"}}`), "kern@1")
	labtest.Equal(t, "the command", got, `rulesd compare --rules 'my kern.yaml' --set 'actions={"a.b":"reset"}' --set 'boss.name="it'\''s $(id)"' `+
		`--set choice.delay=null --set choice.window=0.5 --against kern@1`)
}
