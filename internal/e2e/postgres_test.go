package e2e

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/testkit"
)

func TestPostgresRestartsUnderLoad(t *testing.T) {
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
