package ledger_test

import (
	"testing"

	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/ledgertest"
)

func TestMemoryConforms(t *testing.T) {
	ledgertest.Run(t, func(*testing.T) ledgertest.Opener {
		shared := new(ledger.Memory)
		return func() ledgertest.Ledger { return shared }
	})
}
