package player_test

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

const bungler = "player: {like: clumsy, reaction: {median: 0.7}, slips_per_minute: 20, slip_chance: 0.3}; attempts: 3"

func TestEveryBuiltInSetAndRecipeIsPlayed(t *testing.T) {
	played := 0
	for _, folder := range []string{"../../rules/builtin", "../../examples"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			text, _ := os.ReadFile(path)
			if filepath.Ext(path) != ".yaml" || !strings.Contains(string(text), "\npacifist:") {
				return err
			}
			played++
			t.Run(filepath.Base(path), func(t *testing.T) {
				subject := lab.Subject{Document: string(text)}
				if r := play(t, subject, "player: {like: quick}", 200); r.reached < 120 {
					t.Errorf("a quick player reached the goal in %d fights of 200: %v", r.reached, r.failures)
				}
				for n := range testkit.Size(5, 40) {
					wantSameThroughAdvance(t, coreOf(t, subject), bungler, strconv.Itoa(n))
				}
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if played < 30 {
		t.Errorf("only %d documents were found", played)
	}
}

func TestAFightDependsOnItsSeedAlone(t *testing.T) {
	a, compared := labtest.Author{Rand: rand.New(rand.NewPCG(1, 2))}, 0
	for i := range testkit.Size(6, 20) {
		document := a.IntricateDocument(1+i%8/6, i%3 == 0)
		if i%2 == 1 {
			document = a.Document(1 + i%3)
		}
		core := coreOf(t, lab.Subject{Document: strings.ReplaceAll(document, "{boss:", "{"+attacks+", milestones: [{progress: 0.1, name: early}], boss:")})
		forward, backward := playerOf(t, core, bungler), playerOf(t, core, bungler)
		if playOne(t, forward, 0).NoWay != "" { // That takes a long search, and leaves nothing to compare.
			continue
		}
		compared++
		wantSameThroughAdvance(t, core, bungler, "seed")
		playOne(t, backward, 0)
		first, second := make([]player.Result, 20), make([]player.Result, 20)
		for n := range first {
			first[n] = playOne(t, forward, n)
			second[len(second)-1-n] = playOne(t, backward, len(second)-1-n)
		}
		labtest.Equal(t, document, first, second)
		labtest.Equal(t, document, forward.Steps(), backward.Steps())
	}
	if compared < 3 {
		t.Errorf("only %d documents had a way", compared)
	}
}

// A witness's start has a seed that makes its rolls and picks go well, which a player is not told.
func TestAPerfectPlayerReachesWhatCheckFinds(t *testing.T) {
	a, found := labtest.Author{Rand: rand.New(rand.NewPCG(7, 8))}, 0
	documents := testkit.Size(20, 100)
	for i := range documents {
		subject := lab.Subject{Document: a.Document(1 + i%5/4)}
		if i%2 == 1 {
			subject.Document = a.IntricateDocument(1, i%4 == 1)
		}
		report, err := check.Rules(t.Context(), labtest.Server, &check.Request{Subject: subject})
		if err != nil {
			t.Fatal(err)
		}
		for _, end := range report.Endings {
			if end.Verdict != check.EndingFound || report.Clock == pacifist.ClockSeconds && isInstant(end.Witness) {
				continue
			}
			found++
			end.Start.Seed = ""
			setup := "goal: " + end.Name + "; start: " + strings.TrimSpace(string(encode.JSON(end.Start)))
			r := play(t, subject, setup+"; player: {reaction: {median: 0}}", 30)
			if hasLuck := coreOf(t, subject).HasChance(); r.reached == 0 || !hasLuck && r.reached < r.fights {
				t.Errorf("%s\n%s: reached in %d of %d: %v", subject.Document, setup, r.reached, r.fights, r.failures)
			}
			wantSameThroughAdvance(t, coreOf(t, subject), setup+"; "+bungler, "seed")
		}
	}
	if found < documents/2 {
		t.Errorf("only %d endings were found", found)
	}
}

// isInstant reports whether a witness needs two events at one time, which no player can give.
func isInstant(witness []pacifist.Event) bool {
	for i := 1; i < len(witness); i++ {
		if witness[i].At == witness[i-1].At {
			return true
		}
	}
	return false
}

func TestThePlayerMindsWhatDrifts(t *testing.T) {
	for name, body := range map[string]string{
		"a gauge that must not fill": "variables: {heat: {min: 0, drift: -10}}, triggers: [{by: pump, add: {heat: 30}}], " +
			"lock_when: {value: {of: heat, at_least: 100}}, condition: {count: {action: pump, times: 8}}",
		"one move that opens another": "variables: {calm: {min: 0, drift: -5}, fed: {}}, condition: {holds: {value: {of: fed, at_least: 5}}}, " +
			"triggers: [{by: hum, add: {calm: 10}}, {by: feed, when: {value: {of: calm, at_least: 20}}, add: {fed: 1}}]",
		"a formula that drifts shut": "variables: {calm: {min: 0, drift: -5}}, triggers: [{by: hum, add: {calm: 10}}], " +
			"endings: [{name: fed, by: feed, when: {value: {of: 2 * calm, at_least: 40}}, result: spared}]",
		"odds that drain away": "variables: {daze: {min: 0, max: 10, drift: -5}}, triggers: [{by: flash, set: {daze: 10}}], " + netted("formula: daze / 20"),
		"a band to keep within": "variables: {heat: {min: 0, max: 100, drift: -10}, good: {}}, condition: {holds: {value: {of: good, at_least: 5}}}, " +
			"triggers: [{by: pump, add: {heat: 15}}, {by: hammer, when: {value: {of: heat, at_least: 60, at_most: 80}}, add: {good: 1}}]",
		"a slow way beside a fast one": "condition: {any: [{meter: {to: 10, changes: {tug: 5}, drift_per_second: -40}}, {count: {action: bow, times: 9}}]}",
	} {
		for _, setup := range []string{slow, "{}"} {
			labtest.Equal(t, name+", "+setup, play(t, labtest.Boss(body), setup, 300).failures, map[player.Failure]int{})
		}
	}
}

func TestASlipThatEmptiesAMeterIsNoticed(t *testing.T) {
	// Drift alone would take 50 quiet seconds, which this player has about once in 150 tries.
	r := play(t, labtest.Boss("condition: {meter: {to: 100, changes: {soothe: 5}, drift_per_second: 2}}"), "player: {slips_per_minute: 6}", 300)
	labtest.Equal(t, "failures", r.failures, map[player.Failure]int{})
}

func TestHowAnAttemptIsGivenUp(t *testing.T) {
	const (
		felling = "player: {hit_chance: 1, hits: 1}; attempts: 2"
		jailer  = "endings: [{name: jailed, by: party_down, result: lost}]"
	)
	for _, c := range []struct {
		subject  lab.Subject
		setup    string
		want     player.Failure
		attempts int
	}{
		{kern, felling + "; start: {players: [ada, bo]}", player.Failure{Reason: player.Felled, Status: pacifist.StatusFailed, Cause: "party_down"}, 2},
		{labtest.Boss(calm + ", " + attacks + ", " + jailer), felling,
			player.Failure{Reason: player.Felled, Status: pacifist.StatusFailed, Cause: "lost", Result: pacifist.Lost, Ending: "jailed"}, 1},
		{labtest.Boss("condition: {restraint: {seconds: 600.002}}"), "attempts: 2", player.Failure{Reason: player.OutOfTime, Status: pacifist.StatusTracking}, 2},
		{labtest.Boss("clock: turns, condition: {restraint: {turns: 1001}}"), "{}", player.Failure{Reason: player.OutOfTime, Status: pacifist.StatusChoiceOffered}, 1},
		{labtest.Boss("condition: {meter: {to: 10, changes: {tug: 5}, drift_per_second: -40}}"), "player: {reaction: {median: 1, p95: 1}}",
			player.Failure{Reason: player.OutOfTime, Status: pacifist.StatusTracking}, 1},
		{labtest.Boss("condition: {protect: {actor: player, seconds: 5}}, restart_after: 1, " + attacks), "player: {hit_chance: 1, hits: 1000}",
			player.Failure{Reason: player.OutOfTime, Status: pacifist.StatusReset, Cause: "attack"}, 1},
		{labtest.Boss(calm + ", endings: [{name: ran, by: run, result: escaped}]"), "player: {slips_per_minute: 600, slip: run}; attempts: 2",
			player.Failure{Reason: player.OtherResult, Status: pacifist.StatusFailed, Cause: "escaped", Result: pacifist.Escaped, Ending: "ran"}, 1},
		{labtest.Boss("variables: {t: {drift: 1}}, endings: [{name: parried, by: parry, when: {value: {of: t, at_least: 2, at_most: 2.5}}, result: spared}]"),
			"player: {reaction: {median: 1, p95: 1}}; attempts: 2", player.Failure{Reason: player.OutOfReach, Status: pacifist.StatusUnavailable}, 2},
		{labtest.Group(calm, calm+", "+attacks), felling, player.Failure{Reason: player.Felled, Status: pacifist.StatusFailed, Cause: "party_down"}, 2},
		{labtest.Group(calm, brief), "player: {reaction: {median: 2, p95: 2}}", player.Failure{Reason: player.OutOfReach, Status: pacifist.StatusFailed, Cause: "expired", Foe: "b"}, 1},
	} {
		core := coreOf(t, c.subject)
		result := playOne(t, playerOf(t, core, c.setup), 1)
		labtest.Equal(t, c.subject.Document+c.setup, result, player.Result{Attempts: c.attempts, Failure: c.want})
		wantSameThroughAdvance(t, core, c.setup, "seed")
	}
}

func TestAPlayerWithNoWaySaysWhatWouldGiveOne(t *testing.T) {
	const remembers = calm + ", requires: {when: {story: {flag: met}}}"
	const learns = calm + ", requires: {when: {value: {of: attempt, at_least: 2}}}"
	for _, c := range []struct{ body, words, remedy string }{
		{remembers, `from the start {"story":[{"flag":"met","count":1}]}`, "start: {story: [{flag: met, count: 1}]}"},
		{learns, "in attempt 2", "attempts: 2"},
		{"condition: {count: {action: bow, times: 2}}, actions: {bow: close}", "Check the rules to learn why", ""},
		{"variables: {x: {}}, triggers: [{by: up, add: {x: 2}}, {by: down, add: {x: -2}}], condition: {holds: {value: {of: x, at_least: 1, at_most: 1}}}", "met a bound", ""},
	} {
		subject := labtest.Boss(c.body)
		if said := playOne(t, playerOf(t, coreOf(t, subject), "{}"), 1).NoWay; !strings.Contains(said, c.words) {
			t.Errorf("%s: %q lacks %q", c.body, said, c.words)
		}
		if c.remedy != "" {
			labtest.Equal(t, c.remedy, play(t, subject, c.remedy, 5).reached, 5)
		}
	}
}

func TestBadLuckIsNotTheLackOfAWay(t *testing.T) {
	r := play(t, labtest.Boss(calm+", triggers: [{by: start, pick: [{weight: 9999, effect: close}, {say: nods}]}]"), "{}", 5)
	labtest.Equal(t, "had a way, and reached", [2]int{r.hadWay, r.reached}, [2]int{5, 0})
}

func TestBadSetupsAreRefused(t *testing.T) {
	on := func(subject lab.Subject) func(context.Context, *lab.Lab, *player.Setup) (*player.Player, error) {
		return func(ctx context.Context, _ *lab.Lab, s *player.Setup) (*player.Player, error) {
			return player.New(coreOf(t, subject), s, ctx.Err)
		}
	}
	labtest.WantRefusals(t, on(kern), "", []labtest.Refusal{
		{"attempts: 0", "/attempts", "100"},
		{"goal: spard", "/goal", "spared"},
		{"player: {like: slwo}", "/player/like", "slow"},
		{"player: {reaction: {median: -1}}", "/player/reaction/median", "600"},
		{"player: {reaction: {median: 1, p95: 0.5}}", "/player/reaction/p95", "under the median"},
		{"player: {reaction: {median: 0, p95: 0.5}}", "/player/reaction/median", "leave p95 out"},
		{"player: {slips_per_minute: 601}", "/player/slips_per_minute", "600"},
		{"player: {slip_chance: 0.1}", "/player/slip_chance", "give slips_per_minute"},
		{"player: {slip: swign}", "/player/slip", "swing"},
		{"player: {hit_chance: 20}", "/player/hit_chance", "0.2"},
		{"player: {hits: 0}", "/player/hits", "1"},
		{"start: {health_left: 101}", "/start/health_left", "full health"},
		{"assists: {choice_scale: -1}", "/assists/choice_scale", "0"},
	})
	labtest.WantRefusals(t, on(labtest.Boss(calmInTurns)), "", []labtest.Refusal{{"player: {slips_per_minute: 2}", "/player/slips_per_minute", "give slip_chance"}})
	labtest.WantRefusals(t, on(labtest.Boss(netted("formula: 0.5"))), "", []labtest.Refusal{{"start: {seed: lucky}", "/start/seed", "the same rolls"}})
}

func TestAFightTooLongForAdvanceIsNotShown(t *testing.T) {
	// Each attempt has ten slips a second for ten minutes.
	_, err := playerOf(t, coreOf(t, labtest.Boss(calm)), "player: {slips_per_minute: 600}; attempts: 2").Replay("seed")
	if err == nil || fault.From(err).Fields[0].Pointer != "/fight" {
		t.Errorf("got %v", err)
	}
}

func TestAWaitBesideAFoeWhoGoesRoundInCircles(t *testing.T) {
	const circles = "condition: {restraint: {seconds: 0.1}}, restart_after: 0.1, choice: {window: 0.1, on_expiry: reset}"
	for seconds, reached := range map[string]int{"200": 3, "1000000": 0} {
		subject := labtest.Group(circles, "condition: {restraint: {seconds: "+seconds+"}}, endings: [{name: calmed, by: spare}]")
		r := play(t, subject, "goal: calmed", 3)
		labtest.Equal(t, seconds, [2]int{r.hadWay, r.reached}, [2]int{3, reached})
	}
}

func TestALongFightStopsWhenNobodyWaits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p, err := player.New(coreOf(t, labtest.Boss(calm)), labtest.Parse[player.Setup](t, "player: {slips_per_minute: 600}; attempts: 100"), ctx.Err)
	if err != nil {
		t.Fatal(err)
	}
	playOne(t, p, 1)
	cancel()
	if result, err := p.Play("seed", 1); !errors.Is(err, context.Canceled) || result.Attempts > 1 {
		t.Errorf("got %v in attempt %d", err, result.Attempts)
	}
}
