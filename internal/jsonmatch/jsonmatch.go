// Package jsonmatch compares a reply with the part of it that a rule set's test expects.
package jsonmatch

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

const maxMismatches = 20

// Subset lists where actual differs from expected. Both are valid JSON.
//
// An object matches if the fields that it names do. A list matches one of the
// same length, item by item. Other values are read as in a request: "3" and 3.0
// match 3, and a name matches in any case.
func Subset(expected, actual decode.Raw) []fault.Field {
	var m matcher
	m.match("", expected, bytes.TrimSpace(actual))
	return m.mismatches
}

type matcher struct{ mismatches []fault.Field }

func (m *matcher) addf(pointer, format string, args ...any) {
	if len(m.mismatches) < maxMismatches {
		m.mismatches = append(m.mismatches, fault.Field{Pointer: pointer, Message: fmt.Sprintf(format, args...)})
	}
}

func (m *matcher) match(pointer string, expected, actual decode.Raw) {
	switch {
	case expected.Kind() == '{' && actual.Kind() == '{':
		m.matchFields(pointer, expected, actual)
	case expected.Kind() == '[' && actual.Kind() == '[':
		m.matchItems(pointer, expected, actual)
	case !sameValue(expected, actual):
		m.addf(pointer, "expected %s, got %s", show(expected), show(actual))
	}
}

func (m *matcher) matchFields(pointer string, expected, actual decode.Raw) {
	var want, got map[string]decode.Raw
	if json.Unmarshal(expected, &want) != nil || json.Unmarshal(actual, &got) != nil {
		m.addf(pointer, "names a field twice; give each once")
		return
	}
	known := names.Sorted(got)
	for _, key := range names.Sorted(want) {
		if field, ok := names.Among(key, known); ok {
			m.match(pointer+names.Segment(field), want[key], got[field])
		} else {
			m.addf(pointer+names.Segment(key), "%s", names.Unknown("field of the reply", key, known))
		}
	}
}

func (m *matcher) matchItems(pointer string, expected, actual decode.Raw) {
	var want, got []decode.Raw
	if json.Unmarshal(expected, &want) != nil || json.Unmarshal(actual, &got) != nil {
		m.addf(pointer, "holds an object that names a field twice; give each once")
		return
	}
	if len(want) != len(got) {
		m.addf(pointer, "expected a list of %d, got one of %d: %s", len(want), len(got), show(actual))
		return
	}
	for i := range want {
		m.match(pointer+"/"+strconv.Itoa(i), want[i], got[i])
	}
}

func sameValue(expected, actual decode.Raw) bool {
	if bytes.Equal(expected, actual) {
		return true
	}
	if decode.IsEmpty(expected) || decode.IsEmpty(actual) {
		return decode.IsEmpty(expected) && decode.IsEmpty(actual)
	}
	switch actual.Kind() {
	case 't', 'f':
		return readAlike(expected, actual, func(a, b bool) bool { return a == b })
	case '"':
		return readAlike(expected, actual, func(a, b string) bool { return names.Fold(a) == names.Fold(b) })
	case '0':
		return readAlike(expected, actual, func(a, b fixed.Micro) bool { return a == b })
	}
	return false
}

// readAlike reads two values as a T, with the tolerance that a request gets.
func readAlike[T any](expected, actual decode.Raw, same func(a, b T) bool) bool {
	var both struct {
		Expected T `json:"expected"`
		Actual   T `json:"actual"`
	}
	err := decode.Read(fmt.Appendf(nil, `{"expected":%s,"actual":%s}`, expected, actual), &both)
	return err == nil && same(both.Expected, both.Actual)
}

func show(value decode.Raw) string {
	const maxRunes = 300
	value = value.Clone()
	_ = value.Compact() // What cannot be compacted is shown as it is.
	return names.Shorten(string(value), maxRunes)
}
