package decode

import (
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// Locate is [File.Locate] for one error.
func Locate(file []byte, err error) error { return NewFile(file).Locate(err) }

// Locate gives an error's fields their lines in the file that they came from,
// and puts them in that order. A field that is missing gets its parent's line.
func (f *File) Locate(err error) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok || len(known.Fields) == 0 {
		return err
	}
	fields := slices.Clone(known.Fields)
	for i := range fields {
		if fields[i].Line == 0 {
			fields[i].Line = f.lineOf(fields[i].Pointer)
		}
	}
	slices.SortStableFunc(fields, func(a, b fault.Field) int { return a.Line - b.Line })
	return fault.In(known.Code, fields...)
}

// place is where a member or an item starts, and where its value does.
type place struct{ start, value int }

// lineStart says that the JSON from this offset on came from this line of the input.
type lineStart struct{ offset, line int32 }

func (f *File) lineOf(pointer string) int {
	source, err := f.source()
	if err != nil || len(f.members) == 0 && checkSyntax(source.json) != nil {
		return 1
	}
	at := place{start: -1}
	for _, name := range strings.Split(pointer, "/")[1:] {
		if f.members[at.value] == nil {
			f.members[at.value] = membersAt(source.json, at.value)
		}
		next, found := f.members[at.value][name]
		if !found {
			next, found = f.members[at.value][names.Bare(name)]
		}
		if !found {
			break
		}
		at = next
	}
	return source.lineAt(at.start)
}

func (s *source) lineAt(offset int) int {
	if s.lines == nil {
		for end := range lineEnds(s.json) {
			s.lines = append(s.lines, lineStart{int32(end + 1), int32(len(s.lines) + 2)})
		}
	}
	if after := sort.Search(len(s.lines), func(i int) bool { return int(s.lines[i].offset) > offset }); after > 0 {
		return int(s.lines[after-1].line)
	}
	return 1
}

// membersAt keys an object's members or a list's items as a pointer would name
// them. A pointer spells a field in its own way, so a member has its bare name too.
func membersAt(json []byte, offset int) map[string]place {
	members, c := map[string]place{}, cursor{json: json, at: offset}
	opening := c.peek()
	if opening != '{' && opening != '[' {
		return members
	}
	c.at++
	for c.peek() != '}' && c.peek() != ']' {
		start, name := c.at, strconv.Itoa(len(members))
		if opening == '{' {
			key := unquote(c.take())
			name = names.Segment(string(key))[1:]
		}
		members[name] = place{start, c.at}
		if _, taken := members[names.Bare(name)]; !taken {
			members[names.Bare(name)] = members[name]
		}
		c.take()
	}
	return members
}
