package decode

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// mode says what kind of input is being bound.
type mode struct {
	// In a patch, empty values are values, and null restores the default.
	patch bool
	yaml  bool
	query bool
}

// binder copies one JSON value into a Go value, token by token.
type binder struct {
	mode
	cursor
	path []segment
	// inText is set below a field that is tagged text.
	inText bool
	// zeroIsAbsent is set in a field that is tagged unset0.
	zeroIsAbsent bool

	entries   int
	suggester names.Suggester

	mistakes []fault.Field
	// code is the code that the mistakes are reported under.
	code fault.Code
	// fatal ends the reading, and is reported in place of the mistakes.
	fatal error
}

// segment is one step of a path: a member's name, or an item's index if the name is empty.
type segment struct {
	name  string
	index int
}

var binders = sync.Pool{New: func() any { return new(binder) }}

func bind(json []byte, into, defaults reflect.Value, mode mode) error {
	if err := checkSyntax(json); err != nil {
		return err
	}
	b := binders.Get().(*binder)
	defer func() {
		// The pool must not keep a large input alive, nor a long name from it.
		clear(b.path[:cap(b.path)])
		*b = binder{path: b.path[:0]}
		binders.Put(b)
	}()
	*b = binder{mode: mode, cursor: cursor{json: json}, path: b.path, code: fault.InvalidRequest}

	b.bindValue(into, defaults, planOf(into.Type()), true)
	switch {
	case b.fatal != nil:
		return b.fatal
	case len(b.mistakes) > 0:
		return fault.In(b.code, b.mistakes...)
	}
	return nil
}

// bindValue reads the next value and reports whether it was present. A value
// that is needed has its required fields checked even when it is empty.
func (b *binder) bindValue(v, defaults reflect.Value, p *plan, needed bool) (present bool) {
	kind := b.peek()
	switch {
	case kind == 'n':
		b.read()
		if b.patch {
			v.SetZero()
			if defaults.IsValid() {
				v.Set(defaults)
			}
		}
		return false
	case p.shape == shapePointer:
		return b.bindPointer(v, p, needed)
	case p.shape == shapeStruct && kind == '{':
		return b.bindStruct(v, defaults, p, needed)
	case p.shape == shapeMap && kind == '{':
		return b.bindMap(v, defaults, p)
	case p.shape == shapeList && kind == '[':
		return b.bindList(v, p)
	}

	raw := b.read()
	switch {
	case b.fatal != nil:
	case p.shape == shapeRaw:
		v.SetBytes(bytes.Clone(raw))
		return !IsEmpty(raw)
	case p.shape == shapeString && kind == '"' && len(raw) > len(`""`):
		text := string(unquote(raw))
		b.checkQuotes(text)
		v.SetString(text)
	case kind != '0' && IsEmpty(raw): // Most values are numbers, and those are never empty.
		return b.bindEmpty(v, p, raw)
	default:
		b.bindScalar(v, p, raw)
	}
	return true
}

// bindEmpty takes "", [] or {} where another type belongs.
func (b *binder) bindEmpty(v reflect.Value, p *plan, raw Raw) (present bool) {
	switch {
	case !b.patch:
		return false
	case p.shape == shapeString || p.shape == shapeEnum:
		v.SetString("")
	case p.shape == shapeList:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case p.shape != shapeStruct && p.shape != shapeMap:
		b.mismatch(p, raw)
	}
	return true
}

func (b *binder) bindPointer(v reflect.Value, p *plan, needed bool) (present bool) {
	fresh := reflect.New(v.Type().Elem())
	if !v.IsNil() {
		fresh.Elem().Set(v.Elem())
	}
	present = b.bindValue(fresh.Elem(), reflect.Value{}, p.elem, needed)
	if present {
		v.Set(fresh)
	}
	return present
}

// read takes the next value whole.
func (b *binder) read() Raw {
	raw := b.take()
	if raw[0] == '{' || raw[0] == '[' {
		if _, depth := measure(raw); b.depth+depth > maxDepth {
			b.stop(errTooDeep)
		}
	}
	return raw
}

// enter takes the bracket or brace that peek has found.
func (b *binder) enter() {
	b.at++
	b.depth++
	if b.depth > maxDepth {
		b.stop(errTooDeep)
	}
}

// more reports whether another item or member comes before the closing token.
func (b *binder) more(closing jsontext.Kind) bool { return b.fatal == nil && b.peek() != closing }

// leave takes the closing token. After a fatal error the position no longer matters.
func (b *binder) leave() {
	b.at++
	b.depth--
}

// countEntry ends the reading if the input has too many entries.
func (b *binder) countEntry() {
	b.entries++
	if b.entries > maxEntries {
		b.stop(fault.At(fault.InvalidRequest, b.pointer(), "has too many entries; send at most %d in all lists and maps together", maxEntries))
	}
}

var errTooDeep = fault.New(fault.Unreadable, "the input nests more than %d levels deep; flatten it", maxDepth)

func (b *binder) stop(err error) {
	if b.fatal == nil {
		b.fatal = err
	}
}

func (b *binder) push(s segment) { b.path = append(b.path, s) }
func (b *binder) pop()           { b.path = b.path[:len(b.path)-1] }

func (b *binder) pointer() string {
	var pointer strings.Builder
	for _, s := range b.path {
		if s.name == "" && s.index >= 0 {
			pointer.WriteString("/" + strconv.Itoa(s.index))
		} else {
			pointer.WriteString(names.Segment(s.name))
		}
	}
	return pointer.String()
}

// full reports whether further mistakes would go unrecorded.
func (b *binder) full() bool { return len(b.mistakes) >= maxMistakes }

func (b *binder) mistakef(format string, args ...any) {
	if !b.full() && b.fatal == nil {
		b.mistakes = append(b.mistakes, fault.Field{Pointer: b.pointer(), Message: fmt.Sprintf(format, args...)})
	}
}
