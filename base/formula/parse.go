package formula

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// MaxBytes is the length of the longest formula.
const MaxBytes = 500

const grammar = `use numbers, names, + - * /, brackets, min, max, floor and story("flag")`

var (
	functions = []string{"floor", "max", "min", "story"}
	operators = map[token.Token]operation{token.ADD: add, token.SUB: subtract, token.MUL: multiply, token.QUO: divide}
)

// IsFunction reports whether a folded name is that of a function.
func IsFunction(name string) bool { return slices.Contains(functions, name) }

// Parse reads a formula. Its error is a message for the author, to follow the name of the field.
func Parse(text Text) (*Formula, error) {
	switch {
	case len(text) > MaxBytes:
		return nil, fmt.Errorf("is %d bytes long; shorten it to at most %d, or keep a part of it in a variable", len(text), MaxBytes)
	case strings.TrimSpace(string(text)) == "":
		return nil, errors.New("is empty; give a number or a formula")
	}
	r := &reader{text: string(text)}
	source := asGo(r.text)
	tree, err := parser.ParseExprFrom(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if mistakes, failed := errors.AsType[scanner.ErrorList](err); failed {
		return nil, r.syntaxError(mistakes[0].Pos.Offset)
	}
	if hasComment(source) {
		return nil, errors.New("has // or /*; to divide and round down, write floor(a / b)")
	}
	r.term(tree)
	if r.err != nil {
		return nil, r.err
	}
	return &Formula{Inputs: r.inputs, terms: slices.Clone(r.terms[:r.size])}, nil
}

// asGo keeps each byte in its place. In capitals no name is one of Go's keywords, and on one line no semicolon is implied.
func asGo(text string) []byte {
	source := []byte(text)
	for i, c := range source {
		switch {
		case c == '\n':
			source[i] = ' '
		case 'a' <= c && c <= 'z' && (i == 0 || source[i-1] != '\\'):
			source[i] = c - 'a' + 'A'
		}
	}
	return source
}

// reader turns Go's tree into terms, and keeps the first mistake.
type reader struct {
	text   string
	inputs []Input
	// terms has room for all, since each takes at least a byte of the text.
	terms [MaxBytes]term
	size  index
	err   error
}

func (r *reader) add(t term) index {
	r.terms[r.size] = t
	r.size++
	return r.size - 1
}

func (r *reader) failf(format string, args ...any) index {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	return 0
}

func (r *reader) syntaxError(offset int) error {
	switch rest := strings.TrimSpace(r.text[min(offset, len(r.text)):]); {
	case len(rest) > 1 && rest[0] == ',' && '0' <= rest[1] && rest[1] <= '9':
		return fmt.Errorf("has a comma before %s; write a number with a decimal point, and with no thousands separator", names.Quote(rest[1:]))
	case rest != "":
		return fmt.Errorf("cannot be read from %s; %s", names.Quote(rest), grammar)
	case strings.Count(r.text, "(") > strings.Count(r.text, ")"):
		return fmt.Errorf("is %s, which lacks a closing bracket; in YAML, put a formula that has a comma in quotes", names.Quote(r.text))
	}
	return fmt.Errorf("is %s, which ends too soon; %s", names.Quote(r.text), grammar)
}

// hasComment keeps a // 2, which divides in Python, from being read as a. The name of a flag may hold anything.
func hasComment(source []byte) bool {
	if !bytes.Contains(source, []byte("//")) && !bytes.Contains(source, []byte("/*")) {
		return false
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for _, kind, _ := s.Scan(); kind != token.EOF; _, kind, _ = s.Scan() {
		if kind == token.COMMENT {
			return true
		}
	}
	return false
}

// written gives a part of the tree as its author wrote it. Positions count from 1.
func (r *reader) written(n ast.Node) string { return r.text[n.Pos()-1 : n.End()-1] }

func (r *reader) term(tree ast.Expr) index {
	switch n := ast.Unparen(tree).(type) {
	case *ast.BasicLit:
		return r.number(r.written(n))
	case *ast.Ident:
		return r.input(Input{Name: r.written(n)})
	case *ast.CallExpr:
		return r.call(n)
	case *ast.UnaryExpr:
		switch n.Op {
		case token.ADD:
			return r.term(n.X)
		case token.SUB:
			return r.add(term{operation: negate, left: r.term(n.X)})
		}
	case *ast.BinaryExpr:
		if operation, known := operators[n.Op]; known {
			return r.add(term{operation: operation, left: r.term(n.X), right: r.term(n.Y)})
		}
		return r.failf("has the operator %s; %s", n.Op, grammar)
	}
	return r.failf("cannot hold %s; %s", names.Quote(r.written(tree)), grammar)
}

func (r *reader) number(text string) index {
	var value fixed.Micro
	switch err := value.UnmarshalJSON([]byte(text)); {
	case errors.Is(err, strconv.ErrRange):
		value = Limit
	case err != nil:
		return r.failf("has %s, which is no plain number; %s", names.Quote(text), grammar)
	}
	return r.add(term{operation: constant, value: min(value, Limit)})
}

func (r *reader) input(input Input) index {
	if !slices.Contains(r.inputs, input) {
		r.inputs = append(r.inputs, input)
	}
	return r.add(term{operation: read, left: index(slices.Index(r.inputs, input))})
}

func (r *reader) call(n *ast.CallExpr) index {
	switch name := names.Fold(r.written(n.Fun)); {
	case !IsFunction(name):
		return r.failf("%s", names.Unknown("function", r.written(n.Fun), functions))
	case n.Ellipsis.IsValid():
		return r.failf("cannot hold ...; %s", grammar)
	case name == "story":
		return r.story(n.Args)
	case name == "floor" && len(n.Args) == 1:
		return r.add(term{operation: floor, left: r.term(n.Args[0])})
	case name == "floor":
		return r.failf("gives floor %d values; give it one", len(n.Args))
	case len(n.Args) < 2:
		return r.failf("gives %s too few values; give it two or more", name)
	case name == "min":
		return r.chain(least, n.Args)
	}
	return r.chain(greatest, n.Args)
}

func (r *reader) story(args []ast.Expr) index {
	if len(args) == 1 {
		if flag, err := strconv.Unquote(r.written(args[0])); err == nil {
			return r.input(Input{Name: flag, IsStory: true})
		}
	}
	return r.failf(`must give story one flag in double quotes, as in story("result:spared")`)
}

func (r *reader) chain(o operation, args []ast.Expr) index {
	joined := r.term(args[0])
	for _, arg := range args[1:] {
		joined = r.add(term{operation: o, left: joined, right: r.term(arg)})
	}
	return joined
}
