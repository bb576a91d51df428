package decode

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

// Locate gives an error's fields their lines in the file that they came from,
// and puts them in that order. A field that is missing gets its parent's line.
func Locate(file []byte, err error) error { return NewLocator(file).Locate(err) }

// Locator is [Locate] for many errors. It reads its file once, and only if it must.
type Locator struct {
	file  []byte
	lines map[string]int
}

// NewLocator returns a Locator for errors that come from file.
func NewLocator(file []byte) *Locator { return &Locator{file: file} }

// Locate is as the function [Locate].
func (l *Locator) Locate(err error) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok || len(known.Fields) == 0 {
		return err
	}
	if l.lines == nil {
		l.lines = map[string]int{"": 1}
		if source, err := repair(l.file, l.lines); err == nil && !source.yaml {
			noteJSONLines(source.json, l.lines)
		}
	}

	fields := slices.Clone(known.Fields)
	for i := range fields {
		for pointer := names.Bare(fields[i].Pointer); fields[i].Line == 0; pointer = pointer[:max(0, strings.LastIndexByte(pointer, '/'))] {
			fields[i].Line = l.lines[pointer]
		}
	}
	slices.SortStableFunc(fields, func(a, b fault.Field) int { return a.Line - b.Line })
	return fault.In(known.Code, fields...)
}

func noteJSONLines(json []byte, lines map[string]int) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(json), allowDuplicates)
	line, counted := 1, 0
	// Without the budget, long names over long lists would take quadratic time.
	for budget := 16 * MaxBytes; budget > 0 && decoder.StackDepth() <= maxDepth; {
		if _, err := decoder.ReadToken(); err != nil {
			return
		}
		offset := int(decoder.InputOffset())
		line, counted = line+bytes.Count(json[counted:offset], []byte("\n")), offset
		pointer := names.Bare(string(decoder.StackPointer()))
		if budget -= len(pointer); lines[pointer] == 0 {
			lines[pointer] = line
		}
	}
}
