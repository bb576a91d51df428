package handlers

import (
	"cmp"
	"fmt"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/token"
	"github.com/rulesd/rulesd/referee"
)

// confine refuses a request that reaches past what is the player's, and makes the player the owner of any record
// that it writes. It looks nothing up. The player's services see to which rules can be played.
func confine(p *token.Player, op operations.Any, request any) error {
	switch r := request.(type) {
	case *referee.StrikeRequest:
		recorded := op == operations.Strike && r.ID != ""
		return cmp.Or(refuseOwnRules(r.Document, r.Overrides), confineStrike(p, recorded, r.Playthrough, &r.Owner))
	case *referee.RoundRequest:
		return cmp.Or(refuseOwnRules(r.Document, r.Overrides), confineStrike(p, r.ID != "", r.Playthrough, &r.Owner))
	case *referee.AdvanceRequest:
		return cmp.Or(refuseOwnRules(r.Document, r.Overrides), confineAdvance(p, r))
	case *referee.RecoverRequest:
		return refuseOwnRules(r.Document, r.Overrides)
	case *check.AuditRequest:
		return refuseOwnRules(r.Document, r.Overrides)
	case *history.PlaythroughRequest:
		return checkPlaythrough(p, "", r.ID)
	case *operations.IDRequest:
		if op == operations.GetResolution {
			return nil // Only the record can say whose it is: see checkRecord.
		}
		return checkPlaythrough(p, "", r.ID)
	}
	return fmt.Errorf("%s is open to players, but nothing confines them in it", op.Info().Name)
}

// checkRecord answers for another player's record as if there were none.
func checkRecord(p *token.Player, reply any) error {
	if record, ok := reply.(*history.Record); ok && !p.MayPlay(record.Playthrough) {
		return history.ErrNoRecord(record.ResolutionID)
	}
	return nil
}

func refuseOwnRules(document string, overrides []byte) error {
	const message = "cannot be sent with a player's token; publish the rules, and name them"
	switch {
	case document != "":
		return fault.At(codeForbidden, "/document", message)
	case !decode.IsEmpty(overrides):
		return fault.At(codeForbidden, "/overrides", message)
	}
	return nil
}

func confineStrike(p *token.Player, recorded bool, playthrough string, owner *string) error {
	if recorded && playthrough == "" {
		return fault.At(codeForbidden, "/playthrough", "is needed beside an id, with a player's token; send one such as %s, or a seed in place of the id", exampleID(p))
	}
	err := checkNames(p, "", playthrough, *owner)
	*owner = p.Name
	return err
}

func confineAdvance(p *token.Player, r *referee.AdvanceRequest) error {
	err := cmp.Or(checkNames(p, "/start", r.Start.Playthrough, r.Start.Owner), checkNames(p, "/state", r.State.Playthrough, r.State.Owner))
	if r.State.Rules == "" {
		r.Start.Owner = p.Name
	} else {
		r.State.Owner = p.Name
	}
	return err
}

// checkNames lets a shared playthrough name another owner, as does a snapshot that one player hands to the next.
func checkNames(p *token.Player, pointer, playthrough, owner string) error {
	if err := checkPlaythrough(p, pointer+"/playthrough", playthrough); err != nil {
		return err
	}
	if owner != "" && owner != p.Name && !p.Shares(playthrough) {
		return fault.At(codeForbidden, pointer+"/owner", "is %s, but the token's player is %s; send that, or leave it out", names.Quote(owner), names.Quote(p.Name))
	}
	return nil
}

// checkPlaythrough has no pointer for an id in the path.
func checkPlaythrough(p *token.Player, pointer, playthrough string) error {
	if playthrough == "" || p.MayPlay(playthrough) {
		return nil
	}
	message := fmt.Sprintf("%s is not this player's playthrough; use an id such as %s, with no further ~, as a SavedGame makes when it is given its owner, or list it in the token's playthroughs claim",
		names.Quote(playthrough), exampleID(p))
	if pointer == "" {
		return fault.New(codeForbidden, "%s", message)
	}
	return fault.At(codeForbidden, pointer, "%s", message)
}

func exampleID(p *token.Player) string { return names.Quote(p.Name + "~slot-1") }
