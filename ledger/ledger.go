// Package ledger defines the record of a result, and the ledger in which the
// first record for a key wins.
//
// [Memory] is a ledger that lasts as long as the process. Package storage has
// ones on SQLite and PostgreSQL, and a game can write its own.
package ledger

import (
	"context"
	"time"
)

// Ledger is all that play needs of a place to keep records. Games implement
// it, so what else a referee can use is asked for in another interface.
//
// Its methods are called from many goroutines at once. A key that has no record
// is not an error. Any error reaches the referee's caller as it is; if it comes
// from Append, the record may or may not have been written, and a retry tells which.
type Ledger interface {
	// Append writes r unless its key is taken, as one atomic step, and returns
	// the record that then holds the key. It sets RecordedAt if that is zero.
	//
	// An encounter's key is its Playthrough and Encounter; if that is free but its
	// ResolutionID is another record's, the error has the code id_conflict.
	// The key of any other kind, now or in a later release, is its ResolutionID.
	Append(ctx context.Context, r Record) (winner Record, written bool, err error)
	// Record returns the record, of any kind, that has this id.
	Record(ctx context.Context, resolutionID string) (r Record, found bool, err error)
	// Encounter returns the record of how an encounter ended.
	Encounter(ctx context.Context, playthrough, encounter string) (r Record, found bool, err error)
}

// The kinds of record.
const (
	KindStrike    = "strike"
	KindRound     = "round"
	KindEncounter = "encounter"
)

// Record is one entry of a ledger. It never changes once it is written, and only an [Eraser] removes it.
type Record struct {
	// ResolutionID is unique among records of all kinds.
	ResolutionID string
	// Kind is [KindStrike], [KindRound] or [KindEncounter].
	Kind string
	// Rules is name@version.
	Rules string
	// Result is how an encounter ended, the status of a strike's target, or the worst among a round's.
	Result string
	// Playthrough and Encounter are an encounter's key. The other kinds may have a Playthrough.
	Playthrough string
	Encounter   string
	RecordedAt  time.Time
	// Request and Reply are kept byte for byte. They belong to the caller, both
	// when it gives a record and when it gets one, so a ledger keeps copies.
	Request []byte
	Reply   []byte
	// Owner is the player's account, if the game gave one.
	Owner string
}
