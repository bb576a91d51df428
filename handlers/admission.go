package handlers

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"regexp"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/internal/operations"
)

const (
	// shareBytes is the least that a request weighs in a lane. A body over it is large.
	shareBytes = 64 << 10
	// maxQueueWait bounds the wait for a lane.
	maxQueueWait = 10 * time.Second
	// readShares is as many connections as storage keeps for reports.
	readShares = 3
)

// admission decides when a request is worked on. Ordinary play never waits.
// What may cost far more takes turns in a lane, and so holds up only its like.
type admission struct {
	maxInFlight int64
	// A request is in flight while it is worked on. Until then it is waiting, for its body or its turn.
	inFlight, waiting atomic.Int64
	// slow is for play that has turned out to be costly. That work fills a core, so its lane is narrow.
	large, costly, slow, reads *lane
}

func newAdmission(maxInFlight int) *admission {
	return &admission{
		maxInFlight: int64(maxInFlight),
		large:       newLane(decode.MaxBytes),
		costly:      newLane(max(4, runtime.GOMAXPROCS(0)) * shareBytes),
		slow:        newLane(max(2, runtime.GOMAXPROCS(0)/2) * shareBytes),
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
	// party is the player, or else what is being read. A party's requests go through a lane one at a time. It is empty for the rest.
	party string
	// bodyBytes is the body's weight.
	bodyBytes int
	// leaveLane is nil unless the turn has a lane.
	leaveLane func()
	started   bool
}

// queue waits for room in a lane, unless that is nil or the turn already has one.
func (t *turn) queue(ctx context.Context, l *lane) error {
	if l == nil || t.leaveLane != nil {
		return nil
	}
	t.waiting.Add(1)
	defer t.waiting.Add(-1)
	ctx, cancel := context.WithTimeout(ctx, maxQueueWait)
	defer cancel()
	var err error
	t.leaveLane, err = l.enter(ctx, t.party, t.bodyBytes)
	return err
}

// start refuses at once. A queue would only make a game wait for the same answer.
func (t *turn) start() error {
	inFlight := t.inFlight.Add(1)
	if inFlight > t.maxInFlight {
		t.inFlight.Add(-1)
		return t.errFull()
	}
	t.started = true
	return nil
}

// resume is queue for a reply that has begun, and so must not give up for a long wait.
func (t *turn) resume(ctx context.Context, l *lane) (err error) {
	t.leaveLane, err = l.enter(ctx, t.party, 0)
	return err
}

// run does a request's work. Work that has no lane, and turns out to be costly, starts again in one, so that it holds nothing while it waits.
func (t *turn) run(ctx context.Context, op operations.Any, work func(context.Context) error) error {
	if t.leaveLane != nil || op.Info().Role == operations.RoleAuthor {
		return work(ctx)
	}
	if err := work(quick.Only(ctx)); !errors.Is(err, quick.ErrCostly) {
		return err
	}
	t.end()
	overflow := t.slow
	if op.Info().Method == http.MethodGet {
		overflow = t.reads
	}
	if err := t.queue(ctx, overflow); err != nil {
		return err
	}
	if err := t.start(); err != nil {
		return err
	}
	return work(ctx)
}

// end comes before anything is sent, so that a slow reader holds nothing that others need. It may be repeated.
func (t *turn) end() {
	if t.leaveLane != nil {
		t.leaveLane()
	}
	if t.started {
		t.inFlight.Add(-1)
	}
	t.leaveLane, t.started = nil, false
}
