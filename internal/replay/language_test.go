package replay_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/test/labtest"
)

// knowing finds one more set than its source does.
type knowing struct {
	lab.RuleSource
	set *rules.Set
}

func (k knowing) Find(ctx context.Context, ref string) (*rules.Set, error) {
	return lookup.WithDraft(k.RuleSource, k.set).Find(ctx, ref)
}

// recorded plays a fight in these calls. It returns a function that replays the last, and says what changed or why it was skipped.
func recorded(t *testing.T, under lab.Subject, calls ...string) (replayUnder func(lab.Subject) string) {
	t.Helper()
	set, err := labtest.Published.Load(t.Context(), []byte(under.Document))
	if err != nil {
		t.Fatal(err)
	}
	records := new(ledger.Memory)
	g := game{Referee: referee.New(referee.Sets(set), records), t: t}
	state := g.advance(pacifist.State{}, "rules: trial; start: {playthrough: p}; events: ["+calls[0]+"]")
	for _, events := range calls[1:] {
		state = g.advance(state, "events: ["+events+"]")
	}
	record, found, _ := records.Record(t.Context(), state.ResolutionID)
	if !found {
		t.Fatal("the fight has not ended")
	}
	return func(subject lab.Subject) string {
		l := lab.New(knowing{labtest.Published, set}, endless{record}, labtest.Server.Options)
		r, err := replay.Records(t.Context(), l, &replay.Request{Subject: subject, Filter: lookup.Filter{Rules: "trial"}, Limit: 1})
		if err != nil {
			t.Fatal(err)
		}
		var words []string
		for _, skip := range r.Skips {
			words = append(words, skip.Code)
		}
		for _, changed := range r.Changes {
			for _, field := range changed.Fields {
				words = append(words, fmt.Sprintf("%s %s → %s", field.Path, field.From, field.To))
			}
		}
		return strings.Join(words, ", ")
	}
}

const (
	bow, endTurn, finish = "{type: action, name: bow}", "{type: action, name: end_turn}", "{type: finish}"
	mortal               = "endings: [{name: fled, by: flee, result: escaped}], "
)

func TestReplayUnderTurns(t *testing.T) {
	waits := func(turns int) lab.Subject {
		return labtest.Boss(fmt.Sprintf("clock: turns, choice: {mode: automatic}, condition: {restraint: {turns: %d}}", turns))
	}
	inSeconds := labtest.Boss("choice: {mode: automatic}, condition: {restraint: {seconds: 3}}")
	replayUnder := recorded(t, waits(3), endTurn, endTurn+", "+endTurn)
	labtest.Equal(t, "the same wait", replayUnder(waits(3)), "")
	labtest.Equal(t, "a shorter one", replayUnder(waits(2)), "state.resolved_at 3 → 2")
	labtest.Equal(t, "turns under seconds", replayUnder(inSeconds), "invalid_request")
	labtest.Equal(t, "seconds under turns", recorded(t, inSeconds, "{at: 1, type: heal}", "{at: 4, type: heal}")(waits(3)), "invalid_request")
}

func TestReplayMakesTheSamePicks(t *testing.T) {
	picks := func(name string) lab.Subject {
		return labtest.Boss(mortal + "variables: {drawn: {}}, triggers: [{by: bow, say: " + name + ", set: {drawn: 2 * drawn}, pick: [{add: {drawn: 1}}, {add: {drawn: 0}}]}]")
	}
	// Each pick is one bit of drawn, so other luck would show there.
	bows := strings.Repeat(bow+", ", 20)
	labtest.Equal(t, "in a first call", recorded(t, picks("a"), bows+finish)(picks("b")), "")
	labtest.Equal(t, "in a later one", recorded(t, picks("a"), bow, bows+finish)(picks("b")), "")
}

func TestReplayFollowsVariablesAndTriggersToTheirNewPlaces(t *testing.T) {
	const gift = "{by: bow, once: true, add: {trust: 5}}"
	for owner, write := range map[string]func(string) lab.Subject{
		"state": labtest.Boss, "state.foes.a": func(body string) lab.Subject { return labtest.Group(body) },
	} {
		with := func(variables, triggers string) lab.Subject {
			return write(mortal + "variables: {" + variables + "}, triggers: [" + triggers + "]")
		}
		// At 0.5 s trust is 5, and its drift has gathered half of a thousandth. That of anger has gathered none.
		const anger, trust = "anger: {drift: 2}", "trust: {drift: 0.001}"
		replayUnder := recorded(t, with(anger+", "+trust, gift), bow+", {at: 0.5, type: heal, target: all}", bow+", {at: 1, type: action, name: flee}")
		labtest.Equal(t, "a faster drift", replayUnder(with("anger: {drift: 4}, "+trust, gift)), owner+".variables.anger 2 → 3")
		labtest.Equal(t, "a variable less", replayUnder(with(trust, gift)), "")
		labtest.Equal(t, "a variable more", replayUnder(with(anger+", fear: {}, "+trust, gift)), "invalid_state")
		// The gift stays spent, and the new trigger is not.
		labtest.Equal(t, "a trigger before the spent one", replayUnder(with(anger+", "+trust, "{by: bow, add: {anger: 10}}, "+gift)), owner+".variables.anger 2 → 12")
	}
	simple := labtest.Boss(mortal + "variables: {trust: {}}")
	labtest.Equal(t, "a variable more, in a first call", recorded(t, simple, finish)(labtest.Boss(mortal+"variables: {fear: {}, trust: {}}")), "")
}

func TestReplayComparesAGroupsOwnEnding(t *testing.T) {
	ends := func(result pacifist.Result) lab.Subject {
		group := labtest.Group("condition: {holds: {alone: true}}")
		group.Document += fmt.Sprintf("  endings: [{name: parted, by: bow, result: %s}]", result)
		return group
	}
	replayUnder := recorded(t, ends(pacifist.Escaped), "", bow)
	labtest.Equal(t, "the same", replayUnder(ends(pacifist.Escaped)), "")
	labtest.Equal(t, "another result", replayUnder(ends(pacifist.Lost)), `state.result "escaped" → "lost", state.foes.a.result "escaped" → "lost"`)
}
