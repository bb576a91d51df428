package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/test/testkit"
)

func lookUp(t *testing.T, s *Store, playthrough string) (found bool, err error) {
	_, found, err = s.Encounter(t.Context(), playthrough, "kern")
	return found, err
}

// awaitRefusal waits until Ping gives this cause.
func awaitRefusal(t *testing.T, s *Store, cause string) {
	t.Helper()
	eventually(t, func() error {
		if err := s.Ping(t.Context()); !strings.Contains(fmt.Sprint(err), cause) {
			return errors.New(fmt.Sprint("Ping gave ", err))
		}
		return nil
	})
}

func TestReadOnlyPostgresIsLeftAndComesBack(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	server := testkit.StartPostgres(t)
	location := server.NewDatabase(t)
	record(t, open(t, location), ending("kept", "kept", "kern"))

	// A session keeps this setting when the database drops it, so only a new connection can write again.
	server.Exec(t, `ALTER DATABASE test_1 SET default_transaction_read_only = on`)
	s := open(t, location)
	_, _, appending := s.Append(t.Context(), strike("s"))
	_, _, publishing := s.AddVersion(t.Context(), version("a", "1", "a"), true)
	_, missing := lookUp(t, s, "other")
	_, insisting := Open(t.Context(), location+"&target_session_attrs=read-write")
	for _, err := range []error{s.Ping(t.Context()), appending, publishing, missing, insisting} {
		wantUnavailable(t, err, "default_transaction_read_only")
	}
	found, err := lookUp(t, s, "kept")
	same(t, "an ending that is there", []any{found, err}, []any{true, nil})

	server.Exec(t, `ALTER DATABASE test_1 RESET default_transaction_read_only`)
	eventually(t, func() error { return errors.Join(everyCall(t, s)...) })

	// This one reaches sessions that are already open.
	server.Set(t, "default_transaction_read_only", "on")
	awaitRefusal(t, s, "read-only")
}

func TestEveryPoolFollowsThePrimary(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	old := testkit.StartPostgres(t)
	record(t, open(t, old.URL), ending("before", "before", "kern"))
	next := old.StartStandby(t)

	t.Run("a standby is passed over", func(t *testing.T) {
		record(t, open(t, next.Or(old)), strike("s"))
	})
	t.Run("a silent host is passed over", func(t *testing.T) {
		silent, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer silent.Close()
		c, err := connectPostgres(t.Context(), strings.Replace(old.URL, "@", "@"+silent.Addr().String()+",", 1)+"&connect_timeout=10")
		check(t, err)
		check(t, c.closePools())
	})
	t.Run("a standby can be copied from", func(t *testing.T) {
		for _, location := range []string{next.URL, old.Or(next) + "&target_session_attrs=standby"} {
			from := open(t, location)
			same(t, "whether it is the standby", ask(t, from.reports, `SELECT pg_is_in_recovery()`), "true")
			to := open(t, newFile(t))
			_, err := Copy(t.Context(), from, to)
			check(t, err)
			wantAll(t, to, []string{"before"})
		}
	})

	// The old primary is fenced, and keeps every connection open.
	s := open(t, old.Or(next))
	check(t, errors.Join(everyCall(t, s)...))
	next.Promote(t)
	old.Set(t, "default_transaction_read_only", "on")
	record(t, open(t, next.URL), ending("after", "after", "kern"))
	record(t, open(t, next.URL), strike("rival"))

	// Readers and reports have only just been checked when a writer finds the new primary.
	for _, pool := range []*sql.DB{s.readers, s.reports} {
		conn, err := pool.Conn(t.Context())
		check(t, err)
		check(t, conn.Raw(func(raw any) error {
			raw.(*postgresConn).checkedAt = time.Now().Add(time.Hour)
			return nil
		}))
		check(t, conn.Close())
	}
	eventually(t, func() error {
		_, _, err := s.Append(t.Context(), strike("rival"))
		if err != nil && !fault.Is(err, fault.StorageUnavailable) {
			t.Fatal("the loser of a race was not shown the winner:", err)
		}
		return err
	})
	found, err := lookUp(t, s, "after")
	same(t, "an ending that only the new primary has", []any{found, err}, []any{true, nil})
	records, err := recordsOfPlaythrough(t.Context(), s, "after")
	same(t, "a report of it", []any{ids(records), err}, []any{[]string{"after"}, nil})
}

func TestUnreplicatedCommitIsNeverShown(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	primary := testkit.StartPostgres(t)
	s, other := open(t, primary.URL), open(t, primary.URL)
	standby := primary.StartStandby(t)
	standby.Crash(t)

	r := ending("e", "p", "kern")
	_, _, err := s.Append(t.Context(), r)
	wantUnavailable(t, err, "may have taken effect")
	for _, replica := range []*Store{s, other} {
		wantUnavailable(t, replica.Ping(t.Context()), "synchronous standby")
		for _, r := range []ledger.Record{r, strike("s")} {
			_, _, err = replica.Append(t.Context(), r)
			wantUnavailable(t, err, "synchronous standby")
		}
		found, err := lookUp(t, replica, "p")
		same(t, "an ending that the standby lacks", []any{found, err}, []any{false, nil})
	}
	same(t, "commits left waiting", ask(t, s.reports, `SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`), "1")

	standby.Start(t)
	eventually(t, func() error { return s.Ping(t.Context()) })
	winner, written, err := s.Append(t.Context(), ending("late", "p", "kern"))
	same(t, "a rival, once the standby is back", []any{winner.ResolutionID, written, err}, []any{"e", false, nil})
}
