package local

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
)

// records is a ledger in memory that history can read.
type records struct{ ledger.Memory }

// WalkPlaythrough is that of package storage. Its cursor is the id of the last record given.
func (r *records) WalkPlaythrough(ctx context.Context, playthrough, cursor string, visit func(r ledger.Record, next string) bool) error {
	endings, err := r.Endings(ctx, playthrough)
	if err != nil {
		return err
	}
	if cursor != "" {
		last := slices.IndexFunc(endings, func(s ledger.Summary) bool { return s.ResolutionID == cursor })
		if last < 0 {
			return stored.ErrBadCursor
		}
		endings = endings[last+1:]
	}
	for i, ending := range endings {
		next := ending.ResolutionID
		if i == len(endings)-1 {
			next = ""
		}
		if record, _, err := r.Record(ctx, ending.ResolutionID); err != nil || !visit(record, next) {
			return err
		}
	}
	return nil
}
