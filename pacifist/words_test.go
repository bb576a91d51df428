package pacifist_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/pacifist"
)

// hintFrom words a hint as a client does. The drawn names have no braces.
func hintFrom(parts []pacifist.HintPart) (hint string) {
	fill := func(text string, values ...string) string {
		values = append(slices.Clip(values), "", "", "")
		return strings.NewReplacer("{0}", values[0], "{1}", values[1], "{2}", values[2]).Replace(text)
	}
	for _, part := range parts {
		var words []string
		for i, value := range part.Values {
			words = append(words, cmp.Or(part.Words[i], value))
		}
		last := len(words) - len(part.Joins) - 1
		for i, join := range part.Joins {
			words[last] = fill(join, words[last], words[last+1+i])
		}
		hint = fill(part.Frame, hint, fill(part.Text, words...))
	}
	return hint
}

func TestAHintsPartsMakeTheHintFromListedTexts(t *testing.T) {
	forAll(t, func(w *world) {
		listed := map[string]bool{"": true}
		for _, text := range slices.Concat(pacifist.Texts(w.core), pacifist.Phrases(), pacifist.Patterns()) {
			listed[text.English] = true
		}
		check := func(hint string, parts []pacifist.HintPart) {
			same(w, "the hint", hint, hintFrom(parts))
			for _, part := range parts {
				for _, text := range slices.Concat([]string{part.Text, part.Frame}, part.Words, part.Joins) {
					if !listed[text] {
						w.Fatalf("%q is not listed, and is in the hint %q", text, hint)
					}
				}
			}
		}
		for _, reply := range w.replies(w.drawHistory()) {
			check(reply.Cue.Hint, reply.Cue.HintParts)
			for _, foe := range reply.Cue.Foes {
				check(foe.Hint, foe.HintParts)
			}
		}
	})
}

// Random play seldom reaches these.
func TestRareTextsAreListed(t *testing.T) {
	const flight = "{name: fled, by: run_off, result: escaped, chance: {formula: '0', on_fail: close}}"
	for _, s := range []struct{ name, rules, script, want string }{
		{"a foe who will make no offer", under("holds: {story: {flag: friend}}"), "", "Ogre fights on."},
		{"a group's failed ending, in a foe's words", pair + ", labels: {run_off: a dash}, endings: [" + flight + "]", "action run_off", "run off"},
	} {
		core := load(t, s.rules)
		if cue := encode.JSON(play(t, core, s.script).Cue); !strings.Contains(string(cue), `"`+s.want+`"`) {
			t.Errorf("%s: %q is not in %s", s.name, s.want, cue)
		}
		if !slices.ContainsFunc(pacifist.Texts(core), func(text pacifist.Text) bool { return text.English == s.want }) {
			t.Errorf("%s: %q is not listed", s.name, s.want)
		}
	}
}
