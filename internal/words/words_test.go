package words_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/words"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/testkit"
)

// fights gives every pacifist set that the project ships.
func fights(t *testing.T) (sets []*rules.Set) {
	t.Helper()
	for _, ref := range rules.BuiltinRefs() {
		set, _ := rules.Builtin(ref)
		sets = append(sets, set)
	}
	recipes, _ := filepath.Glob("../../examples/recipes/*.yaml")
	examples, _ := filepath.Glob("../../examples/rules/pacifist/*.yaml")
	var files []*registry.File
	for _, path := range slices.Concat(recipes, examples) {
		text, err := os.ReadFile(path)
		files = append(files, &registry.File{Path: path, Text: text, Err: err})
	}
	registry.InMemory().LoadAll(t.Context(), files)
	for _, file := range files {
		if file.Err != nil {
			t.Fatalf("%s: %v", file.Path, file.Err)
		}
		sets = append(sets, file.Draft.Set)
	}
	return slices.DeleteFunc(sets, func(set *rules.Set) bool { return set.Pacifist() == nil })
}

// moves lists what a game might send. The route's own actions come several times, so that some fights are won by them.
func moves(core *pacifist.Core) []pacifist.Event {
	events := []pacifist.Event{{Type: pacifist.EventAction, Name: pacifist.EndTurn}, {Type: pacifist.EventPhase, Phase: 2}}
	for _, kind := range []pacifist.EventType{"fight", "interrupt", "resume", "resume", "down", "join", "retry"} {
		events = append(events, pacifist.Event{Type: kind})
	}
	for _, p := range core.Profiles() {
		events = append(events, p.Spare(), p.Spare(), p.Finish())
		for _, name := range slices.Concat(slices.Sorted(maps.Keys(p.Actions())), slices.Repeat(p.RouteActions(), 8)) {
			events = append(events, pacifist.Event{Type: pacifist.EventAction, Name: name, Target: p.Name})
		}
		for _, source := range slices.Sorted(maps.Keys(p.Sources())) {
			events = append(events, p.Damage(source, p.Rules.Boss.Health/4))
		}
		for _, flag := range p.AskedFlags() {
			events = append(events, pacifist.Event{Type: pacifist.EventFlag, Name: flag, Target: p.Name})
		}
		for _, ally := range p.Protected() {
			events = append(events, pacifist.Event{Type: pacifist.EventDown, Actor: ally})
		}
	}
	return events
}

// textsIn goes by the names of fields, so that it also finds text in one that is added.
func textsIn(field string, value reflect.Value) (texts []string) {
	switch value.Kind() {
	case reflect.Struct:
		for f, inner := range value.Fields() {
			texts = append(texts, textsIn(f.Name, inner)...)
		}
	case reflect.Slice:
		for _, item := range value.Seq2() {
			texts = append(texts, textsIn(field, item)...)
		}
	case reflect.String:
		if value.Len() > 0 && slices.Contains([]string{"Caption", "Consequence", "Text", "Words", "Joins", "Frame"}, field) {
			texts = append(texts, value.String())
		}
	default:
	}
	return texts
}

func TestEveryTextOfEveryReplyIsListedOnce(t *testing.T) {
	for _, set := range fights(t) {
		listed := map[string]int{}
		for _, entry := range words.Gather(words.Source{Set: set}) {
			listed[entry.English]++
		}
		core, dice, seen := set.Pacifist(), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
		events := moves(core)
		for range testkit.Size(40, 1000) {
			players := []string{"ren", "isa"}[:1+dice.IntN(2)]
			request := pacifist.Request{Start: pacifist.Start{Playthrough: fmt.Sprint(dice.Int()), Players: players}}
			for range 30 {
				reply, err := core.Advance(&request)
				if err != nil {
					t.Fatalf("%s: %v", set, err)
				}
				for _, text := range textsIn("", reflect.ValueOf(reply)) {
					seen[text] = true
				}
				request = pacifist.Request{State: reply.State, Events: []pacifist.Event{events[dice.IntN(len(events))]}}
				request.Events[0].Actor = cmp.Or(request.Events[0].Actor, players[dice.IntN(len(players))])
				if !core.InTurns() {
					request.Now = reply.State.Now + fixed.Milli(dice.IntN(3000))
				}
			}
		}
		if len(seen) < 10 {
			t.Errorf("%s: play showed only %d texts", set, len(seen))
		}
		for text := range seen {
			if listed[text] != 1 {
				t.Errorf("%s: %q is listed %d times", set, text, listed[text])
			}
		}
	}
}

// phraseNotes gives what the template says of each key of a hint's part, and that key's English.
func phraseNotes() (notes, english map[string]string) {
	notes, english = map[string]string{}, map[string]string{}
	kern, _ := rules.Builtin("kern@1")
	for _, entry := range words.Gather(words.Source{Set: kern}) {
		for _, note := range entry.Notes {
			if key, rest, _ := strings.Cut(note, ": "); strings.HasPrefix(key, "hint.") {
				notes[key], english[key] = rest, entry.English
			}
		}
	}
	return notes, english
}

func TestEachPhrasesNoteExplainsItsPlaceholders(t *testing.T) {
	placeholders := func(text string) []string { return regexp.MustCompile(`\{\d\}`).FindAllString(text, -1) }
	notes, english := phraseNotes()
	for key, note := range notes {
		isSentence := strings.HasSuffix(english[key], ".")
		if !slices.Equal(placeholders(note), placeholders(english[key])) || !isSentence && strings.HasPrefix(note, "A sentence") {
			t.Errorf("%s is %q, and its note is %q; write one in notes.go", key, english[key], note)
		}
	}
}

// The template is the one place that says what the keys mean.
func TestTheTemplateHasEveryReleasedKey(t *testing.T) {
	const released = `
		over paused no_way get_ready foe_out endings chances survives survives_only survives_unless resets locks restart automatic earned
		spare voters foes_left expired locked fallen refused refused_by broken broken_by party_down party_fell fight_goes_on retry
		retry_locked no_retries first host unanimous majority needs goal avoid and or but_first action restraint protect count once_per
		sequence meter unnamed_meter with flag not_flag phase not_phase story not_story story_at_least story_at_most alone not_alone
		health_at_most health_at_least health_below health_above`
	notes, _ := phraseNotes()
	for key := range strings.FieldsSeq(released) {
		if notes["hint."+key] == "" {
			t.Errorf("hint.%s is gone", key)
		}
	}
}
