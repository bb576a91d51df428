package decode_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
)

// FuzzRead holds that any input is either refused in words, or read as something that reads back the same.
func FuzzRead(f *testing.F) {
	for _, wrap := range wrappings {
		f.Add([]byte(wrap(`{"id": 4.0, "Pain": "0.4", "drafted": 1, "tools": [{"name": "a", "edge": "Blunt"}], "later": {"a": [1]}}`)))
	}
	f.Add([]byte("version: 1.10\nheld: &a {name: x, power: .5}\nstash:\n  b: {<<: *a}\nlater: !!binary aGk=\n"))

	f.Fuzz(func(t *testing.T, input []byte) {
		var first, second pawn
		if err := decode.Locate(input, decode.Read(input, &first)); err != nil {
			if refusal := fault.From(err); refusal.Code == fault.Internal || refusal.Message == "" {
				t.Fatalf("the refusal has no words: %v", err)
			}
			return
		}
		clean := encode.JSON(first)
		if err := decode.Merge(clean, &second, new(pawn)); err != nil {
			if strings.Contains(err.Error(), "curly quotes") {
				t.Skip("a game's JSON may hold them, and a patch may not")
			}
			t.Fatalf("%s is refused: %v", clean, err)
		}
		if again := encode.JSON(second); !bytes.Equal(clean, again) {
			t.Fatalf("%s reads back as %s", clean, again)
		}
	})
}

// FuzzTextIsNeverAltered holds that no repair reaches into a string.
func FuzzTextIsNeverAltered(f *testing.F) {
	f.Add(`,} /* %41+ \" # //`)
	f.Fuzz(func(t *testing.T, text string) {
		// In UTF-16, U+FFFD is refused as damage.
		if !utf8.ValidString(text) || strings.Contains(text, "\ufffd") || len(text) > decode.MaxBytes/16 {
			t.Skip()
		}
		quoted, _ := jsontext.AppendQuote(nil, text)
		for _, wrap := range wrappings {
			wantRead(t, wrap(`{"id":`+string(quoted)+`}`), pawn{ID: text})
		}
	})
}
