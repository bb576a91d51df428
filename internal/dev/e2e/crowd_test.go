package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

const crowdCallers = 8

// crowd is games that write without pause, and retry until they are answered.
// Any reply but a success or a proper 503 fails the test.
type crowd struct {
	t *testing.T
	*witness
	// How calls have ended so far.
	answered, refused, cut atomic.Int64

	mu      sync.Mutex
	servers []*testkit.Server

	turns    atomic.Int64
	stopping atomic.Bool
	running  atomic.Int64
}

func startCrowd(t *testing.T, servers ...*testkit.Server) *crowd {
	c := &crowd{t: t, witness: newWitness(), servers: slices.Clone(servers)}
	var callers sync.WaitGroup
	t.Cleanup(callers.Wait)
	c.running.Store(crowdCallers)
	for caller := range crowdCallers {
		callers.Go(func() {
			defer c.running.Add(-1)
			random := rand.New(rand.NewPCG(1, uint64(caller)))
			for !c.stopping.Load() && t.Context().Err() == nil {
				c.insist(t.Context(), random, nthWrite(int(c.turns.Add(1))))
			}
		})
	}
	return c
}

// nthWrite gives neighbouring turns one key, so that every key is raced for.
func nthWrite(turn int) write {
	key := turn / len(endings)
	switch name := strconv.Itoa(key); {
	case key%20 == 0:
		return write{publish("crowd", name, key+1), versionKey(name)}
	case key%2 == 0:
		return write{strike(name, "mineuchi"), strikeKey(name)}
	default:
		return write{ending(name, turn), endingKey(name)}
	}
}

func (c *crowd) insist(ctx context.Context, random *rand.Rand, w write) {
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		s := c.pick(random)
		if s == nil {
			continue
		}
		switch r, err := w.try(ctx, s); {
		case err != nil:
			c.cut.Add(1)
		case r.isUnavailable():
			c.refused.Add(1)
		default:
			if err := c.hear(w.key, r); err != nil {
				c.t.Error(err)
			}
			c.answered.Add(1)
			return
		}
	}
}

func (c *crowd) pick(random *rand.Rand) *testkit.Server {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.servers) == 0 {
		return nil
	}
	return c.servers[random.IntN(len(c.servers))]
}

// callOnly sends new calls to these servers. Those under way go on.
func (c *crowd) callOnly(servers ...*testkit.Server) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.servers = slices.Clone(servers)
}

// awaitMore paces a test by the work that is done, not by the clock.
func (c *crowd) awaitMore(counter *atomic.Int64, calls int) {
	c.t.Helper()
	goal := counter.Load() + int64(calls)
	await(c.t, fmt.Sprint(calls, " more calls"), func() bool { return counter.Load() >= goal })
}

// finish lets each caller get its last answer, and then wants the server to hold just what they were told.
func (c *crowd) finish(s *testkit.Server) {
	c.t.Helper()
	c.stopping.Store(true)
	await(c.t, "the last answers", func() bool { return c.running.Load() == 0 })
	told := c.soFar()
	same(c.t, "what is stored, against what callers were told", holdings(c.t, s), told)
	c.t.Logf("%d keys; calls: %d answered, %d refused, %d cut off", len(told), c.answered.Load(), c.refused.Load(), c.cut.Load())
}
