package ledger

import (
	"context"
	"time"
)

// Eraser is a [Ledger] whose records can be removed. The key of an erased record is free again.
//
// Each method removes the records that were there when it began, perhaps in several
// steps, and counts them. After an error some may be gone, and another call removes
// the rest. An empty playthrough or owner stands for no record.
type Eraser interface {
	// ErasePlaythrough erases a playthrough's records of every kind.
	ErasePlaythrough(ctx context.Context, playthrough string) (erased int64, err error)
	// EraseOwner erases every record of an owner.
	EraseOwner(ctx context.Context, owner string) (erased int64, err error)
	// PruneStrikes erases the strikes and rounds that were recorded before a time.
	PruneStrikes(ctx context.Context, before time.Time) (erased int64, err error)
}
