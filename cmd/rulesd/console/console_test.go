package console

import (
	"strings"
	"testing"
)

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	var out strings.Builder
	w := New(&out)
	w.Linef("%s takes %d", "a\x1b[2Jb\nc\u202e100%d", 3)
	w.Table([][]any{{Bold("\u009bx")}})
	if want := "a\ufffd[2Jb c\ufffd100%d takes 3\n\ufffdx\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestColorDoesNotCountAsWidth(t *testing.T) {
	var out strings.Builder
	(&Writer{w: &out, color: true}).Table([][]any{{Bold("é"), "x"}, {"abc", 1, ""}})
	if want := "\x1b[1mé\x1b[0m    x\nabc  1\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestColumnsAlignByDisplayWidth(t *testing.T) {
	var out strings.Builder
	New(&out).Table([][]any{{"峰打ち", "x"}, {"e\u0301", "x"}, {"a\tb", "x"}, {"handle", "x"}})
	if want := "峰打ち  x\ne\u0301       x\na b     x\nhandle  x\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
