package referee

import (
	"slices"

	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/pacifist"
)

const (
	// maxWholeReplyBytes is more than the call that decides an ordinary fight is answered with.
	maxWholeReplyBytes = 7000
	maxRecordedEntries = 24
)

type abridgedReply struct {
	AdvanceReply
	Abridged bool `json:"abridged"`
}

// replyToRecord keeps a record in line with its request. A jump of an hour makes
// thousands of signals, which the recorded request would make again.
func replyToRecord(reply *AdvanceReply) []byte {
	whole := encode.JSON(reply)
	if len(whole) <= maxWholeReplyBytes || max(len(reply.Signals), len(reply.Transitions), len(reply.Rejected)) <= maxRecordedEntries {
		return whole
	}
	r := abridgedReply{*reply, true}
	r.Signals = slices.DeleteFunc(slices.Clone(r.Signals), func(s pacifist.Signal) bool {
		return s.Type == pacifist.SignalBossAttack || s.Type == pacifist.SignalBossAttackEnd
	})
	r.Signals, r.Transitions, r.Rejected = latest(r.Signals), latest(r.Transitions), latest(r.Rejected)
	return encode.JSON(&r)
}

func latest[T any](list []T) []T { return list[max(0, len(list)-maxRecordedEntries):] }
