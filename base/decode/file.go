package decode

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// File is an input that can be read and then asked for the lines of its mistakes. It is parsed once, on first use.
type File struct {
	source func() (*source, error)
	// members has the objects and lists that [File.Locate] has looked into, by their offsets.
	members map[int]map[string]place
}

// NewFile keeps data, which must not change.
func NewFile(data []byte) *File {
	return &File{source: sync.OnceValues(func() (*source, error) { return repair(data) }), members: map[int]map[string]place{}}
}

// Read fills a struct, as the function [Read] does.
func (f *File) Read(into any) error {
	source, err := f.source()
	if err != nil {
		return err
	}
	err = bind(source.json, reflect.ValueOf(into).Elem(), reflect.Value{}, mode{yaml: source.yaml})
	if isSyntax(err) {
		return diagnose(source.json, err)
	}
	return cmp.Or(err, f.CheckBlanks(into))
}

// blank is a YAML key with nothing after it, as when the lines below it are commented out. It is left out of the JSON.
type blank struct {
	path []string
	line int
}

func (b blank) field(message string) fault.Field {
	var pointer strings.Builder
	for _, name := range b.path {
		pointer.WriteString(names.Segment(name))
	}
	return fault.Field{Pointer: pointer.String(), Message: message, Line: b.line}
}

func (f *File) blanks() []blank {
	if source, err := f.source(); err == nil {
		return source.blanks
	}
	return nil
}

// Notes lists the YAML keys that have nothing after them, up to the first hundred.
func (f *File) Notes() (notes []fault.Field) {
	for _, b := range f.blanks() {
		notes = append(notes, b.field("has nothing after it, so it changes nothing; to delete or reset what it inherits, write null"))
	}
	return notes
}

// CheckBlanks refuses those of the keys in [File.Notes] that are no field of
// what shape points to. [File.Read] does so too, but cannot see into a [Raw].
func (f *File) CheckBlanks(shape any) error {
	var mistakes []fault.Field
	for _, b := range f.blanks() {
		parent, name := b.path[:len(b.path)-1], b.path[len(b.path)-1]
		if p := planOf(reflect.TypeOf(shape)).structAt(parent); p != nil {
			if _, known := p.find([]byte(name), 0); !known {
				mistakes = append(mistakes, b.field(names.Unknown("field", name, p.fieldNames())))
			}
		}
	}
	if mistakes == nil {
		return nil
	}
	return fault.In(fault.InvalidRequest, mistakes...)
}

// structAt returns the plan of the struct at path, or nil if something else is there.
func (p *plan) structAt(path []string) *plan {
	switch {
	case p.shape == shapePointer:
		return p.elem.structAt(path)
	case p.shape == shapeStruct && len(path) == 0:
		return p
	case p.shape == shapeStruct:
		if n, known := p.find([]byte(path[0]), 0); known {
			return p.fields[n].plan.structAt(path[1:])
		}
	case p.elem != nil && len(path) > 0:
		return p.elem.structAt(path[1:])
	}
	return nil
}
