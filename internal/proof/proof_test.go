package proof_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/examples/recipes"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
)

const peace = `{name: peace, when: {story: {flag: "result:defeated", at_most: 0}}}`

func bosses(names ...string) map[string]string {
	all := map[string]string{}
	for _, name := range names {
		all[name] = boss(name)
	}
	return all
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q lacks %q", text, word)
		}
	}
}

func TestAKillForfeitsPeace(t *testing.T) {
	foes := bosses("avenger", "keeper")
	foes["ram"] = strings.Replace(boss("ram"), "[ram_killed]", "[ram_killed], consequence: No peace.", 1)
	foes["knight"] = boss("knight", "endings: [{name: ran, by: run, result: escaped}, {name: slain, by: kill, result: defeated, story_flags: [knight_killed], consequence: Oh., hidden: true}]")
	w := newWorld(t, "{fights: [{name: ram}, {name: knight, repeat: until_resolved}, {name: avenger, when: {story: {flag: knight_killed}}}, {name: keeper}], endings: ["+peace+", {name: other}]}", foes)

	report := w.prove(t, campaign.Past{})
	labtest.Equal(t, "ok, complete", []bool{report.OK, report.Complete}, []bool{true, true})
	labtest.Equal(t, "path", pathText(report.Endings[0].Path), []string{"ram spared", "knight spared", "keeper spared"})
	labtest.Equal(t, "forfeits", forfeitLines(report), []string{"ram defeated: peace", "knight defeated slain: peace", "keeper defeated: peace", "keeper spared: other"})
	labtest.Equal(t, "warned", []bool{report.Forfeits[0].Warned, report.Forfeits[1].Warned, report.Forfeits[2].Warned}, []bool{true, false, false})
	labtest.Equal(t, "the avenger", report.Fights[2], proof.FightCheck{
		Name: "avenger", Rules: "avenger@1", After: []string{"knight"}, When: "story knight_killed at least 1", Repeat: campaign.Never, Verdict: proof.Found,
	})
	if step := w.check(t, proof.Request{}).Endings[0].Path[0]; step.Start != nil || step.Events != nil {
		t.Errorf("events came unasked: %+v", step)
	}

	report = w.prove(t, campaign.Past{Story: []story.Count{{Flag: "result:defeated", Count: 1}}, Endings: []campaign.Ended{{Encounter: "ram", Result: pacifist.Defeated}}})
	labtest.Equal(t, "verdicts after a kill", verdicts(report), "never found")
	labtest.Equal(t, "forfeits after a kill", forfeitLines(report), nil)

	report = w.prove(t, campaign.Past{Story: []story.Count{{Flag: "knight_spared", Count: 1}}, Endings: []campaign.Ended{
		{Encounter: "ram", Result: pacifist.Spared}, {Encounter: "knight", Result: pacifist.Spared},
	}})
	if !report.OK || report.Fights[2].Verdict != proof.Never || len(report.Warnings) > 0 {
		t.Errorf("a player who will not meet the avenger is blamed for it: %+v", report)
	}
}

func TestWhyAnEndingIsNever(t *testing.T) {
	for when, words := range map[string][]string{
		"{all: [{story: {flag: b_spared}}, {story: {flag: a_spraed}}]}":                            {"This never holds when the game is over: story a_spraed at least 1.", `nearest that is given is "a_spared"`},
		"{all: [{story: {flag: a_spared}}, {story: {flag: b_killed}}, {story: {flag: a_killed}}]}": {"together", ": story a_spared at least 1, story a_killed at least 1."},
		`{story: {flag: "result:spared", at_least: 3}}`:                                            {"result:spared at least 3"},
		`{story: {flag: "result:spared", at_least: 2}}`:                                            {"an earlier ending (peace)"},
	} {
		report := newWorld(t, "{fights: [{name: a}, {name: b}], endings: ["+peace+", {name: best, when: "+when+"}, {name: other}]}", bosses("a", "b")).prove(t, campaign.Past{})
		labtest.Equal(t, when, fmt.Sprint(report.OK, report.Complete, " ", verdicts(report)), "false true found never found")
		wantWords(t, report.Endings[1].Cause, words...)
	}
}

func TestWarnings(t *testing.T) {
	const prize = "endings: [{name: ran, by: run, result: escaped, rewards: [sword], story_flags: [armed], %s}]"
	for _, c := range []struct {
		fights, b string
		want      []string
		words     string
	}{
		{"{name: a}, {name: b}", "lock_when: {story: {flag: a_kiled}}", []string{"flag_never_given b"}, `"a_killed"`},
		{"{name: b}, {name: a}", "requires: {when: {story: {flag: a_spared}}}", []string{"ending_never b"}, "the route of b"},
		{"{name: b}, {name: a}", "endings: [{name: gift, by: give, result: spared, when: {story: {flag: a_spared}}}]", []string{"ending_never b"}, "the ending gift of b"},
		{"{name: b}, {name: a}, {name: b2, rules: b}", "requires: {when: {story: {flag: a_spared}}}", nil, ""},
		{"{name: b, when: {story: {flag: a_spared}}}, {name: a}", "", []string{"never_open b"}, "when its turn comes"},
		{"{name: a}, {name: b, optional: true}", "", []string{"never_open b"}, "The game is over by the time"},
		{"{name: b, repeat: until_resolved}", fmt.Sprintf(prize, ""), []string{"repeated_reward b"}, "can give sword"},
		{"{name: b}", fmt.Sprintf(prize, ""), nil, ""},
		{"{name: b, repeat: until_resolved}", fmt.Sprintf(prize, "when: {story: {flag: armed, at_most: 2}}"), nil, ""},
	} {
		report := newWorld(t, "{fights: ["+c.fights+"], endings: [{name: end}]}", map[string]string{"a": boss("a"), "b": boss("b", c.b)}).prove(t, campaign.Past{})
		labtest.Equal(t, c.fights+c.b, warnings(report), c.want)
		labtest.Equal(t, c.fights+" is ok", report.OK, !slices.Contains(c.want, "never_open b"))
		if len(report.Warnings) > 0 {
			wantWords(t, report.Warnings[0].Message, c.words)
		}
	}
}

func TestDeadEnds(t *testing.T) {
	report := newWorld(t, "{fights: [{name: a}], endings: ["+peace+"]}", bosses("a")).prove(t, campaign.Past{})
	if report.OK || len(report.DeadEnds) != 1 || !slices.Equal(pathText(report.DeadEnds[0].Path), []string{"a defeated"}) {
		t.Errorf("with no ending for a kill: %+v", report)
	}

	ghost := boss("ghost", "lock_when: {story: {flag: a_killed}}", "endings: [{name: fades, by: kill, result: escaped}]")
	report = newWorld(t, "{fights: [{name: a}, {name: ghost, repeat: until_resolved}], endings: [{name: end}]}", map[string]string{"a": boss("a"), "ghost": ghost}).prove(t, campaign.Past{})
	if report.OK || len(report.DeadEnds) != 1 || report.DeadEnds[0].Fight != "ghost" {
		t.Errorf("with a ghost who can be neither killed nor spared: %+v", report)
	}
	labtest.Equal(t, "forfeits", forfeitLines(report), []string{"a defeated: end"})

	shy := boss("shy", "endings: [{name: bolts, by: trigger, result: escaped}]", "triggers: [{by: start, when: {story: {flag: a_killed}}, ending: bolts}]")
	report = newWorld(t, "{fights: [{name: a}, {name: shy, repeat: until_resolved}], endings: [{name: end}]}", map[string]string{"a": boss("a"), "shy": shy}).prove(t, campaign.Past{})
	if report.OK || len(report.DeadEnds) != 1 {
		t.Errorf("with a boss who flees at once: %+v", report)
	}
}

func TestASideFightCanReopenAFightFarBack(t *testing.T) {
	w := newWorld(t, "{fights: [{name: side, optional: true}, {name: a, when: {story: {flag: side_killed}}}, {name: b, when: {story: {flag: a_killed}}}, "+
		"{name: bridge, optional: true, after: [b]}, {name: c}], endings: [{name: end}]}", bosses("side", "a", "b", "bridge", "c"))
	if report := w.prove(t, campaign.Past{}); !report.OK {
		t.Errorf("a and b are passed by at the start, and open once side is killed: %+v", report)
	}
}

func TestAnOutcomeThatTheSearchMissesIsNotRuledOut(t *testing.T) {
	patient := strings.Replace(boss("a"), "times: 1", "times: 20000", 1) // One call takes 10,000 events.
	report := newWorld(t, "{fights: [{name: a}], endings: ["+peace+", {name: other}]}", map[string]string{"a": patient}).prove(t, campaign.Past{})
	labtest.Equal(t, "verdicts", verdicts(report), "gave_up found")
	wantWords(t, report.Endings[0].Cause, "every way to end a")
}

func TestAPathTakesNoNeedlessDetour(t *testing.T) {
	w := newWorld(t, "{fights: [{name: side, optional: true}, {name: frog, repeat: always}, {name: a}], "+
		"endings: [{name: friend, when: {story: {flag: frog_spared, at_least: 300}}}, {name: other}]}", bosses("side", "frog", "a"))
	report := w.check(t, proof.Request{})
	labtest.Equal(t, "friend", pathText(report.Endings[0].Path), append(slices.Repeat([]string{"frog spared"}, 300), "a spared"))
	labtest.Equal(t, "other", pathText(report.Endings[1].Path), []string{"a spared"})
}

func TestWhatIsNotProvedIsNotNever(t *testing.T) {
	const difference = `{value: {of: 'story("frog_spared") - story("frog_killed")', at_least: %d}}`
	for when, want := range map[string]string{
		"{story: {flag: frog_spared, at_least: 5000}}": "false gave_up found",
		fmt.Sprintf(difference, 5000):                  "false gave_up found",
		fmt.Sprintf(difference, 3):                     "true found found",
		`{all: [{story: {flag: a_spared, at_least: 2}}, ` + fmt.Sprintf(difference, 3) + `]}`: "false never found",
	} {
		report := newWorld(t, "{fights: [{name: frog, repeat: always}, {name: a}], endings: [{name: kind, when: "+when+"}, {name: other}]}", bosses("frog", "a")).prove(t, campaign.Past{})
		labtest.Equal(t, when, fmt.Sprint(report.OK, " ", verdicts(report)), want)
		if report.Endings[0].Verdict == proof.GaveUp {
			wantWords(t, report.Endings[0].Cause, "a fight that comes back")
			labtest.Equal(t, "complete", report.Complete, false)
		}
	}
}

func TestOnlyAConsequenceThatACueShowsIsAWarning(t *testing.T) {
	for by, want := range map[string]bool{"run, result: escaped": true, "kill, result: defeated": true, "kill, result: escaped": false, "party_down, result: lost": false} {
		a := boss("a", "endings: [{name: way, by: "+by+", story_flags: [shame], consequence: Oh.}]")
		report := newWorld(t, "{fights: [{name: a}], endings: [{name: e, when: {story: {flag: shame, at_most: 0}}}]}", map[string]string{"a": a}).prove(t, campaign.Past{})
		labtest.Equal(t, by, report.Forfeits[0].Warned, want)
	}
}

func TestEveryRecipeAndBuiltInBossInOneGame(t *testing.T) {
	w := &world{Registry: registry.InMemory()}
	paths, _ := fs.Glob(recipes.Files(), "*.yaml")
	var files []*registry.File
	for _, path := range paths {
		text, _ := fs.ReadFile(recipes.Files(), path)
		files = append(files, &registry.File{Path: path, Text: text})
	}
	w.LoadAll(t.Context(), files)
	fights := "{name: kern}, {name: toriel}, {name: fajar}, {name: baby-plum}, {name: capture}"
	for _, file := range files {
		if file.Draft.System() == rules.Pacifist {
			fights += ", {name: " + file.Draft.Name() + "}"
		}
	}
	game := "name: game\ncampaign: {fights: [" + fights + `], endings: [{name: lost, when: {story: {flag: "result:lost"}}}, {name: fled, when: {story: {flag: "result:escaped", at_least: 2}}}, ` +
		peace + `, {name: war, when: {story: {flag: "result:spared", at_most: 2}}}, {name: other}]}`
	for _, file := range files {
		*file = registry.File{Path: file.Path, Text: file.Text}
	}
	if !w.PublishAll(t.Context(), append(files, &registry.File{Text: []byte(game)})) || len(files) < 20 {
		t.Fatal("the recipes were not published")
	}
	if report := w.prove(t, campaign.Past{}); !report.OK || !report.Complete {
		t.Error(report.Message)
	}
}

func TestRefusals(t *testing.T) {
	slow := strings.Replace(boss("slow"), "times: 1", "times: 5000", 1)
	w := newWorld(t, "{fights: [{name: slow, repeat: always}, {name: kern}], endings: [{name: e, when: {story: {flag: slow_spared, at_least: 50}}}]}", map[string]string{"slow": slow})
	l := lab.New(w.Registry, nil, lab.Options{})
	for request, want := range map[string]string{
		"events: false":             "rules: is required; name a campaign",
		"rules: kern":               "give a campaign",
		"rules: game; events: true": "events: would add",
		"rules: game; endings: [{encounter: kern, result: won}]": "endings.0.result",
	} {
		_, err := proof.Campaign(t.Context(), l, labtest.Parse[proof.Request](t, request))
		if !fault.Is(err, fault.InvalidRequest) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", request, err, want)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := proof.Campaign(stopped, l, labtest.Parse[proof.Request](t, "rules: game")); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped call gave %v", err)
	}
}

func TestABossIsSearchedAgainWhereverItReadsTheStory(t *testing.T) {
	for _, when := range []string{
		"{all: [{story: {flag: a_killed}}, {alone: true}, {story: {flag: a_spared, at_most: 0}}]}",
		`{value: {of: 'story("a_killed") + max_health', at_least: 10}}`,
	} {
		b := boss("b", "endings: [{name: cowed, by: shout, result: spared, story_flags: [cowed], when: "+when+"}]")
		report := newWorld(t, "{fights: [{name: a}, {name: b}], endings: [{name: e, when: {story: {flag: cowed}}}]}", map[string]string{"a": boss("a"), "b": b}).prove(t, campaign.Past{})
		labtest.Equal(t, when, pathText(report.Endings[0].Path), []string{"a defeated", "b spared cowed"})
	}
}
