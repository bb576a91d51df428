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

	"github.com/agnivade/levenshtein"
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
	if value, ok = byFolded[name]; ok || name == "" {
		return value, ok
	}
	if value, ok = byFolded[Fold(name)]; ok {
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
		if previous = r; r == ' ' {
			r = '_'
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// Sorted returns a map's names in order, so that messages do not vary from run to run.
func Sorted[V any](entries map[string]V) []string { return slices.Sorted(maps.Keys(entries)) }

// Bounds on the search for a suggestion, which is quadratic in a name's length.
const (
	maxCompared = 40
	maxListed   = 12
)

// Nearest returns the known name that takes the fewest edits to reach, the
// first in the alphabet on a tie, and whether it is near enough to be a slip.
func Nearest(name string, known []string) (nearest string, near bool) {
	name = clip(Bare(name), maxCompared)
	fewest := maxCompared + 1
	for _, candidate := range known {
		bare := clip(Bare(candidate), maxCompared)
		edits := levenshtein.ComputeDistance(name, bare)
		if min(len(name), len(bare)) >= 3 && (strings.Contains(bare, name) || strings.Contains(name, bare)) {
			edits = min(edits, 2)
		}
		if edits < fewest || edits == fewest && candidate < nearest {
			nearest, fewest = candidate, edits
		}
	}
	return nearest, fewest <= max(2, len(name)/3)
}

// Unknown is the message for a name that is not known, with what to write instead.
func Unknown(what, name string, known []string) string {
	refusal := fmt.Sprintf("unknown %s %s", what, Quote(name))
	nearest, near := Nearest(name, known)
	switch {
	case len(known) == 0:
		return refusal + "; there are none here"
	case near:
		return fmt.Sprintf("%s; did you mean %s?", refusal, Quote(nearest))
	case len(known) > maxListed:
		return fmt.Sprintf("%s; the nearest is %s", refusal, Quote(nearest))
	}
	return refusal + "; use one of: " + strings.Join(known, ", ")
}

// Quote makes users' text safe and short enough to stand in a message.
func Quote(text string) string {
	const maxQuoted = 80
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
		if runes--; runes < 0 {
			return text[:offset]
		}
	}
	return text
}

// Segment escapes a name for use in a JSON pointer, with its leading slash.
func Segment(name string) string {
	return "/" + pointerEscapes.Replace(name)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// MaxBytes limits every id, seed and name.
const MaxBytes = 200

// Flaw says why text cannot be an id, seed or name, or returns "".
func Flaw(text string) string {
	switch {
	case len(text) > MaxBytes:
		return fmt.Sprintf("is %d bytes long; shorten it to at most %d", len(text), MaxBytes)
	case !utf8.ValidString(text):
		return "is not valid UTF-8; send it in that encoding"
	case strings.ContainsFunc(text, unicode.IsControl):
		return "holds a control character, such as a tab or line break; remove it"
	}
	return ""
}
