package storage

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestBehindPgBouncer(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	server := testkit.StartPostgres(t)
	server.Set(t, "synchronous_commit", "off")

	t.Run("transaction mode", func(t *testing.T) {
		// The reset makes certain what is otherwise chance: that a session's state is gone by the next transaction.
		through := server.StartPgBouncer(t, "pool_mode = transaction", "default_pool_size = 3", "server_reset_query_always = 1")
		newDatabase := func(t testing.TB) string { return through(server.NewDatabase(t)) }
		for _, test := range []func(*testing.T, string){openingTogether, rivalVersions, searchesAreExact, copyThereAndBackIsWhole} {
			test(t, newDatabase(t))
		}
		for _, options := range []string{"", "&default_query_exec_mode=simple_protocol"} {
			s := open(t, newDatabase(t)+options)
			requireSettings(t, s, "on")
			wantAll(t, s, keepWriting(t, s, "s", func(err error) { t.Error(err) })())
			for _, err := range everyCall(t, s) {
				check(t, err)
			}
		}
	})

	t.Run("what it refuses is explained", func(t *testing.T) {
		location := server.StartPgBouncer(t, "pool_mode = statement")(server.URL)
		for location, want := range map[string]string{
			location:                         "statement mode",
			location + "&search_path=ledger": "refuses the setting search_path",
			location + "&options=-csearch_path%3Dledger": "ALTER ROLE name SET search_path",
			location + "&work_mem=8MB":                   "refuses the setting work_mem",
			strings.Replace(location, "@", "-wrong@", 1): "password",
		} {
			_, err := Open(t.Context(), location)
			wantUnavailable(t, err, want)
			wantNoPassword(t, err)
		}
	})

	t.Run("what it drops is noticed", func(t *testing.T) {
		direct := server.NewDatabase(t)
		through := server.StartPgBouncer(t, "ignore_startup_parameters = search_path, synchronous_commit, options")
		for options, want := range map[string]string{
			"&search_path=ledger":                "drops the setting search_path",
			"&options=-c%20search_path%3Dledger": "drops the setting search_path",
			"&options=--search-path%3Dledger":    "drops the setting search_path",
			"&synchronous_commit=remote_apply":   "drops the setting synchronous_commit",
		} {
			_, err := Open(t.Context(), through(direct)+options)
			wantFault(t, err, fault.StorageUnavailable, want)
		}

		// The fix that the message gives.
		server.Exec(t, `CREATE SCHEMA ledger`, `ALTER ROLE rulesd IN DATABASE postgres SET search_path = ledger, public`)
		through = server.StartPgBouncer(t, "ignore_startup_parameters = search_path")
		for _, options := range []string{"", "&search_path=ledger,public"} {
			s := open(t, through(server.URL)+options)
			same(t, "schemas", ask(t, s.readers, `SELECT string_agg(schemaname, ' ') FROM pg_tables WHERE tablename = 'records'`), "ledger")
		}
	})

	t.Run("a pool that is too small is explained", func(t *testing.T) {
		through := server.StartPgBouncer(t, "pool_mode = session", "default_pool_size = 1")
		_, err := Open(t.Context(), through(server.NewDatabase(t))+"&connect_timeout=1")
		wantUnavailable(t, err, "pool_size")
	})
}
