package lab

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// WorkerCount is how many jobs may run at once.
func (o Options) WorkerCount() int { return cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) }

// Each runs do for every job from 0 up to jobs, on the workers. The first error cancels the others' context, and is returned.
func (o Options) Each(ctx context.Context, jobs int, do func(ctx context.Context, job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.WorkerCount())
	for job := range jobs {
		group.Go(func() (err error) {
			// Nothing above this goroutine could keep a panic from ending the server.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a job of the lab panicked: %v\n%s", cause, debug.Stack())
				}
			}()
			return do(ctx, job)
		})
	}
	return group.Wait()
}
