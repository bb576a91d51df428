package campaign_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// compile takes every fight's rules to be Kern's.
func compile(section string) (*campaign.Core, error) {
	kern, _ := rules.Builtin("kern")
	document := "name: game\ncampaign:\n  " + strings.ReplaceAll(section, "\n", "\n  ")
	set, err := rules.Parse([]byte(document), func(string) (*rules.Set, error) { return kern, nil })
	if err != nil {
		return nil, err
	}
	return set.Campaign(), nil
}

// pastOf takes words such as "ram=spared" for an ending, and others for flags.
func pastOf(words string) *campaign.Past {
	past := new(campaign.Past)
	for word := range strings.FieldsSeq(words) {
		if encounter, result, isEnding := strings.Cut(word, "="); isEnding {
			past.Endings = append(past.Endings, campaign.Ended{Encounter: encounter, Result: pacifist.Result(result)})
		} else {
			past.Story = append(past.Story, story.Count{Flag: word, Count: 1})
		}
	}
	return past
}

func TestProgress(t *testing.T) {
	const angry = "when: {story: {flag: angry}}"
	for _, c := range []struct {
		name, section string
		// want has, by past, the open encounters or else "over" and the ending.
		want map[string]string
	}{
		{"a line waits for the nearest that is not optional", "fights: [{name: a}, {name: side, optional: true}, {name: b}]", map[string]string{
			"": "a", "a=spared": "side b", "a=lost side=escaped": "b", "a=spared b=spared": "over", "A=spared stranger=spared a#x=lost": "side b",
		}},
		{"after may be empty, or name a later fight", "fights: [{name: last, after: [b, A]}, {name: a, after: []}, {name: b, after: []}]", map[string]string{
			"": "a b", "b=spared": "a", "b=spared a=spared": "last",
		}},
		{"until_resolved comes back after an escape or a loss", "fights: [{name: a, repeat: until_resolved}, {name: b}]", map[string]string{
			"a=escaped": "a#2", "a=escaped a#2=lost": "a#3", "a=lost a#2=mixed": "b", "a=defeated": "b", "a#2=lost": "a", "a#1=spared a#0=spared": "a",
		}},
		{"always is optional, and ends with the game", "fights: [{name: frog, repeat: always}, {name: a}]", map[string]string{
			"frog=spared frog#2=defeated": "frog#3 a", "a=spared": "over",
		}},
		{"a fight is passed by until one that waits for it is fought", "fights: [{name: side, optional: true}, {name: a, " + angry + "}, {name: b, repeat: until_resolved}]", map[string]string{
			"": "side b", "side=spared angry": "a", "side=spared angry a=spared": "b", "b=escaped side=spared angry": "b#2",
		}},
		{"it is shut through others that were passed by", "fights: [{name: a, " + angry + "}, {name: b, " + angry + "}, {name: c}, {name: d}]", map[string]string{
			"": "c", "angry": "a", "c=spared angry": "d",
		}},
		{"an optional fight shuts it too", "fights: [{name: a, " + angry + "}, {name: side, optional: true}, {name: b}]", map[string]string{
			"side=defeated angry": "b",
		}},
		{"an optional fight is never shut", "fights: [{name: side, optional: true, " + angry + "}, {name: a}, {name: b}]", map[string]string{
			"": "a", "a=defeated angry": "side b",
		}},
		{"one with no when cannot be passed by", "fights: [{name: a}, {name: b}]", map[string]string{"b=spared": "a"}},
		{"with no story, the results are counted", `{fights: [{name: a}], endings: [{name: peace, when: {story: {flag: "result:defeated", at_most: 0}}}]}`, map[string]string{
			"a=spared": "over peace", "a=defeated": "over", "a=spared stranger=defeated": "over",
		}},
		{"the first ending that holds", `fights: [{name: a}]
endings:
  - {name: both, when: {all: [{story: {flag: x}}, {not: {story: {flag: y, at_most: 0}}}]}}
  - {name: ahead, when: {value: {of: 'story("x") - story("Z")', at_least: 1}}}
  - {name: either, when: {any: [{story: {flag: x}}, {story: {flag: y}}]}}`, map[string]string{
			"x y": "a", "a=spared x Y": "over both", "a=spared x x z": "over ahead", "a=spared x z": "over either", "a=spared": "over",
		}},
	} {
		core, err := compile(c.section)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		for past, want := range c.want {
			game, err := core.Resume(pastOf(past))
			if err != nil {
				t.Fatal(err)
			}
			progress := game.Progress()
			var got []string
			for _, open := range progress.Open {
				got = append(got, open.Encounter)
			}
			if progress.Over {
				got = append(got, "over")
			}
			if got := strings.TrimSpace(strings.Join(append(got, progress.Ending), " ")); got != want {
				t.Errorf("%s: after %q got %q, want %q", c.name, past, got, want)
			}
		}
	}
}

func TestGainsStandInForAnEmptyStory(t *testing.T) {
	core, _ := compile("{fights: [{name: a}], endings: [{name: once, caption: Once., when: {story: {flag: x, at_least: 1, at_most: 1}}}]}")
	gain := []story.Count{{Flag: "x", Count: 1}}
	for _, told := range [][]story.Count{nil, gain} {
		game, _ := core.Resume(&campaign.Past{Story: told, Endings: []campaign.Ended{{Encounter: "a", Result: pacifist.Spared, Gain: gain}}})
		if got := game.Progress(); got.Ending != "once" || got.Caption != "Once." {
			t.Errorf("with the story %v: %+v", told, got)
		}
	}
}

func wantMistake(t *testing.T, input string, err error, pointer, words string) {
	t.Helper()
	if err == nil {
		t.Errorf("%.80s was accepted", input)
	} else if got := fault.From(err).Fields[0]; got.Pointer != pointer || !strings.Contains(got.Message, words) {
		t.Errorf("%.80s: got %v, want %q at %s", input, err, words, pointer)
	}
}

func TestRefusedRules(t *testing.T) {
	many := func(count int, format string) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	for _, c := range [][3]string{
		{"endings: []", "/fights", "is required"},
		{"fights: [{name: a}, {name: A}]", "/fights/1/name", "earlier fight"},
		{"fights: [{name: a#2, rules: kern}]", "/fights/0/name", "rematch"},
		{"fights: [{name: a, repeat: twice}]", "/fights/0/repeat", "until_resolved"},
		{"fights: [{name: ram}, {name: b, after: [rma]}]", "/fights/1/after/0", `did you mean "ram"`},
		{"fights: [{name: a, repeat: always}, {name: b, after: [a]}]", "/fights/1/after/0", "optional"},
		{"fights: [{name: a, after: [a]}]", "/fights/0/after", "loop"},
		{"fights: [{name: z, after: [a]}, {name: a, after: [c]}, {name: b}, {name: c}]", "/fights/1/after", "(a, c, b)"},
		{"fights: [{name: a, when: {any: [{}]}}]", "/fights/0/when/any/0", "one of story, value or not"},
		{"fights: [{name: " + strings.Repeat("a", 191) + ", rules: kern}]", "/fights/0/name", "at most 190"},
		{"fights: [{name: a, when: {not: {flag: x}}}]", "/fights/0/when/not/flag", "story"},
		{"fights: [{name: a, when: {value: {of: kills, at_most: 1}}}]", "/fights/0/when/value/of", `story("kills")`},
		{`fights: [{name: a, when: {story: {flag: "result:killed"}}}]`, "/fights/0/when/story/flag", "result:defeated"},
		{"{fights: [{name: a}], endings: [{name: e}, {name: E}]}", "/endings/1/name", "earlier ending"},
		{"fights: [" + many(1001, "{name: f%d},") + "]", "/fights", "at most 1000"},
		{"{fights: [{name: a}], endings: [" + many(101, "{name: e%d},") + "]}", "/endings", "at most 100"},
		{"fights: [" + many(11, "{name: f%d, when: {all: ["+strings.Repeat("{story: {flag: x}},", 999)+"]}},") + "]", "/fights/10/when", "at most 10000"},
	} {
		_, err := compile(c[0])
		wantMistake(t, c[0], err, "/campaign"+c[1], c[2])
	}
}

func TestRefusedPasts(t *testing.T) {
	core, _ := compile("fights: [{name: a}]")
	for _, c := range [][3]string{
		{"a=sparde", "/endings/0/result", `did you mean "spared"`},
		{"a=", "/endings/0/result", "is required"},
		{"a=lost =lost", "/endings/1/encounter", "is required"},
		{strings.Repeat("a=lost ", 20_001), "/endings", "at most 20000"},
		{strings.Repeat("x ", 10_001), "/story", "at most 10000"},
	} {
		_, err := core.Resume(pastOf(c[0]))
		wantMistake(t, c[0], err, c[1], c[2])
	}
}
