package storage

import (
	"maps"
	"slices"
	"testing"

	"github.com/rulesd/rulesd/test/ledgertest"
	"github.com/rulesd/rulesd/test/testkit"
)

// conformance is what both stores must do, beside being ledgers. Each test gets the location of an empty database.
var conformance = map[string]func(t *testing.T, location string){
	"the first version wins":                firstVersionWins,
	"which version is current":              whichVersionIsCurrent,
	"a name keeps its system":               nameKeepsItsSystem,
	"versions are listed in order":          versionsAreListedInOrder,
	"rival versions":                        rivalVersions,
	"a playthrough is in order of writing":  playthroughIsInOrderOfWriting,
	"large bodies are kept small and whole": largeBodiesAreKeptSmallAndWhole,
	"a version stays released":              versionStaysReleased,
	"searches are exact":                    searchesAreExact,
	"a malformed version is refused":        malformedVersionIsRefused,
	"the schema refuses changes":            schemaRefusesChanges,
	"a closed store refuses":                closedStoreRefuses,
	"filters agree with a plain scan":       filtersAgreeWithPlainScan,
	"large bodies end a page":               largeBodiesEndAPage,
	"new records do not shift pages":        newRecordsDoNotShiftPages,
	"rivals within one batch":               rivalsWithinOneBatch,
	"a bad record spares its batch":         badRecordSparesItsBatch,
	"a cancelled caller is told truly":      cancelledCallerIsToldTruly,
	"opening together":                      openingTogether,
	"a migration is applied once":           migrationIsAppliedOnce,
	"format 1 is migrated in place":         format1IsMigratedInPlace,
	"format 1 is read as it is":             format1IsReadAsItIs,
	"format 2 is migrated in place":         format2IsMigratedInPlace,
	"format 2 is read as it is":             format2IsReadAsItIs,
	"a killed migration loses nothing":      killedMigrationLosesNothing,
	"readers pass over what is erased":      readersPassOverWhatIsErased,
	"play goes on beside pruning":           playGoesOnBesidePruning,
	"a newer format is refused":             newerFormatIsRefused,
	"a copy there and back is whole":        copyThereAndBackIsWhole,
	"a copy of a busy store is of a time":   copyOfBusyStore,
	"a copy refuses a used destination":     copyRefusesUsedDestination,
	"a copy that differs leaves nothing":    copyThatDiffersLeavesNothing,
}

func TestSQLiteConforms(t *testing.T) {
	t.Parallel()
	conform(t, newFile, 1)
}

func TestPostgresConforms(t *testing.T) {
	t.Parallel()
	conform(t, testkit.StartPostgres(t).NewDatabase, 10)
}

// In its short form, conform runs all of the cases about the ledger and steps, and the first of every oneIn of the others.
func conform(t *testing.T, newDatabase func(testing.TB) string, oneIn int) {
	conformAsLedger(t, newDatabase)
	testSteps(t, newDatabase)
	for _, name := range testkit.Sample(slices.Sorted(maps.Keys(conformance)), oneIn) {
		t.Run(name, func(t *testing.T) { conformance[name](t, newDatabase(t)) })
	}
}

func conformAsLedger(t *testing.T, newDatabase func(testing.TB) string) {
	ledgertest.Run(t, func(t *testing.T) ledgertest.Opener {
		location := newDatabase(t)
		return func() ledgertest.Ledger { return open(t, location) }
	})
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
