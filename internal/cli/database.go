package cli

import (
	"context"
	"errors"

	"github.com/rulesd/rulesd/internal/app/operations"
	"github.com/rulesd/rulesd/internal/support/stored"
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

// lazyDatabase is empty until its first version is added, so that a document that is refused leaves no file behind.
type lazyDatabase struct {
	operations.Database
	create func(context.Context) (*storage.Store, error)
}

func (d *lazyDatabase) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (stored.Version, bool, error) {
	if d.Database == (emptyDatabase{}) {
		store, err := d.create(ctx)
		if err != nil {
			return stored.Version{}, false, err
		}
		d.Database = store
	}
	return d.Database.AddVersion(ctx, v, makeCurrent)
}
