// Package names matches names as people and engines type them, and finds the
// nearest known name for one that is misspelt.
package names

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold gives the form in which two names are the same: trimmed, in lower case.
func Fold(name string) string {
	return strings.ToLower(strings.TrimSpace(name))
}

// Bare is Fold without word separators, so that bossHealth, boss-health and
// boss_health agree. It suits fixed vocabularies, where no two words collide.
func Bare(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Among returns the word of a fixed vocabulary that name stands for.
func Among(name string, words []string) (word string, ok bool) {
	for _, word := range words {
		if word == name {
			return word, true
		}
	}
	bare := Bare(name)
	for _, word := range words {
		if Bare(word) == bare {
			return word, true
		}
	}
	return "", false
}

// Find looks a name up in a map whose keys are folded. LeftLeg finds left_leg,
// unless there is a leftleg.
func Find[V any](byFolded map[string]V, name string) (value V, ok bool) {
	if value, ok := byFolded[name]; ok || name == "" {
		return value, ok
	}
	if value, ok := byFolded[Fold(name)]; ok {
		return value, true
	}
	value, ok = byFolded[snakeCase(strings.TrimSpace(name))]
	return value, ok
}

func snakeCase(name string) string {
	var snake strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsLower(previous) && (unicode.IsUpper(r) || unicode.IsDigit(r)) {
			snake.WriteByte('_')
		}
		previous = r
		if r == ' ' {
			r = '_'
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// Sorted returns a map's names in order, so that messages do not vary from run to run.
func Sorted[V any](entries map[string]V) []string { return slices.Sorted(maps.Keys(entries)) }

const maxQuoted = 80

// Quote makes users' text safe and short enough to stand in a message.
func Quote(text string) string {
	if short := clip(text, maxQuoted); short != text {
		return strconv.Quote(short) + "…"
	}
	return strconv.Quote(text)
}

// Shorten keeps so many characters of text, and marks a cut.
func Shorten(text string, runes int) string {
	if short := clip(text, runes); short != text {
		return short + "…"
	}
	return text
}

func clip(text string, runes int) string {
	for offset := range text {
		runes--
		if runes < 0 {
			return text[:offset]
		}
	}
	return text
}

// Segment escapes a name for use in a JSON pointer, with its leading slash.
// It cuts one that is too long to be a name, since every mistake below it would repeat it.
func Segment(name string) string {
	return "/" + pointerEscapes.Replace(Shorten(name, MaxBytes))
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// MaxBytes limits every id, seed and name.
const MaxBytes = 200

// Flaw says why text cannot be an id, seed or name, or returns "".
func Flaw(text string) string {
	switch {
	case len(text) > MaxBytes:
		return fmt.Sprintf("is %d bytes long; shorten it to at most %d", len(text), MaxBytes)
	case isPrintableASCII(text): // Nearly every name is, and this test is several times as quick as those below.
	case !utf8.ValidString(text):
		return "is not valid UTF-8; send it in that encoding"
	case strings.ContainsFunc(text, unicode.IsControl):
		return "holds a control character, such as a tab or line break; remove it"
	}
	return ""
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// JSONBytes is the length of a name in JSON, with its quotes and a comma.
func JSONBytes(name string) int {
	return len(name) + strings.Count(name, `"`) + strings.Count(name, `\`) + len(`"",`)
}

// Distinct drops empty names, and all but the first spelling of each. It never returns nil.
func Distinct(list []string) []string {
	kept, seen := []string{}, map[string]bool{"": true}
	for _, name := range list {
		if key := Fold(name); !seen[key] {
			kept, seen[key] = append(kept, name), true
		}
	}
	return kept
}

const mostListed = 8

// Few lists the first names and counts the rest, so that a message stays short however many there are.
func Few(list []string) string {
	if len(list) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:mostListed], ", "), len(list)-mostListed)
	}
	return strings.Join(list, ", ")
}
