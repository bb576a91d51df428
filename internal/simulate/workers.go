package simulate

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/mercy"
)

// batchSize is how many fights a worker takes at a time: about a millisecond's worth.
const batchSize = 128

// workerPool shares fights out among workers.
type workerPool struct {
	run     Run
	options lab.Options

	mu          sync.Mutex
	done, total int
}

func (p *workerPool) play(ctx context.Context, sides []side) (*tally, error) {
	workers := p.options.Workers
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	sum := newTally(sides, p.run.MaxStrikes)
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, 1+p.run.Fights/batchSize) {
		group.Go(func() (err error) {
			// Nothing above this goroutine could keep a panic from ending the server.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a fight panicked: %v\n%s", cause, debug.Stack())
				}
			}()
			return p.work(ctx, sides, &taken, sum)
		})
	}
	return sum, group.Wait()
}

// work plays batches until none is left, and adds them to sum.
func (p *workerPool) work(ctx context.Context, sides []side, taken *atomic.Int64, sum *tally) (err error) {
	fights := make([]*mercy.Fight, len(sides))
	for i := range sides {
		request := sides[i].request
		request.Stop = ctx.Err
		if fights[i], err = sides[i].core.NewFight(&request); err != nil {
			return err
		}
	}
	own, results := newTally(sides, p.run.MaxStrikes), make([]mercy.FightResult, len(sides))
	luck := dice.New(p.run.stem())
	for {
		first := int(taken.Add(batchSize)) - batchSize + 1
		last := min(first+batchSize-1, p.run.Fights)
		if first > last {
			break
		}
		for n := first; n <= last; n++ {
			for i, fight := range fights {
				results[i] = fight.Play(luck.Fork(n), p.run.MaxStrikes)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			own.add(n, results)
		}
		p.report(last - first + 1)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	sum.merge(own)
	return nil
}

func (p *workerPool) report(fights int) {
	if p.options.Progress != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.done += fights
		p.options.Progress(p.done, p.total)
	}
}
