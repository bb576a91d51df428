package storage

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/dev/testkit"
)

func TestPostgres(t *testing.T) {
	t.Parallel()
	server := testkit.StartPostgres(t)

	t.Run("commits are synchronous", func(t *testing.T) {
		for asked, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
			same(t, asked, ask(t, open(t, server.URL+"&synchronous_commit="+asked).writers, `SHOW synchronous_commit`), want)
		}
	})

	t.Run("text sorts by bytes in any locale", func(t *testing.T) {
		same(t, "collations", ask(t, open(t, server.URL).readers, `SELECT string_agg(DISTINCT COALESCE(collation_name, 'default'), ' ')
			FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'text'`), "C")
	})

	t.Run("a stricter default isolation changes nothing", func(t *testing.T) {
		conformAsLedger(t, func(t testing.TB) string {
			return server.NewDatabase(t) + "&default_transaction_isolation=serializable"
		})
	})

	t.Run("a wrong URL is explained", func(t *testing.T) {
		for location, want := range map[string]string{
			strings.Replace(server.URL, "@", "-wrong@", 1):  "password",
			strings.Replace(server.URL, "?", "_absent?", 1): "does not exist",
			server.URL + "&search_path=absent":              "does not exist",
		} {
			_, err := Open(t.Context(), location)
			wantUnavailable(t, err, want)
			wantNoPassword(t, err)
		}
	})

	t.Run("another program's tables are left alone", func(t *testing.T) {
		location := server.NewDatabase(t)
		other, err := connectPostgres(t.Context(), location)
		check(t, err)
		defer other.closePools() //nolint:errcheck // the server is about to go
		run(t, other.writers, `CREATE TABLE records (best_lap int)`, `CREATE SCHEMA ledger`)
		_, err = Open(t.Context(), location)
		wantFault(t, err, fault.StorageUnavailable, "another program's")
		record(t, open(t, location+"&search_path=ledger"), strike("s"))
		same(t, "their tables", ask(t, other.readers, `SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'`), "records")
	})

	t.Run("read-only", func(t *testing.T) {
		open(t, server.URL)
		_, _, err := open(t, server.URL+"&default_transaction_read_only=on").Append(t.Context(), strike("s"))
		wantUnavailable(t, err, "read-only")
	})

	t.Run("a lock is waited for only so long", func(t *testing.T) {
		location := server.NewDatabase(t)
		s := open(t, location)
		other, err := open(t, location).writers.BeginTx(t.Context(), nil)
		check(t, err)
		check(t, execute(t.Context(), other, `LOCK TABLE records`))
		together(2, func(i int) {
			var err error
			if i == 0 {
				_, _, err = s.Append(t.Context(), strike("s"))
			} else {
				_, _, err = s.Encounter(t.Context(), "p", "kern")
			}
			wantUnavailable(t, err, "in time")
		})
		check(t, other.Rollback())
		record(t, s, strike("s"))
	})
}

func TestPostgresGoesAwayAndReturns(t *testing.T) {
	t.Parallel()
	server := testkit.StartPostgres(t)
	s := open(t, server.URL+"&synchronous_commit=off")
	for round, stop := range []func(testing.TB){server.Stop, server.Crash} {
		finish := keepWriting(t, s, fmt.Sprint(round), func(err error) { wantUnavailable(t, err, "cannot be reached") })
		stop(t)
		acknowledged := finish()
		_, err := Open(t.Context(), server.URL)
		for _, err := range append(everyCall(t, s), err) {
			wantUnavailable(t, err, "cannot be reached")
			wantNoPassword(t, err)
		}

		server.Start(t)
		// Each connection in the pools may fail once before it is replaced.
		for tries := 0; errors.Join(everyCall(t, s)...) != nil; tries++ {
			if tries > postgresReaders {
				t.Fatal("the store did not recover:", everyCall(t, s))
			}
		}
		wantAll(t, s, acknowledged)
	}
}

func wantNoPassword(t *testing.T, err error) {
	t.Helper()
	if strings.Contains(fmt.Sprint(err), testkit.PostgresPassword) {
		t.Errorf("the password is in %q", err)
	}
}
