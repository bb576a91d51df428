package proof_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
)

func TestAGroupIsWarnedByThoseWhoAreNotSpared(t *testing.T) {
	warning := strings.Replace(boss("x"), "[x_killed]", "[x_killed], consequence: Oh.", 1)
	pair := "{foes: [{name: x, pacifist: " + warning + "}, {name: z, pacifist: " + boss("z") + "}]}"
	report := newWorld(t, "{fights: [{name: pair}], endings: [{name: e, when: {story: {flag: x_spared}}}]}", map[string]string{"pair": pair}).prove(t, campaign.Past{})
	labtest.Equal(t, "forfeits", forfeitLines(report), []string{"pair defeated: e", "pair mixed: e"})
	labtest.Equal(t, "warned", []bool{report.Forfeits[0].Warned, report.Forfeits[1].Warned}, []bool{false, true})
}

func TestWhatAGroupCannotGive(t *testing.T) {
	const truce = "endings: [{name: truce, by: parley, result: spared}]"
	alone, flees := "requires: {when: {alone: true}}", "endings: [{name: bolts, by: trigger, result: escaped}], triggers: [{by: start, ending: bolts}]"
	for _, c := range [][4]string{{alone, alone, "", "never found"}, {"", flees, truce, "gave_up found"}, {alone, alone, truce, "found found"}} {
		pair := fmt.Sprintf("{foes: [{name: x, pacifist: %s}, {name: z, pacifist: %s}], %s}", boss("x", c[0]), boss("z", c[1]), c[2])
		w := newWorld(t, `{fights: [{name: pair}], endings: [{name: both, when: {story: {flag: "result:spared", at_least: 2}}}, {name: other}]}`, map[string]string{"pair": pair})
		labtest.Equal(t, pair, verdicts(w.prove(t, campaign.Past{})), c[3])
	}
}

func TestAnOutcomeIsKeptIfOnlyALateExampleGivesIt(t *testing.T) {
	// Six ways have one foe spared. In the first five that is a foe who needs a flag that only a spare gives.
	foes := ""
	for i := range 5 {
		foes += fmt.Sprintf("{name: r%d, pacifist: %s}, ", i, boss("rat", "requires: {flags: [king_spared]}"))
	}
	w := newWorld(t, `{fights: [{name: court}], endings: [{name: e, when: {story: {flag: "result:spared", at_least: 1, at_most: 1}}}, {name: other}]}`,
		map[string]string{"court": "{foes: [" + foes + "{name: king, pacifist: " + boss("king") + "}]}"})
	if report := w.prove(t, campaign.Past{}); report.Endings[0].Verdict == proof.Never {
		t.Error("sparing only the king was ruled out")
	}
}

func TestSixteenFoes(t *testing.T) {
	var foes, flags []string
	for i := range pacifist.MaxFoes {
		foes = append(foes, fmt.Sprintf("{name: r%d, pacifist: %s}", i, boss(fmt.Sprint("r", i))))
		flags = append(flags, fmt.Sprintf("{story: {flag: r%d_spared}}", i))
	}
	for when, want := range map[string]string{
		`{story: {flag: "result:spared", at_least: 7, at_most: 7}}`: "true found found",
		`{story: {flag: "result:spared", at_least: 17}}`:            "true never found",
		// Each of 65,536 outcomes now gives another story, and only some are listed.
		"{all: [" + strings.Join(flags, ",") + "]}":                             "false found found",
		"{all: [{story: {flag: r0_killed}}, " + strings.Join(flags, ",") + "]}": "false gave_up found",
	} {
		w := newWorld(t, "{fights: [{name: rats}], endings: [{name: e, when: "+when+"}, {name: other}]}", map[string]string{"rats": "{foes: [" + strings.Join(foes, ",") + "]}"})
		report := w.prove(t, campaign.Past{})
		labtest.Equal(t, when, fmt.Sprint(report.Complete, " ", verdicts(report)), want)
	}
}

func TestThePartyFallsLast(t *testing.T) {
	pair := "{foes: [{name: x, pacifist: " + boss("x", "endings: [{name: wins, by: party_down, result: lost}]") + "}, {name: z, pacifist: " + boss("z") + "}]}"
	w := newWorld(t, `{fights: [{name: pair}], endings: [{name: e, when: {all: [{story: {flag: "result:lost"}}, {story: {flag: z_spared}}]}}]}`, map[string]string{"pair": pair})
	labtest.Equal(t, "verdicts", verdicts(w.prove(t, campaign.Past{})), "found")
}
