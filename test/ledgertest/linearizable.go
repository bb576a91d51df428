package ledgertest

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/rulesd/rulesd/test/testkit"
)

type (
	// ledgerCall appends the id, or erases, or else only reads.
	ledgerCall struct {
		key, id string
		erases  bool
	}
	ledgerAnswer struct {
		winner string
		// changed is whether the call wrote or erased a record.
		changed bool
	}
)

// ledgerModel makes each key a register that can be set only while it is empty.
var ledgerModel = porcupine.Model{
	Partition: func(history []porcupine.Operation) [][]porcupine.Operation {
		byKey := map[string][]porcupine.Operation{}
		for _, op := range history {
			key := op.Input.(ledgerCall).key
			byKey[key] = append(byKey[key], op)
		}
		return slices.Collect(maps.Values(byKey))
	},
	Init: func() any { return "" },
	Step: func(state, input, output any) (bool, any) {
		switch call := input.(ledgerCall); {
		case call.erases:
			return output == ledgerAnswer{changed: state != ""}, ""
		case state == "" && call.id != "":
			return output == ledgerAnswer{call.id, true}, call.id
		}
		return output == ledgerAnswer{winner: state.(string)}, state
	},
}

// racer makes one call on a key, and gives its answer. choice picks among ways that mean the same.
type racer func(t *testing.T, s Ledger, call ledgerCall, choice int) (ledgerAnswer, error)

// raceEnding has a playthrough and an owner for each key, so that the count of an erasure is that key's.
func raceEnding(t *testing.T, s Ledger, call ledgerCall, choice int) (ledgerAnswer, error) {
	switch {
	case call.erases:
		erased, err := []func(context.Context, string) (int64, error){s.ErasePlaythrough, s.EraseOwner}[choice](t.Context(), call.key)
		return ledgerAnswer{changed: erased == 1}, err
	case call.id != "":
		r := Told(call.id, call.key, "kern")
		r.Owner = call.key
		r, written, err := s.Append(t.Context(), r)
		return ledgerAnswer{r.ResolutionID, written}, err
	case choice == 0:
		return ledgerAnswer{winner: strings.Join(endingIDs(t, s, call.key), " and ")}, nil
	}
	r, _, err := s.Encounter(t.Context(), call.key, "kern")
	return ledgerAnswer{winner: r.ResolutionID}, err
}

// raceStrike has one key, since pruning takes every strike.
func raceStrike(t *testing.T, s Ledger, call ledgerCall, _ int) (ledgerAnswer, error) {
	switch {
	case call.erases:
		erased, err := s.PruneStrikes(t.Context(), time.Now().Add(time.Hour))
		return ledgerAnswer{changed: erased == 1}, err
	case call.id != "":
		r := Strike("s")
		r.Reply = []byte(call.id)
		r, written, err := s.Append(t.Context(), r)
		return ledgerAnswer{string(r.Reply), written}, err
	}
	r, _, err := s.Record(t.Context(), "s")
	return ledgerAnswer{winner: string(r.Reply)}, err
}

func isLinearizable(t *testing.T, open Opener) {
	ledgers := []Ledger{open(), open()}
	var clock, calls atomic.Int64
	histories := make([][]porcupine.Operation, 8)
	Together(len(histories), func(client int) {
		random := rand.New(rand.NewPCG(7, uint64(client)))
		for step := range testkit.Size(40, 150) {
			// All move to the next encounter together, so that each is raced for.
			number := calls.Add(1)
			call, race := ledgerCall{key: fmt.Sprint(number / 24)}, racer(raceEnding)
			if random.IntN(4) == 0 {
				call.key, race = "strike", raceStrike
			}
			kind := random.IntN(6)
			if kind < 2 {
				call.id = fmt.Sprint(client, "/", step)
			} else {
				call.erases = kind == 2
			}
			began := clock.Add(1)
			answer, err := race(t, ledgers[random.IntN(2)], call, random.IntN(2))
			ended := clock.Add(1)
			histories[client] = append(histories[client], porcupine.Operation{ClientId: client, Input: call, Call: began, Output: answer, Return: ended})
			same(t, "error", err, nil)
		}
	})
	if !porcupine.CheckOperations(ledgerModel, slices.Concat(histories...)) {
		t.Error("no order of the calls explains their answers")
	}
}
