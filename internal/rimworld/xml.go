package rimworld

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/rulesd/rulesd/base/decode"
)

const (
	// maxDepth leaves room for a body whose parts are a hundred deep.
	maxDepth = 256
	// maxElements bounds the memory of a whole import.
	maxElements = 3_000_000
)

// element is an XML element as it is written.
type element struct {
	Place
	tag, text  string
	attributes []xml.Attr
	// items are its li elements, or all the children of a file's root. fields are the rest, by tag.
	items  []*element
	fields map[string]*element
	// repeats is set for a field that replaced an earlier one of its tag.
	repeats bool
	// strayText is set if it had text beside its elements, which is dropped.
	strayText bool
}

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (e *element) attributeIs(name, value string) bool {
	return strings.EqualFold(e.attribute(name), value)
}

// parse gives a file's root element.
func (im *importer) parse(file string, data []byte) (*element, error) {
	text, err := decode.Text(data)
	if err != nil {
		return nil, err
	}
	if !utf8.ValidString(text) { // The game reads on too.
		text = strings.ToValidUTF8(text, string(utf8.RuneError))
		before, _, _ := strings.Cut(text, string(utf8.RuneError))
		im.notef(Place{file, 1 + strings.Count(before, "\n")}, "this is not valid UTF-8, so a name may lose letters; save the file in that encoding")
	}
	p := parser{importer: im, file: file, Decoder: xml.NewDecoder(strings.NewReader(text))}
	// The text is decoded already, and the game pays no heed to a declared encoding either.
	p.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }

	document := new(element)
	err = p.fill(document, 0)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, flawf(Place{file, syntax.Line}, "it is not valid XML: %s", syntax.Msg)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, err
	case len(document.items) == 0:
		return nil, errors.New("it holds no XML element")
	case len(document.items) > 1:
		return nil, flawf(document.items[1].Place, "it has a second root element; keep everything inside one")
	}
	return document.items[0], nil
}

type parser struct {
	*importer
	*xml.Decoder
	file string
}

// fill reads up to the end of e.
func (p *parser) fill(e *element, depth int) error {
	var text []byte
	for {
		line, _ := p.InputPos()
		token, err := p.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			e.text = strings.TrimSpace(string(text))
			if e.text != "" && len(e.items)+len(e.fields) > 0 {
				e.text, e.strayText = "", true
			}
			return nil
		case xml.StartElement:
			child := &element{Place: Place{p.file, line}, tag: token.Name.Local, attributes: token.Attr}
			p.elements++
			if p.elements > maxElements {
				return errTooManyElements
			}
			if depth == maxDepth {
				return flawf(child.Place, "its elements are nested over %d deep", maxDepth)
			}
			if err := p.fill(child, depth+1); err != nil {
				return err
			}
			p.add(e, child, depth <= 1)
		}
	}
}

func (p *parser) add(e, child *element, isTop bool) {
	if isTop || child.tag == "li" {
		e.items = append(e.items, child)
		return
	}
	if e.fields == nil {
		e.fields = map[string]*element{}
	}
	if earlier := e.fields[child.tag]; earlier != nil {
		if !p.isLoaded(child) {
			return
		}
		child.repeats = p.isLoaded(earlier)
	}
	e.fields[child.tag] = child
}
