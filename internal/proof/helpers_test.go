package proof_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// world is a campaign called game, published with its bosses.
type world struct {
	*registry.Registry
	text string
}

// newWorld takes the campaign's section, and a pacifist section for each name.
func newWorld(t testing.TB, game string, bosses map[string]string) *world {
	t.Helper()
	w := &world{Registry: registry.InMemory()}
	documents := []string{"name: game\ncampaign: " + game}
	for name, section := range bosses {
		documents = append(documents, "name: "+name+"\npacifist: "+section)
	}
	slices.Sort(documents[1:])
	for _, document := range slices.Backward(documents) {
		if _, err := w.Publish(t.Context(), []byte(document), registry.PublishOptions{}); err != nil {
			t.Fatalf("%s\n%v", document, err)
		}
	}
	w.text = strings.Join(documents, "\n")
	return w
}

// boss is spared after one talk, and gives NAME_spared or NAME_killed.
func boss(name string, more ...string) string {
	return fmt.Sprintf("{boss: {name: %s, health: 9}, condition: {count: {action: talk, times: 1}}, "+
		"outcomes: {spared: {story_flags: [%[1]s_spared]}, defeated: {story_flags: [%[1]s_killed]}}, %s}", name, strings.Join(more, ", "))
}

func (w *world) check(t testing.TB, request proof.Request) *proof.Report {
	t.Helper()
	request.Rules = "game"
	report, err := proof.Campaign(t.Context(), lab.New(w.Registry, nil, lab.Options{}), &request)
	if err != nil {
		t.Fatalf("%s\n%v", w.text, err)
	}
	return report
}

// prove is check, and also plays every path of the report.
func (w *world) prove(t *testing.T, past campaign.Past) *proof.Report {
	t.Helper()
	report := w.check(t, proof.Request{Past: past, Events: true})
	for _, end := range report.Endings {
		if end.Verdict != proof.Found {
			continue
		}
		if got := w.play(t, past, end.Path); !got.Over || got.Ending != end.Name {
			t.Fatalf("%s\nthe path to %s leads to %+v", w.text, end.Name, got)
		}
	}
	for _, end := range report.DeadEnds {
		got := w.play(t, past, end.Path)
		isOpen := slices.ContainsFunc(got.Open, func(f campaign.OpenFight) bool { return f.Name == end.Fight })
		if got.Ending != "" || got.Over != (end.Fight == "") || !got.Over && !isOpen {
			t.Fatalf("%s\nthe path to the dead end %q leads to %+v", w.text, end.Fight, got)
		}
	}
	return report
}

// play has each step as a game would: under the id that progress gives, in the story that the steps before it really gave.
func (w *world) play(t *testing.T, past campaign.Past, path []proof.Step) campaign.Progress {
	t.Helper()
	ref := referee.New(w.Registry, new(ledger.Memory))
	for _, step := range path {
		open := w.progress(t, ref, past).Open
		i := slices.IndexFunc(open, func(f campaign.OpenFight) bool { return f.Name == step.Fight })
		if i < 0 {
			t.Fatalf("%s\n%s is not among %v after %v", w.text, step.Fight, open, past.Endings)
		}
		alone := advance(t, ref, open[i].Rules, *step.Start, step.Events)
		start := *step.Start
		start.Playthrough, start.Encounter, start.Story = "save", open[i].Encounter, past.Story
		state := advance(t, ref, open[i].Rules, start, step.Events)
		if state.Result != step.Result || state.Ending != step.Ending || !slices.Equal(state.StoryGain, alone.StoryGain) {
			t.Fatalf("%s\n%+v gives %s %q, and %v against %v by itself", w.text, step.Choice, state.Result, state.Ending, state.StoryGain, alone.StoryGain)
		}
		past = after(past, open[i].Encounter, state)
	}
	return w.progress(t, ref, past)
}

func (w *world) progress(t testing.TB, ref *referee.Referee, past campaign.Past) campaign.Progress {
	t.Helper()
	reply, err := ref.Progress(t.Context(), &referee.ProgressRequest{Rules: "game", Past: past})
	if err != nil {
		t.Fatal(err)
	}
	return reply.Progress
}

func advance(t testing.TB, ref *referee.Referee, rules string, start pacifist.Start, events []pacifist.Event) *pacifist.State {
	t.Helper()
	reply, err := ref.Advance(t.Context(), &referee.AdvanceRequest{Rules: rules, Request: pacifist.Request{Start: start, Events: events}})
	if err != nil {
		t.Fatal(err)
	}
	return &reply.State
}

func after(past campaign.Past, encounter string, ended *pacifist.State) campaign.Past {
	var sum story.Sum
	sum.Add(slices.Concat(past.Story, ended.StoryGain)...)
	return campaign.Past{Story: sum.Counts(), Endings: append(slices.Clip(past.Endings), campaign.Ended{Encounter: encounter, Result: ended.Result})}
}

// verdicts is such as "found never".
func verdicts(report *proof.Report) string {
	var list []string
	for _, end := range report.Endings {
		list = append(list, string(end.Verdict))
	}
	return strings.Join(list, " ")
}

// forfeitLines has a line such as "ram defeated: peace" for each.
func forfeitLines(report *proof.Report) (lines []string) {
	for _, f := range report.Forfeits {
		lines = append(lines, choiceText(f.Choice)+": "+strings.Join(f.Loses, " "))
	}
	return lines
}

func choiceText(c proof.Choice) string {
	return strings.TrimSpace(fmt.Sprint(c.Fight, " ", c.Result, " ", c.Ending))
}

func pathText(path []proof.Step) (lines []string) {
	for _, step := range path {
		lines = append(lines, choiceText(step.Choice))
	}
	return lines
}

// warnings has a line such as "never_open ram" for each, sorted.
func warnings(report *proof.Report) (lines []string) {
	for _, w := range report.Warnings {
		lines = append(lines, strings.TrimSpace(w.Code+" "+w.Fight))
	}
	slices.Sort(lines)
	return lines
}
