package storage

import (
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

// conformance is what both stores must do. Each test gets the location of an empty database.
var conformance = map[string]func(t *testing.T, location string){
	"the first version wins":              firstVersionWins,
	"which version is current":            whichVersionIsCurrent,
	"a name keeps its system":             nameKeepsItsSystem,
	"versions are listed in order":        versionsAreListedInOrder,
	"rival versions":                      rivalVersions,
	"the first record wins":               firstRecordWins,
	"a playthrough is oldest first":       playthroughIsOldestFirst,
	"keys are exact":                      keysAreExact,
	"malformed records are refused":       malformedRecordsAreRefused,
	"the schema refuses changes":          schemaRefusesChanges,
	"a closed store refuses":              closedStoreRefuses,
	"filters agree with a plain scan":     filtersAgreeWithPlainScan,
	"large bodies end a page":             largeBodiesEndAPage,
	"new records do not shift pages":      newRecordsDoNotShiftPages,
	"rival endings":                       rivalEndings,
	"rivals within one batch":             rivalsWithinOneBatch,
	"a bad record spares its batch":       badRecordSparesItsBatch,
	"a cancelled caller is told truly":    cancelledCallerIsToldTruly,
	"the ledger is linearizable":          ledgerIsLinearizable,
	"opening together":                    openingTogether,
	"a migration is applied once":         migrationIsAppliedOnce,
	"a newer format is refused":           newerFormatIsRefused,
	"a copy there and back is whole":      copyThereAndBackIsWhole,
	"a copy of a busy store is of a time": copyOfBusyStore,
	"a copy refuses a used destination":   copyRefusesUsedDestination,
	"a copy that differs leaves nothing":  copyThatDiffersLeavesNothing,
}

func TestSQLiteConforms(t *testing.T) {
	t.Parallel()
	conform(t, newFile)
}

func TestPostgresConforms(t *testing.T) {
	t.Parallel()
	conform(t, testkit.StartPostgres(t).NewDatabase)
}

func conform(t *testing.T, newDatabase func(testing.TB) string) {
	for name, test := range conformance {
		t.Run(name, func(t *testing.T) { test(t, newDatabase(t)) })
	}
}

// onInsert makes the database refuse, or drop in silence, the record with the id "bad".
func onInsert(t *testing.T, s *Store, refuse bool) {
	t.Helper()
	sqliteAction, postgresAction := "RAISE(IGNORE)", "RETURN NULL"
	if refuse {
		sqliteAction, postgresAction = "RAISE(ABORT, 'bad')", "RAISE EXCEPTION 'bad'"
	}
	const trigger = `CREATE TRIGGER bad BEFORE INSERT ON records FOR EACH ROW WHEN (NEW.resolution_id = 'bad') `
	if s.dialect.remote {
		run(t, s.writers, `CREATE FUNCTION bad() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN `+postgresAction+`; END $$`,
			trigger+`EXECUTE FUNCTION bad()`)
		return
	}
	run(t, s.writers, trigger+`BEGIN SELECT `+sqliteAction+`; END`)
}
