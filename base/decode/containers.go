package decode

import (
	"reflect"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

func named(name string) segment { return segment{name, -1} }

func (b *binder) bindStruct(v, defaults reflect.Value, p *plan, needed bool) (present bool) {
	// Each has a bit for each field. A field is seen if it is named, and given if its value is not empty.
	var seen, given uint64
	n := -1
	b.enter()
	for b.more('}') {
		name := unquote(b.take())
		var known bool
		n, known = p.find(name, n+1)
		if !known {
			b.refuseField(string(name), p)
			continue
		}
		f, bit := &p.fields[n], uint64(1)<<n
		b.push(named(f.name))
		if seen&bit != 0 {
			b.refuseDuplicate()
		}
		seen |= bit
		filled := b.bindField(v, defaults, f, p.required&bit != 0)
		if filled {
			given |= bit
		}
		b.pop()
	}
	b.leave()

	if seen == 0 && !needed && !b.patch {
		return false
	}
	if missing := p.required &^ given; missing != 0 {
		for n, f := range p.fields {
			if missing&(1<<n) != 0 {
				b.push(named(f.name))
				b.mistakef("is required; give %s", f.plan.wanted())
				b.pop()
			}
		}
	}
	return true
}

// find returns the index of a field. It tries likely first, since senders nearly always keep the fields' order.
func (p *plan) find(name []byte, likely int) (n int, known bool) {
	if likely < len(p.fields) && p.fields[likely].name == string(name) {
		return likely, true
	}
	n, known = p.byName[string(name)]
	if !known {
		n, known = p.byName[names.Bare(string(name))]
	}
	return n, known
}

func (b *binder) bindField(parent, defaults reflect.Value, f *field, required bool) (present bool) {
	v := parent.FieldByIndex(f.index)
	if defaults.IsValid() {
		defaults = defaults.FieldByIndex(f.index)
	}
	if f.replace && !b.atEmptyObject() {
		v.SetZero()
	}
	if f.text && !b.inText {
		b.inText = true
		defer func() { b.inText = false }()
	}
	if f.literal && b.yaml && b.peek() == '0' {
		v.SetString(string(b.read()))
		return true
	}
	b.zeroIsAbsent = f.zeroIsAbsent
	before := len(b.mistakes)
	present = b.bindValue(v, defaults, f.plan, required)
	if f.state && len(b.mistakes) > before {
		b.code = fault.InvalidState
	}
	b.zeroIsAbsent = false
	return present
}

// atEmptyObject is true for a YAML section whose keys all have nothing after them.
func (b *binder) atEmptyObject() bool {
	ahead := b.cursor
	return ahead.peek() == '{' && IsEmpty(ahead.take())
}

func (b *binder) refuseField(name string, p *plan) {
	b.push(named(name))
	defer b.pop()
	b.read()
	switch {
	case b.full():
	case b.query && len(p.fields) == 0:
		b.mistakef("unknown query parameter %s; this route takes none, and a POST's fields go in its body", names.Quote(name))
	case b.query:
		b.mistakef("%s", names.Unknown("query parameter", name, p.fieldNames()))
	default:
		b.mistakef("%s", names.Unknown("field", name, p.fieldNames()))
	}
}

func (b *binder) refuseDuplicate() {
	b.stop(fault.At(fault.Unreadable, b.pointer(), "is a duplicate key; give it once (keys that differ only in case are the same)"))
}

func (b *binder) bindList(v reflect.Value, p *plan) (present bool) {
	v.SetZero()
	n := 0
	b.enter()
	for ; b.more(']'); n++ {
		b.countEntry()
		if b.fatal != nil {
			break
		}
		if b.full() {
			b.read() // Nothing more can be reported, so the item is not kept.
			continue
		}
		if n == v.Cap() {
			v.Grow(max(n, 1))
		}
		v.SetLen(n + 1)
		b.push(segment{index: n})
		filled := b.bindValue(v.Index(n), reflect.Value{}, p.elem, true)
		if !filled {
			b.mistakef("is empty; give %s, or remove the entry", p.elem.wanted())
		}
		b.pop()
	}
	b.leave()
	if n == 0 && b.patch {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	return n > 0 || b.patch
}

func (b *binder) bindMap(v, defaults reflect.Value, p *plan) (present bool) {
	merged := reflect.MakeMapWithSize(v.Type(), v.Len())
	spellings := make(map[string]string, v.Len())
	for key, value := range v.Seq2() {
		merged.SetMapIndex(key, value)
		spellings[names.Fold(key.String())] = key.String()
	}

	seen := map[string]bool{}
	b.enter()
	for b.more('}') {
		b.countEntry()
		if b.fatal != nil {
			break
		}
		name := string(unquote(b.take()))
		spelling, existed := spellings[names.Fold(name)]
		if !existed {
			spelling = strings.TrimSpace(name)
		}
		b.push(named(spelling))
		if seen[names.Fold(name)] {
			b.refuseDuplicate()
		}
		seen[names.Fold(name)] = true

		key := reflect.ValueOf(spelling)
		if b.peek() == 'n' {
			b.deleteEntry(merged, defaults, key, spellings)
		} else {
			entry := reflect.New(v.Type().Elem()).Elem()
			if existed {
				entry.Set(merged.MapIndex(key))
			} else {
				b.checkQuotes(spelling)
			}
			b.bindValue(entry, reflect.Value{}, p.elem, true)
			merged.SetMapIndex(key, entry)
		}
		b.pop()
	}
	b.leave()
	v.Set(merged)
	return len(seen) > 0 || b.patch
}

// deleteEntry refuses to delete what is not there, which is usually a misspelt name.
func (b *binder) deleteEntry(entries, defaults, key reflect.Value, spellings map[string]string) {
	b.read()
	var fallback reflect.Value
	if defaults.IsValid() {
		fallback = defaults.MapIndex(key)
	}
	switch {
	case entries.MapIndex(key).IsValid() || fallback.IsValid():
		entries.SetMapIndex(key, fallback)
	case !b.full():
		b.mistakef("is null, which deletes an entry: %s", b.suggester.Unknown("entry", key.String(), func() []string { return names.Sorted(spellings) }))
	}
}
