// Package console writes for a person at a terminal: lines and tables, in colour
// where that is wanted, and with nothing from users' text that a terminal would obey.
package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// Writer keeps its first error, so that a caller checks once, at the end.
type Writer struct {
	w     io.Writer
	color bool
	err   error
}

// New returns a Writer on w.
func New(w io.Writer) *Writer { return &Writer{w: w, color: HasColor(w)} }

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// HasColor follows the NO_COLOR convention. It readies the terminal for colour codes, so ask it before writing any.
func HasColor(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(w.(*os.File))
}

// Styled is text with a look, for [Writer.Linef] and [Writer.Table].
type Styled struct{ code, text string }

// Bold is for headings.
func Bold(text string) Styled { return Styled{"1", text} }

// Faint is for detail.
func Faint(text string) Styled { return Styled{"2", text} }

// Good is for what went well. The text must say so without its colour.
func Good(text string) Styled { return Styled{"32", text} }

// Bad is for what went wrong. The text must say so without its colour.
func Bad(text string) Styled { return Styled{"31", text} }

func (s Styled) String() string { return s.text }

// Linef writes one line. Arguments other than integers are written as text.
func (w *Writer) Linef(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case int, int64:
			shown[i] = arg
		default:
			shown[i] = w.show(arg)
		}
	}
	w.write(fmt.Sprintf(format, shown...))
}

// Table writes rows in aligned columns. It is not text/tabwriter, which counts colour codes as width.
func (w *Writer) Table(rows [][]any) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], width(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(w.show(cell) + strings.Repeat(" ", widths[i]-width(cell)+2))
		}
		w.write(strings.TrimRight(line.String(), " "))
	}
}

// Err returns the first error in writing.
func (w *Writer) Err() error { return w.err }

func (w *Writer) write(line string) {
	if w.err == nil {
		_, w.err = io.WriteString(w.w, line+"\n")
	}
}

func (w *Writer) show(value any) string {
	text := Plain(fmt.Sprint(value))
	if styled, ok := value.(Styled); ok && w.color && text != "" {
		return "\x1b[" + styled.code + "m" + text + "\x1b[0m"
	}
	return text
}

// width is in a terminal's columns: two for a Japanese letter, and none for a combining accent.
func width(cell any) int { return uniseg.StringWidth(Plain(fmt.Sprint(cell))) }

// Plain replaces each character that would move the cursor or reorder the line.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}
