package stored

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rulesd/rulesd/base/fault"
)

// MaxKeyBytes is above the API's limits, and keeps any index entry within PostgreSQL's.
const MaxKeyBytes = 512

// ValidKeys reports whether every database can hold these keys. No other key is
// ever stored, so a search for one finds nothing without asking.
func ValidKeys(keys ...string) bool {
	for _, key := range keys {
		if len(key) > MaxKeyBytes || strings.IndexByte(key, 0) >= 0 || !utf8.ValidString(key) {
			return false
		}
	}
	return true
}

// InvalidKey is the error for keys that [ValidKeys] refuses.
func InvalidKey(code fault.Code) error {
	return fault.New(code, "an id or name cannot be stored: use UTF-8 text of at most %d bytes, without NUL", MaxKeyBytes)
}

// CheckRecord refuses a record that lacks its key, or holds a name that not every ledger could store.
func CheckRecord(resolutionID, kind, rules, result, playthrough, encounter, owner string) error {
	switch {
	case !ValidKeys(resolutionID, rules, result, playthrough, encounter, owner):
		return InvalidKey(fault.InvalidRequest)
	case resolutionID == "":
		return fault.New(fault.InvalidRequest, "a record needs a resolution id")
	case (kind == "strike" || kind == "round") && encounter == "",
		kind == "encounter" && playthrough != "" && encounter != "":
		return nil
	}
	return fault.New(fault.InvalidRequest, "a record is an encounter, with a playthrough and an encounter, or a strike or a round, with no encounter")
}

// ErrBadCursor refuses a cursor that names no place.
var ErrBadCursor = fault.At(fault.InvalidRequest, "/cursor", "is not one that a page gave: send the last page's cursor unchanged, or none for the first page")

// IDTaken is the error for an encounter whose resolution id is another record's.
func IDTaken(resolutionID string) error {
	return fault.New(fault.IDConflict, "the resolution id %q belongs to another record: use another id", resolutionID)
}

// Timestamp returns t as it will be read back, or the present if t is zero.
func Timestamp(t time.Time) time.Time {
	if t.IsZero() {
		t = time.Now()
	}
	return time.UnixMicro(t.UnixMicro()).UTC()
}
