// Package decode is the one reader of users' JSON and YAML, for every route and
// every file.
//
// It fills structs by their json tags. It accepts the forms that engines and
// people really send, where those have one meaning, and reports every other
// mistake with its place and its fix. A field's read tag may list:
//
//	required  missing, null and empty are mistakes
//	replace   in a patch, the value replaces the old one and is not merged into it
//	literal   in YAML, a number is kept as it was written: 1.0 is not 1
//	text      it and all below it are words for people, which may stand in curly quotes
//	state     a mistake inside has the code [fault.InvalidState]
//	unset0    0 stands for a default that is far from 0, so a number that only rounds to 0 is a mistake
//
// A string type with a method Values() []string is an enum. A known value is
// given its proper spelling; an unknown one is kept for the caller to refuse.
package decode

import (
	"bytes"
	"errors"
	"net/url"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

const (
	// MaxBytes limits a body or file, and a YAML document once its aliases are expanded.
	MaxBytes = 1 << 20
	maxDepth = 32
	// maxEntries limits the entries of all lists and maps together. Three bytes
	// of input can stand for a struct of a hundred.
	maxEntries = 50_000
	// maxMistakes bounds the reply to a body that is wrong throughout.
	maxMistakes = 100
)

// Raw is a value kept as clean JSON, to be read later.
type Raw = jsontext.Value

// ErrTooLarge refuses input over MaxBytes.
var ErrTooLarge = fault.New(fault.TooLarge, "the input is over %d bytes (1 MiB); send less at once", MaxBytes)

// Read fills the zero struct that into points to. After an error with code
// [fault.InvalidRequest], the fields that were right are filled all the same.
func Read(data []byte, into any) error {
	// Only what fails to parse is repaired, so clean JSON pays nothing for that.
	if len(data) > 0 && len(data) <= MaxBytes && data[0] == '{' {
		if err := bind(data, reflect.ValueOf(into).Elem(), reflect.Value{}, mode{}); !isSyntax(err) {
			return err
		}
	}
	return NewFile(data).Read(into)
}

// Merge applies a patch to the struct that into points to. Objects merge and
// lists replace. Zero, false and empty are values like any other, and null puts
// back what defaults has in that place, which may be nothing. Maps, lists and
// pointers are copied before they change, so into may be a shallow copy.
func Merge[T any](patch Raw, into, defaults *T) error {
	err := bind(patch, reflect.ValueOf(into).Elem(), reflect.ValueOf(defaults).Elem(), mode{patch: true})
	// A patch from a request has been parsed before, so only a Go caller's can be malformed.
	if isSyntax(err) {
		return diagnose(patch, err)
	}
	return err
}

// Query fills a struct from a URL's query, as if that were an object of strings.
func Query(query string, into any) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return fault.New(fault.Unreadable, "the query string cannot be read (%v); percent-encode its values and join them with &", err)
	}
	object := []byte{'{'}
	for _, name := range names.Sorted(values) {
		if len(values[name]) > 1 {
			return fault.At(fault.InvalidRequest, names.Segment(name), "is in the query twice; give it once")
		}
		if values.Get(name) == "" && planOf(reflect.TypeOf(into).Elem()).isFlag(name) {
			values.Set(name, "true") // If a bare ?dry_run were read as absent, the call would publish.
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		object = appendQuoted(append(appendQuoted(object, name), ':'), values.Get(name))
	}
	return bind(append(object, '}'), reflect.ValueOf(into).Elem(), reflect.Value{}, mode{query: true})
}

// IsEmpty reports whether a raw value is absent, null, "", [] or {}.
func IsEmpty(raw Raw) bool {
	raw = bytes.TrimSpace(raw)
	if len(raw) < 2 {
		return len(raw) == 0
	}
	switch string([]byte{raw[0], raw[len(raw)-1]}) {
	case `""`, "[]", "{}":
		return len(bytes.TrimSpace(raw[1:len(raw)-1])) == 0
	}
	return string(raw) == "null"
}

// Under moves an error's fields below a pointer. Other errors pass through.
func Under(pointer string, err error) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok || len(known.Fields) == 0 {
		return err
	}
	fields := make([]fault.Field, len(known.Fields))
	for i, field := range known.Fields {
		field.Pointer = pointer + field.Pointer
		fields[i] = field
	}
	return fault.In(known.Code, fields...)
}

func isSyntax(err error) bool {
	_, ok := errors.AsType[*jsontext.SyntacticError](err)
	return ok
}

// appendQuoted replaces bytes that are not UTF-8, which no known name holds.
func appendQuoted(json []byte, text string) []byte {
	json, _ = jsontext.AppendQuote(json, text)
	return json
}
