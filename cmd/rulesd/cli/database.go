package cli

import (
	"context"
	"errors"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/storage"
)

// emptyDatabase stands for one that is not there. It holds nothing, and takes nothing.
type emptyDatabase struct{}

func (emptyDatabase) Version(context.Context, string, string) (stored.Version, bool, error) {
	return stored.Version{}, false, nil
}

func (emptyDatabase) CurrentVersion(context.Context, string) (string, bool, error) {
	return "", false, nil
}

func (emptyDatabase) Versions(context.Context, string) ([]stored.Version, error) { return nil, nil }

func (emptyDatabase) CurrentVersions(context.Context) ([]stored.Version, error) { return nil, nil }

func (emptyDatabase) AddVersion(context.Context, stored.Version, bool) (stored.Version, bool, error) {
	return stored.Version{}, false, errors.New("there is no database to publish to; name one with --db")
}

func (emptyDatabase) Promote(context.Context, string, string) (bool, error) { return false, nil }

func (emptyDatabase) Record(context.Context, string) (ledger.Record, bool, error) {
	return ledger.Record{}, false, nil
}

func (emptyDatabase) WalkPlaythrough(context.Context, string, string, func(ledger.Record, string) bool) error {
	return nil
}

func (emptyDatabase) Records(context.Context, stored.Filter, string, int) ([]ledger.Record, string, error) {
	return nil, "", nil
}

func (emptyDatabase) Tallies(context.Context, stored.Filter) ([]stored.Tally, error) { return nil, nil }

func (emptyDatabase) Steps(context.Context, string) ([]stored.StepCount, error) { return nil, nil }

const migratedNote = "the database was an earlier release's, and is now migrated: stop any server of that release that uses it"

// lazyDatabase is only read until its first write, so that a command which reads, or is refused, makes and migrates no file.
type lazyDatabase struct {
	operations.Database
	// openToWrite is nil once it has succeeded.
	openToWrite func(context.Context) (*storage.Store, error)
}

func (d *lazyDatabase) makeWritable(ctx context.Context) error {
	if d.openToWrite == nil {
		return nil
	}
	store, err := d.openToWrite(ctx)
	if err == nil {
		d.Database, d.openToWrite = store, nil
	}
	return err
}

func (d *lazyDatabase) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (stored.Version, bool, error) {
	if err := d.makeWritable(ctx); err != nil {
		return stored.Version{}, false, err
	}
	return d.Database.AddVersion(ctx, v, makeCurrent)
}

func (d *lazyDatabase) Promote(ctx context.Context, name, version string) (bool, error) {
	if err := d.makeWritable(ctx); err != nil {
		return false, err
	}
	return d.Database.Promote(ctx, name, version)
}
