package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestPostgres(t *testing.T) {
	t.Parallel()
	server := testkit.StartPostgres(t)

	t.Run("commits are synchronous", func(t *testing.T) {
		for asked, want := range map[string]string{"off": "on", "local": "on", "remote_write": "on", "remote_apply": "remote_apply"} {
			s := open(t, server.NewDatabase(t)+"&synchronous_commit="+asked)
			requireSettings(t, s, want)
			record(t, s, strike("s"))
		}
	})

	t.Run("text sorts by bytes in any locale", func(t *testing.T) {
		same(t, "collations", ask(t, open(t, server.URL).readers, `SELECT string_agg(DISTINCT COALESCE(collation_name, 'default'), ' ')
			FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'text'`), "C")
	})

	t.Run("a stricter default isolation changes nothing", func(t *testing.T) {
		testkit.Long(t)
		conformAsLedger(t, func(t testing.TB) string {
			return server.NewDatabase(t) + "&default_transaction_isolation=serializable"
		})
	})

	t.Run("a wrong URL is explained", func(t *testing.T) {
		for location, want := range map[string]string{
			strings.Replace(server.URL, "@", "-wrong@", 1):  "password",
			strings.Replace(server.URL, "?", "_absent?", 1): "does not exist",
			server.URL + "&search_path=absent":              "does not exist",
			server.URL + "&serch_path=ledger":               "refused an option",
			server.URL + "&work_mem=much":                   "refused an option",
			server.URL + "&target_session_attrs=standby":    "target_session_attrs",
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

	t.Run("a connection has a lifetime", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s := open(t, server.URL)
			backends := func() (all []string) {
				for _, pool := range []*sql.DB{s.readers, s.writers, s.reports} {
					all = append(all, ask(t, pool, `SELECT pg_backend_pid()`))
				}
				return all
			}
			first := backends()
			time.Sleep(postgresLifetime - time.Second)
			same(t, "backends within the lifetime", backends(), first)
			time.Sleep(2 * time.Second)
			for i, backend := range backends() {
				same(t, "whether a backend was kept", backend == first[i], false)
			}
		})
	})

	t.Run("a role that may only read is not ready", func(t *testing.T) {
		open(t, server.URL)
		server.Exec(t, `CREATE ROLE clerk LOGIN PASSWORD '`+testkit.PostgresPassword+`'`,
			`GRANT SELECT ON ALL TABLES IN SCHEMA public TO clerk`, `REVOKE SELECT ON pg_stat_activity FROM public`)
		s := open(t, strings.Replace(server.URL, "rulesd:", "clerk:", 1))
		wantUnavailable(t, s.Ping(t.Context()), "grants")
		server.Exec(t, `GRANT INSERT ON records TO clerk`)
		check(t, s.Ping(t.Context()))
	})

	t.Run("a commit that is cut off says that its outcome is unknown", func(t *testing.T) {
		s := open(t, server.NewDatabase(t))
		run(t, s.writers, `CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
				IF NEW.resolution_id = 'refused' THEN RAISE EXCEPTION 'no'; END IF;
				PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NULL; END $$`,
			`CREATE CONSTRAINT TRIGGER cut AFTER INSERT ON records INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION cut()`)
		for id, unknown := range map[string]bool{"cut": true, "refused": false} {
			_, _, err := s.Append(t.Context(), strike(id))
			wantUnavailable(t, err, "try again")
			same(t, id, strings.Contains(fmt.Sprint(err), "may have taken effect"), unknown)
		}
	})

	t.Run("a lock is waited for only so long", func(t *testing.T) {
		testkit.Long(t)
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
	testkit.Long(t)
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

// requireSettings makes the database refuse a record whose own transaction lacks rulesd's settings.
func requireSettings(t *testing.T, s *Store, synchronousCommit string) {
	t.Helper()
	run(t, s.writers, `CREATE FUNCTION require() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			ASSERT current_setting('synchronous_commit') = '`+synchronousCommit+`', current_setting('synchronous_commit');
			ASSERT current_setting('idle_in_transaction_session_timeout') = '30s'; RETURN NULL; END $$`,
		`CREATE CONSTRAINT TRIGGER require AFTER INSERT ON records INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION require()`)
}

func wantNoPassword(t *testing.T, err error) {
	t.Helper()
	if strings.Contains(fmt.Sprint(err), testkit.PostgresPassword) {
		t.Errorf("the password is in %q", err)
	}
}
