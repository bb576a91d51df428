// Package validate collects every mistake in a value, each with its place and its fix.
// It allocates only when there is one, so the cores can check on every call.
package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// Both cores share these limits. Within them nothing overflows.
const (
	MaxTime   = 10_000_000_000 * fixed.Unit
	MaxAmount = 1_000_000_000 * fixed.Unit
	// MaxSnapshotBytes limits a snapshot's lists, so that it fits in a request of 1 MiB with room for the rest.
	MaxSnapshotBytes = 960 << 10

	// maxTextBytes limits a caption or another sentence.
	maxTextBytes = 1000
	// maxMistakes bounds the reply to a body that is wrong throughout.
	maxMistakes = 100
)

// Report is a list of mistakes. Pointers are relative to the enclosing call of
// In, Item or Entries.
type Report struct {
	fields    []fault.Field
	suggester names.Suggester
}

// OK reports whether nothing is wrong so far.
func (r *Report) OK() bool { return len(r.fields) == 0 }

// Count is the number of mistakes so far.
func (r *Report) Count() int { return len(r.fields) }

// Full reports whether further mistakes would go unrecorded.
func (r *Report) Full() bool { return len(r.fields) >= maxMistakes }

// Err returns the mistakes under one code, or nil.
func (r *Report) Err(code fault.Code) error {
	if r.OK() {
		return nil
	}
	return fault.In(code, r.fields...)
}

// Addf records a mistake.
func (r *Report) Addf(pointer, format string, args ...any) {
	if !r.Full() {
		r.fields = append(r.fields, fault.Field{Pointer: pointer, Message: fmt.Sprintf(format, args...)})
	}
}

// In runs the checks of the object at pointer.
func (r *Report) In(pointer string, check func()) {
	first := len(r.fields)
	check()
	r.prefix(first, pointer)
}

// Item runs the checks of one item of the list at pointer.
func (r *Report) Item(pointer string, index int, check func()) {
	first := len(r.fields)
	check()
	if len(r.fields) > first {
		r.prefix(first, pointer+"/"+strconv.Itoa(index))
	}
}

func (r *Report) prefix(first int, pointer string) {
	for i := first; i < len(r.fields); i++ {
		r.fields[i].Pointer = pointer + r.fields[i].Pointer
	}
}

// Entries checks a map's names and values in order, and returns what check
// makes of each under its folded name, ready for [names.Find].
func Entries[V, Made any](r *Report, pointer string, entries map[string]V, check func(name string, value V) Made) map[string]Made {
	made := make(map[string]Made, len(entries))
	for _, name := range names.Sorted(entries) {
		if r.Full() { // Nothing more can be reported, and the result will not be used.
			break
		}
		r.In(pointer+names.Segment(name), func() {
			r.Name("", name)
			if _, twice := made[names.Fold(name)]; twice {
				r.Addf("", "differs from another name only in case or spacing; keep one")
			}
			made[names.Fold(name)] = check(name, entries[name])
		})
	}
	return made
}

// Unknown records a name that is not among the known ones. It calls known only if it will suggest one.
func (r *Report) Unknown(pointer, what, name string, known func() []string) {
	if !r.Full() {
		r.Addf(pointer, "%s", r.suggester.Unknown(what, name, known))
	}
}

// UnknownKey is [Report.Unknown] for a name that is not in a map.
func UnknownKey[V any](r *Report, pointer, what, name string, entries map[string]V) {
	r.Unknown(pointer, what, name, func() []string { return names.Sorted(entries) })
}

// Range checks that value is from low to high.
func Range[N fixed.Milli | fixed.Micro | int](r *Report, pointer string, value, low, high N) {
	if value < low || value > high {
		r.Addf(pointer, "is %v; use a number from %v to %v", value, low, high)
	}
}

// Fraction checks that value is from 0 to 1, and spots a percentage.
func (r *Report) Fraction(pointer string, value fixed.Micro) {
	if value > fixed.One && value <= 100*fixed.One {
		r.Addf(pointer, "is %v, but must be a fraction from 0 to 1; for %v%% write %v", value, value, fixed.MulDiv(value, 1, 100))
		return
	}
	Range(r, pointer, value, 0, fixed.One)
}

// Time checks a moment or a length of time.
func (r *Report) Time(pointer string, value fixed.Milli) { Range(r, pointer, value, 0, MaxTime) }

// Amount checks hit points or damage.
func (r *Report) Amount(pointer string, value fixed.Milli) { Range(r, pointer, value, 0, MaxAmount) }

// Length checks the size of a list, and reports whether it is safe to walk.
func (r *Report) Length(pointer string, length, most int) bool {
	if length > most {
		r.Addf(pointer, "has %d entries; send at most %d", length, most)
	}
	return length <= most
}

// Name checks an id or name that must be there.
func (r *Report) Name(pointer, name string) {
	if strings.TrimSpace(name) == "" {
		r.Addf(pointer, "is required; give a name")
		return
	}
	r.OptionalName(pointer, name)
}

// OptionalName checks an id or name that may be empty.
func (r *Report) OptionalName(pointer, name string) {
	if flaw := names.Flaw(name); flaw != "" {
		r.Addf(pointer, "%s", flaw)
	}
}

// OptionalID takes an absent id but not a blank one, which would be kept as sent.
func (r *Report) OptionalID(pointer, id string) {
	if id != "" && strings.TrimSpace(id) == "" {
		r.Addf(pointer, "is only spaces; give a name, or leave it out")
	}
	r.OptionalName(pointer, id)
}

// Names checks a list of at most so many names.
func (r *Report) Names(pointer string, list []string, most int) {
	if r.Length(pointer, len(list), most) {
		for i, name := range list {
			r.Item(pointer, i, func() { r.Name("", name) })
		}
	}
}

// Text checks a sentence for players.
func (r *Report) Text(pointer, text string) {
	if len(text) > maxTextBytes {
		r.Addf(pointer, "is %d bytes long; shorten it to at most %d", len(text), maxTextBytes)
	}
}

// enum is a string type with a fixed vocabulary.
type enum interface {
	~string
	Values() []string
}

// OneOf checks that value is in its type's vocabulary.
func OneOf[E enum](r *Report, pointer string, value E) {
	switch {
	case slices.Contains(value.Values(), string(value)):
	case value == "":
		r.Addf(pointer, "is required; use one of: %s", strings.Join(value.Values(), ", "))
	default:
		r.Unknown(pointer, "value", string(value), value.Values)
	}
}

// OptionalOneOf is OneOf for a value that may be empty.
func OptionalOneOf[E enum](r *Report, pointer string, value E) {
	if value != "" {
		OneOf(r, pointer, value)
	}
}
