package ledgertest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"

	"github.com/rulesd/rulesd/ledger"
)

type (
	// ledgerCall appends the id, or only reads if there is none.
	ledgerCall   struct{ encounter, id string }
	ledgerAnswer struct {
		winner  string
		written bool
	}
)

// ledgerModel makes each encounter a register that can be set once.
var ledgerModel = porcupine.Model{
	Partition: func(history []porcupine.Operation) [][]porcupine.Operation {
		byKey := map[string][]porcupine.Operation{}
		for _, op := range history {
			key := op.Input.(ledgerCall).encounter
			byKey[key] = append(byKey[key], op)
		}
		return slices.Collect(maps.Values(byKey))
	},
	Init: func() any { return "" },
	Step: func(state, input, output any) (bool, any) {
		if id := input.(ledgerCall).id; state == "" && id != "" {
			return output == ledgerAnswer{id, true}, id
		}
		return output == ledgerAnswer{winner: state.(string)}, state
	},
}

func isLinearizable(t *testing.T, open Opener) {
	ledgers := []ledger.Ledger{open(), open()}
	var clock, calls atomic.Int64
	histories := make([][]porcupine.Operation, 8)
	Together(len(histories), func(client int) {
		random := rand.New(rand.NewPCG(7, uint64(client)))
		for step := range 100 {
			// All move to the next encounter together, so that each is raced for.
			s, call := ledgers[random.IntN(2)], ledgerCall{encounter: fmt.Sprint(calls.Add(1) / 12)}
			var (
				r       ledger.Record
				written bool
				err     error
			)
			began := clock.Add(1)
			if random.IntN(3) == 0 {
				call.id = fmt.Sprint(client, "/", step)
				r, written, err = s.Append(t.Context(), Ending(call.id, "p", call.encounter))
			} else {
				r, _, err = s.Encounter(t.Context(), "p", call.encounter)
			}
			histories[client] = append(histories[client], porcupine.Operation{
				ClientId: client, Input: call, Call: began, Output: ledgerAnswer{r.ResolutionID, written}, Return: clock.Add(1)})
			same(t, "error", err, nil)
		}
	})
	if !porcupine.CheckOperations(ledgerModel, slices.Concat(histories...)) {
		t.Error("no order of the calls explains their answers")
	}
}
