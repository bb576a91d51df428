package names

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxCompared is how many letters of a name are compared, since the cost is quadratic in its length.
	maxCompared = 40
	// maxListed is how many known names a message shows.
	maxListed = 12
	// maxSearched is how many known names a [Suggester] looks through before it stops.
	maxSearched = 10_000
)

// Nearest returns the known name that takes the fewest edits to reach, the
// first in the alphabet on a tie, and whether it is near enough to be a slip.
func Nearest(name string, known []string) (nearest string, near bool) {
	name = comparedPart(name)
	fewest := maxCompared + 1
	for _, candidate := range known {
		bare := comparedPart(candidate)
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

func comparedPart(name string) string { return clip(Bare(clip(name, MaxBytes)), maxCompared) }

// Unknown is the message for a name that is not known, with what to write instead.
func Unknown(what, name string, known []string) string {
	nearest, near := Nearest(name, known)
	refusal := unknown(what, name)
	switch {
	case len(known) == 0:
		return refusal + "; there are none here"
	case near:
		return fmt.Sprintf("%s; did you mean %s?", refusal, Quote(nearest))
	case len(known) > maxListed:
		return fmt.Sprintf("%s; the nearest is %s", refusal, Quote(nearest))
	default:
		return refusal + "; use one of: " + List(known)
	}
}

func unknown(what, name string) string { return fmt.Sprintf("unknown %s %s", what, Quote(name)) }

// List joins the first few of some names.
func List(known []string) string {
	var shown []string
	for _, name := range known[:min(len(known), maxListed)] {
		shown = append(shown, Shorten(name, maxQuoted))
	}
	if len(known) > maxListed {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// Suggester bounds one call's search for what its typos meant. Without it, many
// typos among many known names would cost their product.
type Suggester struct{ searched int }

// Unknown is the function [Unknown] until the bound is passed. From then on it suggests nothing, and does not call known.
func (s *Suggester) Unknown(what, name string, known func() []string) string {
	if s.searched > maxSearched {
		return unknown(what, name)
	}
	list := known()
	s.searched += len(list)
	return Unknown(what, name, list)
}
