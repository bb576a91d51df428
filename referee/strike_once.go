package referee

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/ledger"
)

// strikeOnce asks the ledger before the rules, which may have moved since the first try.
func (r *Referee) strikeOnce(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	if !decode.IsEmpty(request.Overrides) {
		return nil, fault.At(fault.InvalidRequest, "/id", "cannot be sent with overrides, since nothing made with them is recorded; leave one of them out")
	}
	resolutionID := strikeID(request)
	earlier, found, err := r.ledger.Record(ctx, resolutionID)
	if err != nil {
		return nil, err
	}
	if found {
		return r.repeatStrike(ctx, earlier, request)
	}

	reply, err := r.strike(ctx, request)
	if err != nil {
		return nil, err
	}
	reply.ResolutionID = resolutionID
	reply.Recorded = encode.JSON(reply)
	asRecorded := *request
	asRecorded.Overrides = validOrNil(request.Overrides)
	winner, written, err := r.ledger.Append(ctx, ledger.Record{
		ResolutionID: resolutionID, Kind: ledger.KindStrike, Rules: reply.Rules, Result: string(reply.Target.Status),
		Playthrough: request.Playthrough, Owner: request.Owner, Request: encode.JSON(&asRecorded), Reply: reply.Recorded,
	})
	if err != nil {
		return nil, err
	}
	if !written {
		return r.repeatStrike(ctx, winner, request)
	}
	return reply, nil
}

func strikeID(request *StrikeRequest) string {
	key := request.ID
	if request.Playthrough != "" {
		key = request.Playthrough + "\x00" + key // no id holds a control character, so no two keys meet
	}
	sum := sha256.Sum256([]byte(key))
	return "str_" + hex.EncodeToString(sum[:16])
}

func (r *Referee) repeatStrike(ctx context.Context, record ledger.Record, request *StrikeRequest) (*StrikeReply, error) {
	var first StrikeRequest
	if err := stored.ReadBody(record.Request, &first); err != nil {
		return nil, err
	}
	same, err := r.sameStrike(ctx, record.Rules, first, *request)
	if err != nil {
		return nil, err
	}
	if !same {
		return nil, fault.At(fault.IDConflict, "/id", "%s was used for another strike (record %s); give each strike its own id, and resend a retry unchanged",
			names.Quote(request.ID), record.ResolutionID)
	}
	reply := &StrikeReply{Replayed: true, Recorded: record.Reply}
	if err := stored.ReadBody(record.Reply, reply); err != nil {
		return nil, err
	}
	return reply, nil
}
