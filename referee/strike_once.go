package referee

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// strikeOnce asks the ledger before the rules, which may have moved since the first try.
func (r *Referee) strikeOnce(ctx context.Context, request *StrikeRequest) (*StrikeReply, error) {
	if flaw := names.Flaw(request.ID); flaw != "" {
		return nil, fault.At(fault.InvalidRequest, "/id", "%s", flaw)
	}
	if !decode.IsEmpty(request.Overrides) {
		return nil, fault.At(fault.InvalidRequest, "/id", "cannot be sent with overrides, since nothing made with them is recorded; leave one of them out")
	}
	sum := sha256.Sum256([]byte(request.ID))
	resolutionID := "str_" + hex.EncodeToString(sum[:16])

	earlier, found, err := r.ledger.Record(ctx, resolutionID)
	if err != nil {
		return nil, err
	}
	if found {
		return repeatStrike(earlier, request)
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
		Request: encode.JSON(&asRecorded), Reply: reply.Recorded,
	})
	if err != nil {
		return nil, err
	}
	if !written {
		return repeatStrike(winner, request)
	}
	return reply, nil
}

func repeatStrike(record ledger.Record, request *StrikeRequest) (*StrikeReply, error) {
	var first StrikeRequest
	if err := stored.ReadBody(record.Request, &first); err != nil {
		return nil, err
	}
	if !bytes.Equal(canonicalJSON(first), canonicalJSON(*request)) {
		return nil, fault.At(fault.IDConflict, "/id", "%s was used for another strike (record %s); give each strike its own id, and resend a retry unchanged",
			names.Quote(request.ID), record.ResolutionID)
	}
	reply := &StrikeReply{Replayed: true, Recorded: record.Reply}
	if err := stored.ReadBody(record.Reply, reply); err != nil {
		return nil, err
	}
	return reply, nil
}

// canonicalJSON is equal for requests that differ only in spelling, or in whether they state a default.
func canonicalJSON(request StrikeRequest) []byte {
	name, version, _ := rules.SplitRef(cmp.Or(request.Rules, lookup.DefaultMercyRules)) // a bad name equals no recorded one
	request.Rules, request.Overrides = name+"@"+version, nil

	attacker, target, aim := &request.Attacker, &request.Target, &request.Aim
	attacker.Mercy, attacker.Drafted = cmp.Or(attacker.Mercy, new(true)), cmp.Or(attacker.Drafted, new(true))
	aim.Accuracy = cmp.Or(aim.Accuracy, fixed.One)
	target.Wounds, request.Rolls = slices.Clone(target.Wounds), slices.Clone(request.Rolls)

	spellings := []*string{&attacker.Weapon, &attacker.Body, &target.Body, &target.Kind, &aim.Part}
	for i := range target.Wounds {
		spellings = append(spellings, &target.Wounds[i].Part)
	}
	for _, name := range spellings {
		*name = names.Bare(*name)
	}
	slices.SortFunc(target.Wounds, func(a, b mercy.Wound) int { return cmp.Compare(a.Part, b.Part) })
	slices.SortFunc(request.Rolls, func(a, b mercy.Roll) int { return cmp.Compare(a.Name, b.Name) })
	if len(request.Rolls) == 0 {
		request.Rolls = nil
	}
	return encode.JSON(request)
}
