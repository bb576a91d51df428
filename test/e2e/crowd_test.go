package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesd/rulesd/test/testkit"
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
	random  *rand.Rand

	turns    atomic.Int64
	stopping atomic.Bool
	running  atomic.Int64
}

func newCrowd(t *testing.T, servers ...*testkit.Server) *crowd {
	return &crowd{t: t, witness: newWitness(), servers: slices.Clone(servers), random: rand.New(rand.NewPCG(1, 1))}
}

// startCrowd writes endings, strikes and rule versions until it is told to finish.
func startCrowd(t *testing.T, servers ...*testkit.Server) *crowd {
	c := newCrowd(t, servers...)
	c.start(crowdCallers, math.MaxInt, func(turn int) { c.write("", nthWrite(turn)) })
	return c
}

// start shares turns out among callers.
func (c *crowd) start(callers, turns int, play func(turn int)) {
	var all sync.WaitGroup
	c.t.Cleanup(all.Wait)
	c.running.Store(int64(callers))
	for range callers {
		all.Go(func() {
			defer c.running.Add(-1)
			for !c.stopping.Load() && c.t.Context().Err() == nil {
				turn := int(c.turns.Add(1)) - 1
				if turn >= turns {
					return
				}
				play(turn)
			}
		})
	}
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

func (c *crowd) write(bearer string, w write) {
	if r, answered := c.insist(bearer, w.call); answered {
		if err := c.hear(w.key, r); err != nil {
			c.t.Error(err)
		}
		c.answered.Add(1)
	}
}

// insist repeats a call until it is answered, or the test is over.
func (c *crowd) insist(bearer string, sent call) (r reply, answered bool) {
	for ctx := c.t.Context(); ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		s := c.pick()
		if s == nil {
			continue
		}
		switch r, err := sent.tryAs(ctx, s, bearer); {
		case err != nil:
			c.cut.Add(1)
		case r.isUnavailable():
			c.refused.Add(1)
		default:
			return r, true
		}
	}
	return reply{}, false
}

func (c *crowd) pick() *testkit.Server {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.servers) == 0 {
		return nil
	}
	return c.servers[c.random.IntN(len(c.servers))]
}

// killAndReplace kills one of two servers in even rounds, so that its peer serves on through the kill.
// In odd rounds it kills both, so that SQLite must recover its log.
func (c *crowd) killAndReplace(db string, round int, flags ...string) (killed int) {
	victims, survivors := c.servers[:1+round%2], c.servers[1+round%2:]
	c.callOnly(survivors...)
	for _, s := range victims {
		check(c.t, s.Process.Kill())
	}
	for _, s := range victims {
		s.Wait(c.t)
	}
	c.callOnly(slices.Concat(survivors, startTogether(c.t, db, len(victims), flags...))...)
	return len(victims)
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
