package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
)

// recordKey is what a strike or a round says about its record.
type recordKey struct{ kind, id, playthrough, owner string }

func (k recordKey) check(mistakes *validate.Report) {
	mistakes.OptionalName("/id", k.id)
	mistakes.OptionalID("/playthrough", k.playthrough)
	mistakes.OptionalID("/owner", k.owner)
}

// recordableRequest and recordableReply are pointers to the types of a strike, or of a round.
type recordableRequest[T any] interface {
	*T
	repeatable
	ownRules() (document string, overrides *jsontext.Value)
}

type recordableReply[T any] interface {
	*T
	// identify sets the resolution id, and returns what the record is filed under.
	identify(resolutionID string) (rules, result string)
	setRecorded(body []byte, replayed bool)
}

// recordOnce plays and records a request, unless its key has a record already, whose reply it then repeats.
// The ledger is asked before the rules, which may have moved since the first try.
func recordOnce[Q, A any, Request recordableRequest[Q], Reply recordableReply[A]](
	ctx context.Context, r *Referee, key recordKey, request Request, play func(context.Context, Request) (Reply, error),
) (Reply, error) {
	own := Request(new(*request)) // the caller's request must not change
	document, overrides := own.ownRules()
	if lookup.HasOwnRules(document, *overrides) {
		return nil, fault.At(fault.InvalidRequest, "/id", "cannot be sent with overrides or a document, since nothing made with them is recorded; leave one of them out")
	}
	resolutionID := stored.ResolutionID(key.kind, key.playthrough, key.id)
	earlier, found, err := r.ledger.Record(ctx, resolutionID)
	if err != nil {
		return nil, err
	}
	if !found {
		reply, err := play(ctx, request)
		if err != nil {
			return nil, err
		}
		record := ledger.Record{ResolutionID: resolutionID, Kind: key.kind, Playthrough: key.playthrough, Owner: key.owner}
		record.Rules, record.Result = reply.identify(resolutionID)
		*overrides = validOrNil(*overrides)
		record.Request, record.Reply = encode.JSON(own), encode.JSON(reply)
		winner, written, err := r.ledger.Append(ctx, record)
		if err != nil {
			return nil, err
		}
		if written {
			reply.setRecorded(record.Reply, false)
			return reply, nil
		}
		earlier = winner
	}

	reply := Reply(new(A))
	reply.setRecorded(earlier.Reply, true)
	if err := r.repeat(ctx, key, &earlier, Request(new(Q)), own, reply); err != nil {
		return nil, err
	}
	return reply, nil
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
