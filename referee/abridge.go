package referee

import (
	"slices"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/pacifist"
)

const (
	// maxWholeBodyBytes is more than the call that decides an ordinary fight sends, or is answered with.
	maxWholeBodyBytes  = 7000
	maxRecordedEntries = 24
)

type abridgedReply struct {
	AdvanceReply
	Abridged bool `json:"abridged"`
}

// bodiesToRecord keeps an ending's record in line with what decided it. A jump of an hour makes thousands of
// signals, which the recorded request would make again, and any number of events may follow the ending.
func bodiesToRecord(request *AdvanceRequest, reply *AdvanceReply) (requestBody, replyBody []byte) {
	own, short := *request, abridgedReply{AdvanceReply: *reply}
	own.Overrides = validOrNil(request.Overrides)
	requestBody, replyBody = encode.JSON(&own), encode.JSON(reply)
	if len(requestBody) > maxWholeBodyBytes {
		own.Events = withoutLateEvents(request.Events, reply.Rejected)
	}
	if len(own.Events) < len(request.Events) {
		own.Now = reply.State.Now // By default it is the last event's time.
		requestBody = encode.JSON(&own)
	} else if len(replyBody) <= maxWholeBodyBytes || max(len(reply.Signals), len(reply.Transitions), len(reply.Rejected)) <= maxRecordedEntries {
		return requestBody, replyBody
	}
	short.Abridged = true
	short.Signals = slices.DeleteFunc(slices.Clone(short.Signals), func(s pacifist.Signal) bool {
		return s.Type == pacifist.SignalBossAttack || s.Type == pacifist.SignalBossAttackEnd
	})
	short.Signals, short.Transitions, short.Rejected = latest(short.Signals), latest(short.Transitions), latest(short.Rejected)
	return requestBody, encode.JSON(&short)
}

// withoutLateEvents keeps only the first few of the events that came after a result, in case a replay under other rules needs them.
func withoutLateEvents(events []pacifist.Event, rejected []pacifist.Rejection) (kept []pacifist.Event) {
	isLate := make([]bool, len(events))
	for _, r := range rejected {
		isLate[r.Index] = r.Code == pacifist.AlreadyResolved
	}
	lateBytes := 0
	for i := range events {
		if isLate[i] && lateBytes <= maxWholeBodyBytes {
			lateBytes += len(encode.JSON(&events[i]))
		}
		if !isLate[i] || lateBytes <= maxWholeBodyBytes {
			kept = append(kept, events[i])
		}
	}
	return kept
}

func latest[T any](list []T) []T { return list[max(0, len(list)-maxRecordedEntries):] }
