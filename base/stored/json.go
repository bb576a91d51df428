package stored

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
)

// read takes what package encode wrote, which may be of any size and needs no repair.
func read(text []byte, into any, rejectUnknown bool) error {
	return json.Unmarshal(text, into, jsontext.AllowDuplicateNames(true), json.RejectUnknownMembers(rejectUnknown))
}

// ReadBody reads a record's request or reply. It skips fields that it does not
// know, which a newer replica may have written.
func ReadBody(body []byte, into any) error {
	if err := read(body, into, false); err != nil {
		return ErrDamaged(fmt.Errorf("reading a record: %w", err))
	}
	return nil
}

// ReadDocument reads a rule document. It refuses a field that it does not know,
// since the rules would play differently without it.
func ReadDocument(document []byte, into any) error {
	if err := read(document, into, true); err != nil {
		return fault.New(fault.InvalidRequest, "the document is not one that this release could have stored: %v", err)
	}
	return nil
}

// ErrDamaged is the error for a record that cannot be read. The cause may be nil.
func ErrDamaged(cause error) error {
	return &fault.Error{Code: fault.StorageUnavailable, Message: "a record is damaged: restore the database from a backup", Cause: cause}
}
