package handlers

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/referee/lookup"
)

// labOptions leave a core for play.
func labOptions() lab.Options {
	return lab.Options{Limits: lab.ServerLimits, Workers: max(1, runtime.GOMAXPROCS(0)-1)}
}

// labSlot lets one long-running call run at a time, so that games never wait on designers.
type labSlot struct {
	taken chan struct{}
	// wait is how long a call may queue, and budget how long it may then run.
	wait, budget time.Duration
}

func newLabSlot() *labSlot {
	return &labSlot{taken: make(chan struct{}, 1), wait: time.Second, budget: 30 * time.Second}
}

// queued gives an operation's Run in the slot. It refuses a request that is over the limits before it waits.
func (s *labSlot) queued(op operations.Any) func(context.Context, *operations.Services, any) (any, error) {
	return func(ctx context.Context, services *operations.Services, request any) (reply any, err error) {
		if err := op.Check(request, lab.ServerLimits); err != nil {
			return nil, err
		}
		err = s.run(ctx, func(ctx context.Context) (err error) {
			reply, err = op.Run(ctx, services, request)
			return err
		})
		return reply, err
	}
}

func (s *labSlot) run(ctx context.Context, work func(context.Context) error) error {
	select {
	case s.taken <- struct{}{}:
		defer func() { <-s.taken }()
	case <-time.After(s.wait):
		return fault.New(fault.Busy, "another lab call is running, and one runs at a time; try again, or use the command line")
	}

	ctx, cancel := context.WithTimeout(ctx, s.budget)
	defer cancel()
	switch err := work(ctx); {
	case err == nil || ctx.Err() == nil:
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		// Not a 503: sent again, the same call would run out of time again.
		return fault.New(fault.InvalidRequest, "this call needs more than the lab's %v; ask for less, or run it on the command line, which has no time limit", s.budget)
	}
	return lookup.Stopped(ctx)
}
