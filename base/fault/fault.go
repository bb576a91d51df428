// Package fault is the one error type that users see: a stable code, a message
// that is safe to show, and the fields at fault.
package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Code says what went wrong, for programs. Codes never change their meaning.
type Code string

// These codes mean that what was sent is wrong.
const (
	Unreadable     Code = "unreadable"
	TooLarge       Code = "too_large"
	InvalidRequest Code = "invalid_request"
	InvalidRules   Code = "invalid_rules"
	InvalidState   Code = "invalid_state"
	TestsFailed    Code = "tests_failed"
	UnknownRules   Code = "unknown_rules"
	UnknownRecord  Code = "unknown_record"
)

// These codes mean that the request conflicts with what is stored.
const (
	IDConflict    Code = "id_conflict"
	VersionExists Code = "version_exists"
	NameReserved  Code = "name_reserved"
	RulesDiffer   Code = "rules_differ"
)

// These codes mean that the server is at fault. After all but Internal, the same call may work later.
const (
	StorageUnavailable Code = "storage_unavailable"
	Busy               Code = "busy"
	Internal           Code = "internal"
)

// Error is a refusal.
type Error struct {
	Code    Code
	Message string
	Fields  []Field
	// Cause is for the operator's log. Callers of the API never see it.
	Cause error
}

// Field is one mistake, and how to fix it.
type Field struct {
	// Pointer is the field's place in the request or document (RFC 6901).
	Pointer string `json:"pointer"`
	Message string `json:"message"`
	// Line counts from 1, and is 0 where it is not known.
	Line int `json:"line,omitzero"`
}

// New returns an error that is about no field in particular.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: shorten(fmt.Sprintf(format, args...))}
}

// At returns an error about one field.
func At(code Code, pointer, format string, args ...any) *Error {
	return In(code, Field{Pointer: pointer, Message: fmt.Sprintf(format, args...)})
}

// In returns an error about one or more fields, summed up by the first.
// It keeps as many of them as fit in a reply of 64 KB.
func In(code Code, fields ...Field) *Error {
	kept := fieldsThatFit(fields)
	message := kept[0].String()
	if len(fields) > 1 {
		message += fmt.Sprintf(" (and %d more)", len(fields)-1)
	}
	return &Error{Code: code, Message: message, Fields: kept}
}

// From returns the Error in err's chain. Any other error becomes the cause of
// an Internal one, so that its text is never shown by accident.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return &Error{Code: Internal, Message: "the server failed; its log has the cause", Cause: err}
}

// Is reports whether err's chain holds an Error with this code.
func Is(err error, code Code) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

// Reworded passes each mistake of an invalid request through reword, unless that is nil. Other errors pass through.
func Reworded(err error, reword func(*Field)) error {
	if reword == nil || !Is(err, InvalidRequest) || len(From(err).Fields) == 0 {
		return err
	}
	mistakes := slices.Clone(From(err).Fields)
	for i := range mistakes {
		reword(&mistakes[i])
	}
	return In(InvalidRequest, mistakes...)
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Message + ": " + e.Cause.Error()
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// String names the field as people write it: "attacker.melee: is required".
func (f Field) String() string {
	if f.Pointer == "" {
		return f.Message
	}
	return dotted.Replace(f.Pointer[1:]) + ": " + f.Message
}

var dotted = strings.NewReplacer("/", ".", "~1", "/", "~0", "~")
