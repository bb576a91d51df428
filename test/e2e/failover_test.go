package e2e

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestFailoverLosesNothing(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	for name, fail := range map[string]func(t *testing.T, primary, standby *testkit.Postgres, games *crowd){
		"the primary dies": func(t *testing.T, primary, _ *testkit.Postgres, _ *crowd) { primary.Crash(t) },
		// On loopback even an asynchronous standby keeps up. Cut off, it lacks whatever is acknowledged without it.
		"the standby is cut off first": func(t *testing.T, primary, standby *testkit.Postgres, games *crowd) {
			standby.Crash(t)
			calls := func() int64 { return games.answered.Load() + games.refused.Load() }
			goal := calls() + 3*crowdCallers // enough for retries of the commits that timed out
			await(t, "calls without the standby", func() bool { return calls() >= goal })
			primary.Crash(t)
			standby.Start(t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			primary := testkit.StartPostgres(t)
			standby := primary.StartStandby(t)
			primary.Set(t, "synchronous_commit", "local") // rulesd must wait for the standby of its own accord
			replicas := []*testkit.Server{testkit.Serve(t, "--db", primary.Or(standby)), testkit.Serve(t, "--db", standby.Or(primary))}
			games := startCrowd(t, replicas...)
			games.awaitMore(&games.answered, 200)

			fail(t, primary, standby, games)
			for _, s := range replicas {
				await(t, "the replica to find only a standby", func() bool {
					r := get("/readyz").send(t, s)
					return r.isUnavailable() && strings.Contains(string(r.body), "read-only, as a standby is")
				})
				playGoesOn(t, s)
			}
			wantRun(t, 0, "copied and verified", "copy", standby.URL, newFile(t))

			standby.Promote(t)
			for _, s := range replicas {
				await(t, "the replica to be ready", func() bool { return get("/readyz").send(t, s).isOK() })
			}
			games.awaitMore(&games.answered, 200)
			games.finish(replicas[0])
			same(t, "calls that got no reply", games.cut.Load(), 0)
			for _, s := range replicas {
				stop(t, s)
				same(t, "whether the log has the password", strings.Contains(s.Log(), testkit.PostgresPassword), false)
			}
		})
	}
}
