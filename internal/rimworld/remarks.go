package rimworld

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
)

// A remark is a note that names the definitions that it is about. Those with the same words share one note.

// remarkf leaves it to [reading.ascribe] to say whose it is.
func (r *reading) remarkf(at Place, format string, args ...any) {
	r.remark(at, fmt.Sprintf(format, args...))
}

func (r *reading) remark(at Place, message string) {
	if r.remarks == nil {
		r.remarks = map[string]Place{}
	}
	if _, known := r.remarks[message]; !known {
		r.remarks[message] = at
	}
}

// share is what one reading found: of a definition, or once for all that have the same body, parent's tools or the like.
type share struct {
	value   any
	err     error
	remarks map[string]Place
	// speaks is set if it has remarks, or has used a share that speaks.
	speaks bool
	// It has an owner if it is a definition's, and else users.
	owner *def
	users []*share
	// noted counts the notes that have named its users, of which last is the latest.
	noted int
	last  *owners
}

// finish links a reading to the shares that it used. To copy their remarks would cost the product of the two.
func (r *reading) finish() *share {
	s := &share{err: r.err, remarks: r.remarks, speaks: len(r.remarks)+len(r.shares) > 0}
	for _, inner := range r.shares {
		if len(inner.users) == 0 || inner.users[len(inner.users)-1] != s {
			inner.users = append(inner.users, s)
		}
	}
	if len(s.remarks) > 0 {
		r.remarked = append(r.remarked, s)
	}
	return s
}

// onceKey tells apart the sorts of thing that are read from one source.
type onceKey[T any] struct{ source any }

// once keeps the cost of many definitions that share much to their sum, and not their product.
func once[T any](r *reading, source any, read func(*reading) T) T {
	s := r.known[onceKey[T]{source}]
	if s == nil {
		own := r.newReading()
		value := read(own)
		s = own.finish()
		s.value, r.known[onceKey[T]{source}] = value, s
	}
	r.fail(s.err)
	if s.speaks {
		r.shares = append(r.shares, s)
	}
	return s.value.(T)
}

// ascribe makes d the owner of all that was remarked.
func (r *reading) ascribe(d *def) { r.finish().owner = d }

// remarkOn reads a definition that is not imported, for the sake of its remarks.
func (c *converter) remarkOn(d *def, read func(*reading, *def)) {
	r := c.newReading()
	read(r, d)
	r.ascribe(d)
}

// A share names all of its users in so many notes, and only a few of them in the rest. Only a few stand before a note's words.
const fullNotes, few = 8, 3

// owners are the definitions that a note names.
type owners struct {
	defs []*def
	// cut is set if there are others.
	cut bool
}

func (o *owners) add(s *share) {
	if s.last == o {
		return
	}
	s.last = o
	if s.owner != nil {
		o.defs = append(o.defs, s.owner)
	}
	users := s.users
	s.noted++
	if s.noted > fullNotes && len(users) > few {
		users, o.cut = users[:few], true
	}
	for _, user := range users {
		o.add(user)
	}
}

func (o *owners) note(message string) string {
	var all []string
	for _, d := range o.defs {
		all = append(all, names.Quote(d.name))
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if o.cut {
		all = append(all, "and others")
	}
	if len(all) <= 2*few {
		return strings.Join(all, ", ") + ": " + message
	}
	return strings.Join(all[:few], ", ") + ": " + message + ". Likewise " + strings.Join(all[few:], ", ")
}

func (c *converter) noteRemarks() {
	byMessage := map[string][]*share{}
	for _, s := range c.remarked {
		for message := range s.remarks {
			byMessage[message] = append(byMessage[message], s)
		}
	}
	for _, message := range names.Sorted(byMessage) {
		var named owners
		var at Place
		for _, s := range byMessage[message] {
			named.add(s)
			if named.defs != nil {
				at = cmp.Or(at, s.remarks[message])
			}
		}
		if at.File == builtinFile {
			at = named.defs[0].Place
		}
		if named.defs != nil {
			c.notef(at, "%s", named.note(message))
		}
	}
}
