package handlers

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/lab"
)

// labRoutes are the tools that can run long. Odds and audit are cheap, and are play routes.
func (s *server) labRoutes(r chi.Router) {
	slot := &labSlot{taken: make(chan struct{}, 1), wait: time.Second, budget: 30 * time.Second}
	r.Post("/v1/mercy/simulate", inLab(slot, s.referee.Simulate))
	r.Post("/v1/mercy/compare", inLab(slot, s.referee.Compare))
	r.Post("/v1/pacifist/check", inLab(slot, s.referee.Check))
	r.Post("/v1/replay", inLab(slot, s.referee.Replay))
}

// labSlot lets one lab call run at a time, so that games never wait on designers.
type labSlot struct {
	taken chan struct{}
	// wait is how long a call may queue, and budget how long it may then run.
	wait, budget time.Duration
}

// limited is a request whose size is known before it runs.
type limited interface {
	Check(lab.Limits) error
}

func inLab[Request, Reply any](slot *labSlot, tool func(context.Context, *Request, lab.Options) (Reply, error)) http.HandlerFunc {
	return withBody(func(ctx context.Context, request *Request) (reply Reply, err error) {
		options := lab.Options{Limits: lab.ServerLimits, Workers: max(1, runtime.GOMAXPROCS(0)-1)}
		if sized, ok := any(request).(limited); ok {
			if err := sized.Check(options.Limits); err != nil {
				return reply, err
			}
		}
		err = slot.run(ctx, func(ctx context.Context) (err error) {
			reply, err = tool(ctx, request, options)
			return err
		})
		return reply, err
	})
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
	return fault.New(fault.Busy, "the call was stopped before it finished; try again")
}
