package referee

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/stored"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/ledger"
)

// recordKey is what a strike or a round says about its record.
type recordKey struct{ kind, id, playthrough, owner string }

func (k recordKey) check(mistakes *validate.Report) {
	mistakes.OptionalName("/id", k.id)
	mistakes.OptionalID("/playthrough", k.playthrough)
	mistakes.OptionalID("/owner", k.owner)
}

func (k recordKey) resolutionID() string {
	prefix, key := "str_", k.id
	if k.kind == ledger.KindRound {
		prefix = "rnd_"
	}
	if k.playthrough != "" {
		key = k.playthrough + "\x00" + key // no id holds a control character, so no two keys meet
	}
	sum := sha256.Sum256([]byte(key))
	return prefix + hex.EncodeToString(sum[:16])
}

// recordOnce returns the key's record. If there is none, play completes one to write.
// The ledger is asked before the rules, which may have moved since the first try.
func (r *Referee) recordOnce(ctx context.Context, key recordKey, overrides jsontext.Value, play func(*ledger.Record) error) (winner ledger.Record, written bool, err error) {
	if !decode.IsEmpty(overrides) {
		return winner, false, fault.At(fault.InvalidRequest, "/id", "cannot be sent with overrides, since nothing made with them is recorded; leave one of them out")
	}
	record := ledger.Record{ResolutionID: key.resolutionID(), Kind: key.kind, Playthrough: key.playthrough, Owner: key.owner}
	if earlier, found, err := r.ledger.Record(ctx, record.ResolutionID); found || err != nil {
		return earlier, false, err
	}
	if err := play(&record); err != nil {
		return winner, false, err
	}
	return r.ledger.Append(ctx, record)
}

// repeat reads the record into first and reply, if again is the request that made it. It changes again.
func (r *Referee) repeat(ctx context.Context, key recordKey, record *ledger.Record, first, again repeatable, reply any) error {
	if err := stored.ReadBody(record.Request, first); err != nil {
		return err
	}
	same, err := r.sameRequest(ctx, record.Rules, first, again)
	if err != nil {
		return err
	}
	if !same {
		return fault.At(fault.IDConflict, "/id", "%s was used for another %s (record %s); give each %[2]s its own id, and resend a retry unchanged",
			names.Quote(key.id), key.kind, record.ResolutionID)
	}
	return stored.ReadBody(record.Reply, reply)
}
