package e2e

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sync/errgroup"
	_ "modernc.org/sqlite"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestOnSQLite(t *testing.T) {
	t.Parallel()
	runOnStore(t, newFile, "prune")
}

func TestOnPostgres(t *testing.T) {
	t.Parallel()
	postgres := testkit.StartPostgres(t)
	runOnStore(t, func(t *testing.T) string { return postgres.NewDatabase(t) }, "prune", "soak", "hang-up", "versions", "owners", "newer")
}

func runOnStore(t *testing.T, newDatabase func(*testing.T) string, longOnly ...string) {
	for name, test := range map[string]func(t *testing.T, db string){
		"kill":     killsLoseNothing,
		"rivals":   rivalEndingsLeaveOneRecord,
		"soak":     everyEncounterEndsOnce,
		"hang-up":  hangingUpIsSafe,
		"versions": versionsSpreadWithinASecond,
		"owners":   ownersOutlastCopies,
		"steps":    stepsOutlastAStop,
		"prune":    oldStrikesArePruned,
		"newer":    newerDatabaseIsRefused,
	} {
		t.Run(name, func(t *testing.T) {
			if slices.Contains(longOnly, name) {
				testkit.Long(t)
			}
			test(t, newDatabase(t))
		})
	}
}

// startTogether has replicas race to migrate a new database.
func startTogether(t *testing.T, db string, count int, flags ...string) []*testkit.Server {
	servers := make([]*testkit.Server, count)
	for i := range servers {
		servers[i] = testkit.Launch(t, testkit.ServeCommand(t, append([]string{"--db", db}, flags...)...))
	}
	for _, s := range servers {
		s.Ready(t)
	}
	return servers
}

func killsLoseNothing(t *testing.T, db string) {
	games := startCrowd(t, startTogether(t, db, 2)...)
	random := rand.New(rand.NewPCG(2, 2))
	for round := 0; round < *rounds || games.cut.Load() == 0; round++ {
		games.awaitMore(&games.answered, 50+random.IntN(200))
		games.killAndReplace(db, round)
	}
	games.finish(games.pick())
	wantSoundFile(t, db)
}

func wantSoundFile(t *testing.T, db string) {
	if !isPostgres(db) {
		var verdict string
		check(t, connect(t, db).QueryRowContext(t.Context(), `PRAGMA integrity_check`).Scan(&verdict))
		same(t, "the file's integrity", verdict, "ok")
	}
}

func rivalEndingsLeaveOneRecord(t *testing.T, db string) {
	const rivals = 12
	servers, w := startTogether(t, db, 4), newWitness()
	for encounter := range 10 * *rounds {
		playthrough := strconv.Itoa(encounter)
		var callers errgroup.Group
		for rival := range rivals {
			callers.Go(func() error {
				r, err := ending(playthrough, encounter+rival).try(t.Context(), servers[rival%len(servers)])
				if err != nil {
					return err
				}
				return w.hear(endingKey(playthrough), r)
			})
		}
		check(t, callers.Wait())
		same(t, "whether a caller was told that it wrote the record", w.claimed[endingKey(playthrough)], true)
	}
	for _, s := range servers {
		same(t, "the records", holdings(t, s), w.soFar())
	}
}

// A lock holds each write in its transaction while the caller hangs up.
func hangingUpIsSafe(t *testing.T, db string) {
	s, other, w := testkit.Serve(t, "--db", db), connect(t, db), newWitness()
	// A key that no retry claims was written for a caller who had gone.
	for round := 0; round < *rounds || len(w.claimed) == len(w.told) && round < 100; round++ {
		id := strconv.Itoa(round)
		for _, sent := range []write{{strike(id, "mineuchi"), strikeKey(id)}, {ending(id, round), endingKey(id)}} {
			awaitInFlight(t, s, 0)
			unlock := lockWrites(t, other, db)
			ctx, hangUp := context.WithCancel(t.Context())
			var caller errgroup.Group
			caller.Go(func() error { _, err := sent.try(ctx, s); return err })
			awaitInFlight(t, s, 1)
			time.Sleep(time.Duration(round%4) * 10 * time.Millisecond) // any moment must be safe
			hangUp()
			_ = caller.Wait() // it heard nothing, or a 503 if the lock outlasted the server's wait
			unlock()

			for range 2 {
				check(t, w.hear(sent.key, sent.send(t, s)))
			}
		}
	}
	awaitInFlight(t, s, 0)
	same(t, "the records", holdings(t, s), w.soFar())
	if len(w.claimed) == len(w.told) {
		t.Error("every retry was the first write, so no caller hung up in mid-commit")
	}
}

func versionsSpreadWithinASecond(t *testing.T, db string) {
	servers := startTogether(t, db, 2)
	author, game := servers[0], servers[1]
	seen := func(change call, damageCap int) {
		t.Helper()
		change.succeeds(t, author, `{}`)
		// Only a call sent after the second counts against it, so a slow machine cannot fail this.
		for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			if strings.Contains(string(strike("", "gentle").send(t, game).body), fmt.Sprintf(`"damage":%d,`, damageCap)) {
				break
			}
		}
		strike("", "gentle").succeeds(t, game, fmt.Sprintf(`{"damage": %d}`, damageCap))
	}

	same(t, "before it is published", strike("", "gentle").send(t, game).status, 404)
	seen(publish("gentle", "1", 1), 1)
	publish("gentle", "2", 2).succeeds(t, author, `{"current": false}`)
	strike("", "gentle@2").succeeds(t, game, `{"damage": 2}`)
	seen(promoteGentle("2"), 2)
	seen(promoteGentle("1"), 1)
}

func newerDatabaseIsRefused(t *testing.T, db string) {
	leaveRecord(t, db)
	other := connect(t, db)
	_, err := other.ExecContext(t.Context(), `INSERT INTO rulesd_migrations (version_id, is_applied) VALUES (9999, true)`)
	check(t, err)
	check(t, other.Close())

	if !isPostgres(db) {
		defer wantUntouched(t, db)()
	}
	wantNoStart(t, testkit.ServeCommand(t, "--db", db), "newer release")
	wantRun(t, 1, "newer release", "rules", "list", "--db", db)
	wantRun(t, 1, "newer release", "copy", db, newFile(t))
}

func isPostgres(db string) bool { return strings.HasPrefix(db, "postgres://") }

// connect opens a database as another program would.
func connect(t *testing.T, db string) *sql.DB {
	driver, source := "sqlite", db+"?_txlock=immediate&_pragma=busy_timeout(60000)"
	if isPostgres(db) {
		driver, source = "pgx", db
	}
	other, err := sql.Open(driver, source)
	check(t, err)
	t.Cleanup(func() { _ = other.Close() })
	return other
}

// lockWrites leaves reads free.
func lockWrites(t *testing.T, other *sql.DB, db string) (unlock func()) {
	tx, err := other.BeginTx(t.Context(), nil)
	check(t, err)
	if isPostgres(db) {
		_, err = tx.ExecContext(t.Context(), `LOCK TABLE records IN EXCLUSIVE MODE`)
		check(t, err)
	}
	return func() { check(t, tx.Rollback()) }
}
