package proof_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/test/labtest"
	"github.com/rulesd/rulesd/test/testkit"
)

func TestAGameTooTangledToChartIsSampled(t *testing.T) {
	testkit.Long(t)
	var fights, pairs []string
	for i := range 60 {
		fights = append(fights, fmt.Sprintf("{name: f%d}", i))
		pairs = append(pairs, fmt.Sprintf("{all: [{story: {flag: f%d_killed}}, {story: {flag: f%d_killed}}]}", i%30, 30+i%30))
	}
	foes := map[string]string{}
	for i := range fights {
		foes[fmt.Sprint("f", i)] = boss(fmt.Sprint("f", i))
	}
	report := newWorld(t, fmt.Sprintf("{fights: [%s], endings: [{name: twins, when: {any: [%s]}}, {name: slip, when: {story: {flag: f1_kiled}}}, {name: other}]}", strings.Join(fights, ","), strings.Join(pairs, ",")), foes).prove(t, campaign.Past{})
	labtest.Equal(t, "ok, complete, verdicts", fmt.Sprint(report.OK, report.Complete, " ", verdicts(report)), "false false found never found")
	wantWords(t, report.Message, "more kinds of story")
}

func TestASumOfManyFlags(t *testing.T) {
	var names, fights, terms []string
	for i := range 24 {
		names = append(names, fmt.Sprint("f", i))
		fights, terms = append(fights, "{name: "+names[i]+"}"), append(terms, fmt.Sprintf(`story("f%d_spared")`, 7*i%24))
	}
	report := newWorld(t, fmt.Sprintf("{fights: [%s], endings: [{name: half, when: {value: {of: '%s', at_least: 12}}}]}", strings.Join(fights, ","), strings.Join(terms, "+")), bosses(names...)).prove(t, campaign.Past{})
	// Twelve kills can be borne, so the thirteenth fight is the first to forfeit it.
	if lines := forfeitLines(report); !report.Complete || len(lines) != 12 || lines[0] != "f12 defeated: half" {
		t.Errorf("%s %v", report.Message, lines)
	}
}

func TestEveryShapeIsProved(t *testing.T) {
	for _, shape := range shapes {
		size := shape.sizes[0]
		report := chain(t, size, shape.after, shape.asks).prove(t, campaign.Past{})
		kills := slices.DeleteFunc(slices.Clone(report.Forfeits), func(f proof.Forfeit) bool { return f.Result != pacifist.Defeated || f.Loses[0] != "peace" })
		if !report.OK || !report.Complete || len(kills) != size {
			t.Errorf("%s: %d kills forfeit peace. %s", shape.name, len(kills), report.Message)
		}
	}
}

func TestLinesThatAskAboutEachOther(t *testing.T) {
	foes, fights := map[string]string{}, ""
	for i := range 30 {
		name := fmt.Sprint("f", i)
		foes[name] = boss(name, fmt.Sprintf("lock_when: {story: {flag: f%d_killed}}", (i+10)%30/10*10+max(0, i%10-1)))
		fights += "{name: " + name + map[bool]string{true: ", after: []"}[i%10 == 0] + "}, "
	}
	if report := newWorld(t, "{fights: ["+fights+"], endings: ["+peace+", {name: other}]}", foes).prove(t, campaign.Past{}); !report.Complete {
		t.Error(report.Message)
	}
}

func TestAHighCountDoesNotHideWhatAFirstKillForfeits(t *testing.T) {
	testkit.Long(t)
	var names, fights []string
	for i := range 150 {
		names = append(names, fmt.Sprint("f", i))
		fights = append(fights, fmt.Sprintf("{name: f%d, optional: %v}", i, i%3 == 1))
	}
	war := `{name: war, when: {story: {flag: "result:defeated", at_least: 100}}}`
	report := newWorld(t, "{fights: ["+strings.Join(fights, ",")+"], endings: ["+peace+", "+war+", {name: other}]}", bosses(names...)).prove(t, campaign.Past{})
	kills := slices.DeleteFunc(report.Forfeits, func(f proof.Forfeit) bool { return f.Result != pacifist.Defeated || f.Loses[0] != "peace" })
	labtest.Equal(t, "ok, complete, kills", fmt.Sprint(report.OK, report.Complete, len(kills)), "true false 150")
}
