package proof_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/test/testkit"
)

// place is a game as the referee has played it.
type place struct {
	past     campaign.Past
	progress campaign.Progress
	exits    []exit
	// reach has the endings that can still be had, and "" if the game can be over with none.
	reach map[string]bool
}

type exit struct {
	proof.Choice
	to         *place
	hasRewards bool
}

// bruteForce plays every order and outcome, and knows nothing of how the proof goes about it.
type bruteForce struct {
	*world
	*drawer
	t       *testing.T
	referee *referee.Referee
	places  map[string]*place
	inOrder []*place
	played  map[string][]*pacifist.State
}

// keys are the same for pasts that differ only in order, in counts above the clip, or in how often a result came.
func (b *bruteForce) keys(past campaign.Past) (ofStory, whole string) {
	told, results := story.Tally{}, map[string]bool{}
	told.Add(past.Story...)
	maps.DeleteFunc(told, func(flag string, _ int) bool { return !b.asked[flag] })
	for flag := range told {
		if b.repeats {
			told[flag] = min(told[flag], clip)
		}
	}
	for _, e := range past.Endings {
		name, _, _ := strings.Cut(e.Encounter, "#")
		results[name] = results[name] || b.fight(name).Repeat.IsFinishedBy(e.Result)
	}
	return fmt.Sprint(told), fmt.Sprint(told, results)
}

func (b *bruteForce) fights() []campaign.Fight {
	set, _ := b.Find(b.t.Context(), "game")
	return set.Campaign().Fights
}

func (b *bruteForce) fight(name string) campaign.Fight { return b.fights()[name[1]-'0'] }

func (b *bruteForce) visit(past campaign.Past) *place {
	storyKey, key := b.keys(past)
	if b.places[key] != nil {
		return b.places[key]
	}
	here := &place{past: past, progress: b.progress(b.t, b.referee, past), reach: map[string]bool{}}
	b.places[key], b.inOrder = here, append(b.inOrder, here)
	if here.progress.Over {
		here.reach[here.progress.Ending] = true
	}
	for _, open := range here.progress.Open {
		for _, ended := range b.outcomes(open.Rules, storyKey, past.Story) {
			choice := proof.Choice{Fight: open.Name, Result: ended.Result, Ending: ended.Ending}
			here.exits = append(here.exits, exit{choice, b.visit(after(past, open.Encounter, ended)), len(ended.Rewards) > 0})
		}
	}
	return here
}

func (b *bruteForce) outcomes(rules, storyKey string, told []story.Count) []*pacifist.State {
	key := rules + storyKey
	if b.played[key] == nil {
		set, _ := b.Find(b.t.Context(), rules)
		for _, events := range scripts(len(set.Document().Pacifist.Foes) > 0) {
			if state := advance(b.t, b.referee, rules, pacifist.Start{Story: told}, events); state.Result != "" {
				b.played[key] = append(b.played[key], state)
			}
		}
	}
	return b.played[key]
}

func (b *bruteForce) explore(past campaign.Past) *place {
	b.places, b.inOrder = map[string]*place{}, nil
	start := b.visit(past)
	for grew := true; grew; {
		grew = false
		for _, here := range slices.Backward(b.inOrder) {
			before := len(here.reach)
			for _, e := range here.exits {
				maps.Copy(here.reach, e.to.reach)
			}
			grew = grew || len(here.reach) > before
		}
	}
	return start
}

// findings is what both ways must agree on.
type findings struct {
	Endings, Forfeits, Ending, EndlessRewards map[string]bool
	HasDeadEnd                                bool
}

func newFindings() *findings {
	return &findings{Endings: map[string]bool{}, Forfeits: map[string]bool{}, Ending: map[string]bool{}, EndlessRewards: map[string]bool{}}
}

func (b *bruteForce) findings(past campaign.Past) *findings {
	f := newFindings()
	maps.Copy(f.Endings, b.explore(past).reach)
	delete(f.Endings, "")
	for _, here := range b.inOrder {
		f.HasDeadEnd = f.HasDeadEnd || len(here.reach) == 0 || here.reach[""]
		for _, e := range here.exits {
			for ending := range here.reach {
				if ending != "" && !e.to.reach[ending] {
					f.Forfeits[choiceText(e.Choice)+" loses "+ending] = true
				}
			}
			if repeat := b.fight(e.Fight).Repeat; repeat == campaign.Always || repeat.IsFinishedBy(e.Result) {
				f.Ending[e.Fight] = true
			}
			if e.to == here && e.hasRewards {
				f.EndlessRewards[e.Fight] = true
			}
		}
	}
	return f
}

func (b *bruteForce) findingsOf(report *proof.Report, past campaign.Past) *findings {
	f := newFindings()
	for _, end := range report.Endings {
		if end.Verdict == proof.Found {
			f.Endings[end.Name] = true
		}
	}
	for _, forfeit := range report.Forfeits {
		for _, ending := range forfeit.Loses {
			f.Forfeits[choiceText(forfeit.Choice)+" loses "+ending] = true
		}
	}
	set, _ := b.Find(b.t.Context(), "game")
	game, _ := set.Campaign().Resume(&past)
	for i, fight := range report.Fights {
		if fight.Verdict == proof.Found && !game.Closed()[i] {
			f.Ending[fight.Name] = true
		}
	}
	for _, w := range report.Warnings {
		if w.Code == "repeated_reward" {
			f.EndlessRewards[w.Fight] = true
		}
	}
	f.HasDeadEnd = len(report.DeadEnds) > 0
	return f
}

// compare reports whether the proof was complete. If it was not, it must still have said nothing false.
func (b *bruteForce) compare(past campaign.Past) (isComplete bool) {
	report := b.prove(b.t, past)
	want, got := b.findings(past), b.findingsOf(report, past)
	wantOK := !want.HasDeadEnd && len(want.Endings) == len(report.Endings)
	for _, fight := range report.Fights {
		opens := slices.ContainsFunc(b.inOrder, func(here *place) bool {
			return slices.ContainsFunc(here.exits, func(e exit) bool { return e.Fight == fight.Name })
		})
		wantOK = wantOK && (want.Ending[fight.Name] || !opens && len(past.Endings) > 0)
	}
	if report.OK != wantOK && (report.OK || report.Complete) {
		b.t.Errorf("%s\nafter %v: ok is %v", b.text, past, report.OK)
	}
	if !report.Complete {
		for _, end := range report.Endings {
			if end.Verdict == proof.GaveUp {
				delete(want.Endings, end.Name)
			}
		}
		for _, fight := range report.Fights {
			if fight.Verdict == proof.GaveUp {
				delete(want.Ending, fight.Name)
			}
		}
		maps.DeleteFunc(want.Forfeits, func(forfeit string, _ bool) bool { return !got.Forfeits[forfeit] })
		want.EndlessRewards, want.HasDeadEnd = got.EndlessRewards, want.HasDeadEnd && got.HasDeadEnd
	}
	if diff := cmp.Diff(want, got); diff != "" {
		b.t.Errorf("%s\nafter %v (-brute force +proof):\n%s", b.text, past, diff)
	}
	return report.Complete
}

func TestAgainstBruteForce(t *testing.T) {
	t.Parallel()
	worlds, complete, seen := testkit.Size(120, 600), 0, map[string]int{}
	for seed := 0; seed < worlds && !t.Failed(); seed++ {
		w, d := drawWorld(t, uint64(seed))
		b := &bruteForce{world: w, drawer: d, t: t, referee: referee.New(w.Registry, new(ledger.Memory)), played: map[string][]*pacifist.State{}}
		if b.compare(campaign.Past{}) {
			complete++
		}
		report := w.check(t, proof.Request{})
		for _, kind := range slices.Concat(strings.Fields(verdicts(report)), warnings(report)) {
			seen[strings.Fields(kind)[0]]++
		}
		seen["forfeit"] += len(report.Forfeits)
		seen["dead end"] += len(report.DeadEnds)

		b.compare(b.inOrder[d.IntN(len(b.inOrder))].past)
		// A game may also have had its fights out of turn.
		stray := b.fights()[d.IntN(len(b.fights()))]
		b.compare(after(campaign.Past{}, stray.Name, &pacifist.State{Result: pacifist.Result(d.oneOf("spared", "escaped")), StoryGain: []story.Count{{Flag: "a", Count: 1}}}))
	}
	t.Logf("%d of %d proofs were complete; they had %v", complete, worlds, seen)
	if complete < worlds*95/100 {
		t.Errorf("only %d of %d proofs were complete", complete, worlds)
	}
	for _, kind := range []string{"found", "never", "forfeit", "dead end", "flag_never_given", "never_open", "ending_never", "repeated_reward"} {
		if seen[kind] == 0 {
			t.Errorf("no drawn campaign had a %q", kind)
		}
	}
}
