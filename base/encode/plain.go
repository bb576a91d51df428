package encode

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fixed"
)

// An appender writes values of one type.
//
// Snapshots are plain: structs and lists of text, booleans and numbers. Writing
// those directly takes about a third of the library's time. Every other type is
// left to [appendAny], and a test holds the two to the same bytes.
// CONTRIBUTING.md says why no other library takes its place.
type appender func(text []byte, v reflect.Value) []byte

// appenders maps each reflect.Type to its appender.
var appenders sync.Map

func appenderOf(t reflect.Type) appender {
	a, ok := appenders.Load(t)
	if !ok {
		a, _ = appenders.LoadOrStore(t, newAppender(t, nil))
	}
	return a.(appender)
}

// newAppender is given the types that t is inside, since one may contain itself.
func newAppender(t reflect.Type, outer []reflect.Type) appender {
	switch {
	case t == reflect.TypeFor[fixed.Milli]():
		return func(text []byte, v reflect.Value) []byte { return fixed.Milli(v.Int()).Append(text) }
	case t == reflect.TypeFor[fixed.Micro]():
		return func(text []byte, v reflect.Value) []byte { return fixed.Micro(v.Int()).Append(text) }
	case t == reflect.TypeFor[fixed.Clock]():
		return func(text []byte, v reflect.Value) []byte { return fixed.Clock(v.Int()).Append(text) }
	case hasOwnForm(t) || slices.Contains(outer, t):
		return appendAny
	}

	outer = append(outer, t)
	switch t.Kind() {
	case reflect.String:
		return appendString
	case reflect.Bool:
		return func(text []byte, v reflect.Value) []byte { return strconv.AppendBool(text, v.Bool()) }
	case reflect.Int:
		return func(text []byte, v reflect.Value) []byte { return strconv.AppendInt(text, v.Int(), 10) }
	case reflect.Pointer:
		return pointerTo(newAppender(t.Elem(), outer))
	case reflect.Slice:
		if t.Elem().Kind() != reflect.Uint8 {
			return listOf(newAppender(t.Elem(), outer))
		}
	case reflect.Struct:
		if fields, plain := fieldsOf(t, nil, outer); plain {
			return objectOf(fields)
		}
	}
	return appendAny
}

func hasOwnForm(t reflect.Type) bool {
	switch reflect.New(t).Interface().(type) {
	case json.Marshaler, json.MarshalerTo, encoding.TextMarshaler:
		return true
	}
	return false
}

var needsNoEscape = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

func appendString(text []byte, v reflect.Value) []byte {
	s := v.String()
	for i := range len(s) {
		if !needsNoEscape[s[i]] {
			text, _ = jsontext.AppendQuote(text, s) // Its error says only that it replaced bytes that are not UTF-8.
			return text
		}
	}
	return append(append(append(text, '"'), s...), '"')
}

func pointerTo(elem appender) appender {
	return func(text []byte, v reflect.Value) []byte {
		if v.IsNil() {
			return append(text, "null"...)
		}
		return elem(text, v.Elem())
	}
}

func listOf(item appender) appender {
	return func(text []byte, v reflect.Value) []byte {
		text = append(text, '[')
		for i := range v.Len() {
			if i > 0 {
				text = append(text, ',')
			}
			text = item(text, v.Index(i))
		}
		return append(text, ']')
	}
}

type field struct {
	// key is the name in quotes, and its colon.
	key   string
	index []int
	// omit is nil for a field that is always written.
	omit  func(reflect.Value) bool
	value appender
}

// omitter gives the test that a tag's option asks for. It knows omitempty only for a list.
func omitter(option string, t reflect.Type) (omit func(reflect.Value) bool, known bool) {
	switch {
	case option == "omitzero":
		return reflect.Value.IsZero, true
	case option == "omitempty" && t.Kind() == reflect.Slice && !hasOwnForm(t):
		return func(list reflect.Value) bool { return list.Len() == 0 }, true
	}
	return nil, option == ""
}

// fieldsOf lists the fields of the struct at index, with those of the structs that it embeds and does not hide.
func fieldsOf(t reflect.Type, index []int, outer []reflect.Type) (fields []field, plain bool) {
	for f := range t.Fields() {
		tag, at := f.Tag.Get("json"), slices.Concat(index, f.Index)
		name, option, _ := strings.Cut(tag, ",")
		switch omit, known := omitter(option, f.Type); {
		case tag == "-" || !f.IsExported() && !f.Anonymous:
		case tag == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			embedded, plain := fieldsOf(f.Type, at, outer)
			if !plain {
				return nil, false
			}
			fields = append(fields, embedded...)
		case name != "" && known:
			key := `"` + name + `":`
			fields = slices.DeleteFunc(fields, func(embedded field) bool { return embedded.key == key })
			fields = append(fields, field{key, at, omit, newAppender(f.Type, outer)})
		default:
			return nil, false
		}
	}
	return fields, true
}

func objectOf(fields []field) appender {
	return func(text []byte, v reflect.Value) []byte {
		text = append(text, '{')
		opened := len(text)
		for i := range fields {
			f := &fields[i]
			value := v.FieldByIndex(f.index)
			if f.omit != nil && f.omit(value) {
				continue
			}
			if len(text) > opened {
				text = append(text, ',')
			}
			text = f.value(append(text, f.key...), value)
		}
		return append(text, '}')
	}
}
