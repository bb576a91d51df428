package proof

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/proof/states"
)

// This file says why something is never, or not known.

func (j *judge) whyNeverEnding(i int) string {
	over, when := j.hopeful.over(), j.core.EndingChecks[i]
	holds := j.Minus(over, j.answersTo(when).no)
	switch {
	case over == states.Empty:
		return "The game is never over."
	case holds == states.Empty:
		return j.whyNever(when, over, "the game is over")
	}
	var earlier []string
	for k, ending := range j.endings[:i] {
		if j.Minus(holds, ending.no) != states.Empty {
			earlier = append(earlier, j.core.Endings[k].Name)
		}
	}
	return "Wherever it holds, so does an earlier ending (" + names.Few(earlier) + "); put it first, or narrow that one's when."
}

func (j *judge) whyNeverOpen(f *fight) string {
	switch due := j.hopeful.due[f.index]; {
	case due != states.Empty:
		return j.whyNever(f.gate.When, due, "its turn comes")
	case f.Optional:
		return "The game is over by the time that the fights before it are passed; move it up, or give it an earlier after."
	}
	return "No way through gets past the fights before it."
}

// maxCulprits keeps the square of a check's parts small.
const maxCulprits = 100

// whyNever names as few of a check's parts as will never hold together in a set.
func (p *prover) whyNever(when *story.Check, set states.Set, moment string) string {
	culprits := []*story.Check{when}
	for len(culprits) == 1 && culprits[0].Test == nil && !culprits[0].Any && !culprits[0].Not {
		culprits = slices.Clone(culprits[0].Parts)
		isEnough := func(parts ...*story.Check) bool { return p.Minus(set, p.joined(parts, false).no) == states.Empty }
		if i := slices.IndexFunc(culprits, func(part *story.Check) bool { return isEnough(part) }); i >= 0 {
			culprits = culprits[i : i+1]
		}
		for i := min(len(culprits), maxCulprits) - 1; i >= 0 && len(culprits) > 1; i-- {
			if others := slices.Delete(slices.Clone(culprits), i, i+1); isEnough(others...) {
				culprits = others
			}
		}
	}
	if p.isStopped() {
		culprits = []*story.Check{when}
	}

	var words []string
	for _, part := range culprits {
		words = append(words, names.Shorten(part.Words(), 200))
	}
	cause := "This never holds when " + moment + ": " + words[0] + "."
	if len(words) > 1 {
		cause = "These never hold together when " + moment + ": " + names.Few(words) + "."
	}
	flags := flagsOf(&story.Check{Parts: culprits})
	if i := slices.IndexFunc(flags, p.givers.lacks); i >= 0 {
		cause += " No fight gives " + p.givers.describeLack(flags[i])
	}
	return cause
}

// doubt says what kept the proof from being whole.
func (p *prover) doubt() string {
	var unsettled []string
	for _, f := range p.fights {
		for key, outcomes := range f.outcomes {
			if key != "" && (outcomes.IsCutShort || slices.ContainsFunc(outcomes.List, func(o *check.Outcome) bool { return !o.IsFound })) {
				unsettled = append(unsettled, f.set.Name())
			}
		}
	}
	var reasons []string
	if p.IsFull() || p.wasFull {
		reasons = append(reasons, "the game has more kinds of story than the search can hold")
	}
	if len(unsettled) > 0 {
		reasons = append(reasons, "the search could not settle every way to end "+names.Few(names.Distinct(unsettled)))
	}
	if p.search.IsSpent() {
		reasons = append(reasons, "the fights took more searching than one check allows")
	}
	if len(reasons) == 0 {
		return "a fight that comes back raises a count further than the search follows, or a formula has too many cases"
	}
	return strings.Join(reasons, ", and ")
}
