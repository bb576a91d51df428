package storage

import (
	"context"
	"database/sql"
	"embed"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

const (
	// schemaVersion is the number of the last migration.
	schemaVersion = 3
	// lastRecordChange is the earliest format whose records and summaries are read as those of schemaVersion are.
	lastRecordChange = 2
	// unclaimed is the version of an empty database.
	unclaimed       = -1
	migrationsTable = "rulesd_migrations"
)

//go:embed migrations
var migrations embed.FS

// inspect returns a database's schema version, or refuses one that this release must not touch.
func inspect(ctx context.Context, db querier, d *dialect) (version int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	var ours, occupied bool
	switch err := db.QueryRowContext(ctx, d.identify).Scan(&ours, &occupied); {
	case err != nil:
		return 0, err
	case !ours && occupied:
		return 0, refusal("the database is not rulesd's, and holds another program's data: name a new file or an empty PostgreSQL schema")
	case !ours:
		return unclaimed, nil
	}
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+migrationsTable).Scan(&version); err != nil {
		return 0, err
	}
	if version > schemaVersion {
		return 0, refusal("the database is from a newer release (its format is %d, and this release knows up to %d): upgrade rulesd",
			version, schemaVersion)
	}
	return version, nil
}

// migrate brings the schema up to date. Of processes that run a migration
// together, one commits it; the others roll back, and see that it is done.
func (s *Store) migrate(ctx context.Context) error {
	version, err := inspect(ctx, s.writers, s.dialect)
	s.migrated = 0 < version && version < schemaVersion
	upgrading := version < schemaVersion
	for err == nil && version < schemaVersion {
		before := version
		failure := s.upgrade(ctx, version)
		version, err = inspect(ctx, s.writers, s.dialect)
		if failure != nil && version <= before {
			if s.migrated && explain(failure) == isFull {
				return refusalBecause(isTooFullToMigrate, failure)
			}
			return failure
		}
	}
	if err == nil && upgrading && s.disk != nil {
		s.disk.allowShrinking(ctx)
	}
	return err
}

func (s *Store) upgrade(ctx context.Context, from int64) error {
	history, err := database.NewStore(s.dialect.goose, migrationsTable)
	if err != nil {
		return err
	}
	if from == unclaimed {
		return s.claim(ctx, history)
	}
	provider, err := goose.NewProvider(goose.DialectCustom, s.writers, nil,
		goose.WithStore(history), goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(s.goMigrations()...))
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, from+1)
	return err
}

// claim makes an empty database ours. Left to itself, goose would create its
// table without a lock, and would let two processes record one migration.
func (s *Store) claim(ctx context.Context, history database.Store) error {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	return transact(ctx, s.writers, func(tx *sql.Tx) error {
		if err := execute(ctx, tx, s.dialect.lockSchema); err != nil {
			return err
		}
		if version, err := inspect(ctx, tx, s.dialect); err != nil || version != unclaimed {
			return err
		}
		if err := history.CreateVersionTable(ctx, tx); err != nil {
			return err
		}
		if err := history.Insert(ctx, tx, database.InsertRequest{Version: 0}); err != nil {
			return err
		}
		return execute(ctx, tx, s.dialect.mark, `CREATE UNIQUE INDEX rulesd_migrations_once ON `+migrationsTable+` (version_id)`)
	})
}
