package e2e

import (
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestReplicasShareATransactionPool(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	postgres := testkit.StartPostgres(t)
	db := postgres.StartPgBouncer(t, "pool_mode = transaction", "default_pool_size = 3")(postgres.URL)
	replicas := startTogether(t, db, 2)
	games := startCrowd(t, replicas...)
	games.awaitMore(&games.answered, 300)
	games.finish(replicas[0])
	same(t, "calls that were refused", games.refused.Load(), 0)

	wantRun(t, 0, "copied and verified", "copy", db, newFile(t))
	wantRun(t, 1, "refuses the setting search_path", "serve", "--listen", "127.0.0.1:0", "--db", db+"&search_path=ledger")
}
