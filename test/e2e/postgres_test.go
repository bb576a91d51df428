package e2e

import (
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestPostgresRestartsUnderLoad(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	postgres := testkit.StartPostgres(t)
	replicas := startTogether(t, postgres.URL, 2)
	publish("gentle", "1", 1).succeeds(t, replicas[0], `{}`)
	for _, s := range replicas {
		strike("", "gentle@1").succeeds(t, s, `{"damage": 1}`)
	}

	games := startCrowd(t, replicas...)
	for round := range *rounds {
		games.awaitMore(&games.answered, 100)
		[]func(testing.TB){postgres.Crash, postgres.Stop}[round%2](t)
		games.awaitMore(&games.refused, 20)
		for _, s := range replicas {
			for _, c := range []call{get("/readyz"), strike("away", "mineuchi"), ending("away", 0), publish("gentle", "2", 2)} {
				c.isRefused(t, s, "cannot be reached")
			}
			playGoesOn(t, s)
			strike("", "gentle@1").succeeds(t, s, `{"damage": 1}`)
		}
		postgres.Start(t)
	}
	games.awaitMore(&games.answered, 100)
	for _, s := range replicas {
		await(t, "the replica to be ready", func() bool { return get("/readyz").send(t, s).isOK() })
	}
	games.finish(testkit.Serve(t, "--db", postgres.URL))

	same(t, "calls that got no reply", games.cut.Load(), 0)
	for _, s := range replicas {
		stop(t, s)
		same(t, "whether the log has the outage", strings.Contains(s.Log(), "storage_unavailable"), true)
		same(t, "whether the log has the password", strings.Contains(s.Log(), testkit.PostgresPassword), false)
	}
}

// A machine that is lost closes no connection: it only stops answering.
func TestPostgresFallsSilentUnderLoad(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	postgres := testkit.StartPostgres(t)
	var silence sync.RWMutex
	s := testkit.Serve(t, "--db", relay(t, postgres.URL, &silence))
	games := startCrowd(t, s)
	games.awaitMore(&games.answered, 100)

	func() {
		silence.Lock()
		defer silence.Unlock()
		playGoesOn(t, s)
		get("/readyz").isRefused(t, s, "try again")
		await(t, "every caller to be refused", func() bool { return games.refused.Load() >= crowdCallers })
	}()

	games.awaitMore(&games.answered, 100)
	games.finish(testkit.Serve(t, "--db", postgres.URL))
	same(t, "calls that got no reply", games.cut.Load(), 0)
}

// relay returns another URL for a database, which passes no bytes while silence is locked.
func relay(t *testing.T, db string, silence *sync.RWMutex) string {
	location, err := url.Parse(db)
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(gated{to, silence}, from) // it ends when either side hangs up
	}
	go func(target string) {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			go pass(near, far)
			go pass(far, near)
		}
	}(location.Host)
	location.Host = listener.Addr().String()
	return location.String()
}

type gated struct {
	io.Writer
	gate *sync.RWMutex
}

func (g gated) Write(p []byte) (int, error) {
	g.gate.RLock()
	defer g.gate.RUnlock()
	return g.Writer.Write(p)
}
