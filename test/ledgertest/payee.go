package ledgertest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// Two devices that end a fight at the same time on the game's clock get the same id, so only the payee tells them apart.
func rivalPayees(t *testing.T, open Opener) {
	payees := []string{"phone", "tablet"}
	referees := []*referee.Referee{referee.New(referee.Sets(), open()), referee.New(referee.Sets(), open())}
	for round := range 20 {
		playthrough, gap := fmt.Sprint(round), round%2
		replies, errs := make([]*referee.AdvanceReply, len(payees)), make([]error, len(payees))
		Together(len(payees), func(i int) {
			replies[i], errs[i] = referees[i].Advance(t.Context(), &referee.AdvanceRequest{Rules: "kern", Request: pacifist.Request{
				Start:  pacifist.Start{Playthrough: playthrough, Payee: payees[i]},
				Events: []pacifist.Event{{Type: pacifist.EventFinish, At: fixed.Milli(i * gap)}},
			}})
		})
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
		winner := 0
		if replies[1].Record == referee.RecordWritten {
			winner = 1
		}
		won, lost := replies[winner], replies[1-winner]
		same(t, "the records", []referee.RecordStatus{won.Record, lost.Record},
			[]referee.RecordStatus{referee.RecordWritten, []referee.RecordStatus{referee.RecordFound, referee.RecordOverruled}[gap]})
		told, err := referees[1-winner].Story(t.Context(), playthrough)
		if err != nil {
			t.Fatal(err)
		}
		same(t, "the payee of each reply and of the story", []string{won.State.Payee, lost.State.Payee, told.Endings[0].Payee},
			slices.Repeat([]string{payees[winner]}, 3))
	}
}
