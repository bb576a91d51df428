package handlers

import (
	"bytes"
	"context"
	"regexp"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/history"
	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/app/operations"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/referee"
)

const (
	// shareBytes is the least that a request weighs in a lane. A body over it is large.
	shareBytes = 64 << 10
	// maxQueuedBytes and maxQueueWait bound each lane's queue.
	maxQueuedBytes = 16 << 20
	maxQueueWait   = 10 * time.Second
	// readShares is as many connections as storage keeps for reports.
	readShares = 3
)

// admission decides when a request is worked on. Ordinary play never waits.
// What may cost far more takes turns in a lane, and so holds up only its like.
type admission struct {
	maxInFlight int64
	// A request is in flight while it is worked on. Until then it is waiting, for its body or its turn.
	inFlight, waiting    atomic.Int64
	large, costly, reads *lane
}

// lane bounds the bytes of the bodies that are worked on at once.
type lane struct {
	room        *semaphore.Weighted
	queuedBytes atomic.Int64
}

func newAdmission(maxInFlight int) *admission {
	newLane := func(bytes int) *lane { return &lane{room: semaphore.NewWeighted(int64(bytes))} }
	return &admission{
		maxInFlight: int64(maxInFlight),
		large:       newLane(decode.MaxBytes),
		costly:      newLane(max(4, runtime.GOMAXPROCS(0)) * shareBytes),
		reads:       newLane(readShares * shareBytes),
	}
}

var (
	startOfJSON = regexp.MustCompile(`^\s*\{\s*"`)
	// A body that is percent-encoded may hide these too.
	anchor, alias = regexp.MustCompile(`&|%26`), regexp.MustCompile(`\*|%2[aA]`)
)

// weigh counts a body that may be YAML by what it may take to read.
func weigh(body []byte) int {
	switch {
	case bytes.HasPrefix(body, []byte(`{"`)) || startOfJSON.Match(body):
		return len(body)
	case anchor.Match(body) && alias.Match(body):
		return decode.MaxBytes
	}
	return min(4*len(body), decode.MaxBytes)
}

// laneOfBody is nil for a body that is quick to read.
func (a *admission) laneOfBody(bytes int) *lane {
	switch {
	case bytes > shareBytes:
		return a.large
	case bytes > smallBytes:
		return a.costly
	}
	return nil
}

// laneOfRequest is for work that a small body can ask for: compiling rules,
// many strikes, counting outcomes, or reading what is stored. It is nil for the rest.
func (a *admission) laneOfRequest(op operations.Any, request any) *lane {
	costly := false
	switch r := request.(type) {
	case *referee.StrikeRequest:
		bringsItsOwn := len(r.Target.Parts)+len(r.Attacker.Tools)+len(r.Attacker.NaturalTools) > 0
		costly = isExperiment(r.Document, r.Overrides) || op == operations.Odds && bringsItsOwn
	case *referee.RecoverRequest:
		costly = isExperiment(r.Document, r.Overrides)
	case *referee.AdvanceRequest:
		costly = isExperiment(r.Document, r.Overrides)
	case *referee.RoundRequest, *lab.AuditRequest, *lab.DescribeRequest:
		costly = true
	case *history.PlaythroughRequest, *operations.IDRequest, *operations.VersionRequest:
		if op != operations.ErasePlaythrough { // it mostly waits, between its steps
			return a.reads
		}
	}
	if costly {
		return a.costly
	}
	return nil
}

// checkRoom is the error that a request would get now.
func (a *admission) checkRoom() error {
	if a.inFlight.Load() >= a.maxInFlight {
		return a.errFull()
	}
	return nil
}

func (a *admission) errFull() error {
	return fault.New(fault.Busy, "the server has its limit of %d requests in flight; try again", a.maxInFlight)
}

// turn is what one request holds: a share of at most one lane, so that no two can deadlock, and a place in flight.
type turn struct {
	*admission
	lane    *lane
	weight  int64
	started bool
}

var errQueueFull = fault.New(fault.Busy, "too many large or costly requests are waiting; try again")

// queue waits for room in a lane, unless that is nil or the turn already has one.
func (t *turn) queue(ctx context.Context, l *lane, bodyBytes int) error {
	if l == nil || t.lane != nil {
		return nil
	}
	weight := int64(max(bodyBytes, shareBytes))
	if !l.room.TryAcquire(weight) {
		held := int64(max(bodyBytes, smallBytes))
		t.waiting.Add(1)
		defer t.waiting.Add(-1)
		defer l.queuedBytes.Add(-held)
		ctx, cancel := context.WithTimeout(ctx, maxQueueWait)
		defer cancel()
		if l.queuedBytes.Add(held) > maxQueuedBytes || l.room.Acquire(ctx, weight) != nil {
			return errQueueFull
		}
	}
	t.lane, t.weight = l, weight
	return nil
}

// start refuses at once. A queue would only make a game wait for the same answer.
func (t *turn) start() error {
	if t.inFlight.Add(1) > t.maxInFlight {
		t.inFlight.Add(-1)
		return t.errFull()
	}
	t.started = true
	return nil
}

// resume is for a reply that has begun, and so cannot be refused.
func (t *turn) resume(ctx context.Context, l *lane) error {
	if err := l.room.Acquire(ctx, shareBytes); err != nil {
		return err
	}
	t.lane, t.weight = l, shareBytes
	return nil
}

// end comes before anything is sent, so that a slow reader holds nothing that others need. It may be repeated.
func (t *turn) end() {
	if t.lane != nil {
		t.lane.room.Release(t.weight)
	}
	if t.started {
		t.inFlight.Add(-1)
	}
	t.lane, t.started = nil, false
}

// isExperiment reports whether a call brings rules of its own.
func isExperiment(document string, overrides []byte) bool {
	return document != "" || !decode.IsEmpty(overrides)
}
