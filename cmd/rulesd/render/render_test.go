package render

import (
	"encoding/csv"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/internal/playtest"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/pacifist"
)

func TestPercentagesKeepRareThingsVisible(t *testing.T) {
	for chance, want := range map[fixed.Micro]string{
		0: "0.0%", 1: "0.0001%", 400: "0.04%", -400: "-0.04%", 123_456: "12.3%", 999_600: "99.96%", 999_999: "99.9999%", fixed.One: "100.0%",
	} {
		if got := percent(chance); got != want {
			t.Errorf("%v is shown as %s, want %s", chance, got, want)
		}
	}
}

func TestTheHistogramBinsEveryFight(t *testing.T) {
	var text strings.Builder
	// 25 lengths need bins of 3.
	page{console.New(&text)}.histogram([]simulate.Bar{{Strikes: 1, Fights: 500}, {Strikes: 3, Fights: 1500}, {Strikes: 4, Fights: 1000}, {Strikes: 25, Fights: 1}}, 3001)
	lines := strings.Split(strings.TrimSpace(text.String()), "\n")
	for i, want := range map[int]string{1: "1-3 2,000 66.6% " + strings.Repeat("█", 40), 2: "4-6 1,000 33.3% " + strings.Repeat("█", 20), 3: "7-9 0 0.0%", 9: "25 1 0.03% ▏"} {
		if got := strings.Join(strings.Fields(lines[i]), " "); got != want {
			t.Errorf("line %d is %q, want %q", i, got, want)
		}
	}
}

func TestTextNeverBecomesAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a", "\t=1": "' =1", "a=1": "a=1", `a,"b"`: `a,"b"`,
		"ring;=1+1;": "ring;'=1+1;", `a; "@b";-c`: `a;' "@b";'-c`, "a; b-c": "a; b-c",
	} {
		rows, err := csv.NewReader(strings.NewReader(AuditCSV(&check.AuditReport{Findings: []check.Finding{{Name: text}}}))).ReadAll()
		if err != nil || rows[1][0] != want {
			t.Errorf("%q is written as %q, want %q: %v", text, rows, want, err)
		}
	}
	c := &simulate.Comparison{Rules: "a@2", Against: "a@1"}
	c.Difference.Downed.Mean = -250_000
	if sheet := ComparisonCSV(c); !strings.Contains(sheet, ",-0.25,") {
		t.Errorf("a negative number must stay a number:\n%s", sheet)
	}
}

// sweepOf has the dead share rise by 50% from each value to the next.
func sweepOf(text string, values ...any) *simulate.Simulation {
	s := &simulate.Simulation{Rules: text, Run: simulate.Run{Run: experiment.Run{Seed: text}}, Sweep: &experiment.Series[simulate.SimulationPoint]{Parameter: text}}
	for i, value := range values {
		point := simulate.SimulationPoint{Value: []byte(strings.TrimSpace(string(encode.JSON(value))))}
		dead := fixed.Micro(i) * fixed.One / 2
		point.Dead = experiment.Estimate{Mean: dead, Low: dead, High: dead}
		s.Sweep.Points = append(s.Sweep.Points, point)
	}
	return s
}

type drawing struct {
	Title string   `xml:"title"`
	Texts []string `xml:"text"`
	Lines []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
	Rects []struct {
		Height string `xml:"height,attr"`
	} `xml:"rect"`
}

func parseSVG(t *testing.T, svg string) (d drawing) {
	t.Helper()
	if err := xml.Unmarshal([]byte(svg), &d); err != nil || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Fatalf("%v in\n%s", err, svg)
	}
	return d
}

func TestRisingNumbersAreDrawnToScale(t *testing.T) {
	// The second panel's data spans 528 to 908 across, and 312 up to 132.
	lines := parseSVG(t, SimulationSVG(sweepOf("x", 0, 5, 20))).Lines
	if want := "528.0,312.0 623.0,222.0 908.0,132.0"; len(lines) != 4 || lines[1].Points != want {
		t.Errorf("got %v, want the second of four to be %s", lines, want)
	}
}

func TestAValueWithNoFigureIsAGapInTheLine(t *testing.T) {
	s := &playtest.Simulation{Sweep: new(experiment.Series[playtest.SimulationPoint])}
	s.Fights = 1
	for value := range 5 {
		point := playtest.SimulationPoint{Value: []byte(strconv.Itoa(value))}
		if value != 2 {
			point.Reached = &experiment.Estimate{Mean: fixed.One, Low: fixed.One, High: fixed.One}
		}
		s.Sweep.Points = append(s.Sweep.Points, point)
	}
	// The first panel's data spans 72 to 452 across.
	lines := parseSVG(t, playtestResults(s).svg()).Lines
	if len(lines) != 2 || lines[0].Points != "72.0,132.0 167.0,132.0" || lines[1].Points != "357.0,132.0 452.0,132.0" {
		t.Errorf("got %v", lines)
	}
}

func TestFightsInWhichTheSearchMetItsBoundAreCounted(t *testing.T) {
	failed := func(reason player.Reason, fights int) playtest.Example {
		return playtest.Example{Failure: player.Failure{Reason: reason}, Fights: fights}
	}
	s := &playtest.Simulation{Outcome: playtest.Outcome{Examples: []playtest.Example{failed(player.NoWayFound, 30), failed(player.Felled, 9), failed(player.NoWayFound, 6)}}}
	s.Fights = 200
	says := func(want string) {
		t.Helper()
		if notes := playtestResults(s).notes; len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
			t.Errorf("got %q, want %q", notes, want)
		}
	}
	says("In 36 fights (18.0%) the search for a way met its bound")
	s.Sweep = &experiment.Series[playtest.SimulationPoint]{Parameter: "x"}
	for value, examples := range [][]playtest.Example{s.Examples[:1], s.Examples[1:2], s.Examples[2:]} {
		s.Sweep.Points = append(s.Sweep.Points, playtest.SimulationPoint{Value: []byte(strconv.Itoa(value)), Outcome: playtest.Outcome{Examples: examples}})
	}
	says("x 0, 2: In up to 30 fights (15.0%) ")
}

func TestOtherValuesAreDrawnAsBars(t *testing.T) {
	for _, values := range [][]any{{"a", "b"}, {true, false}, {2, 1}, {1, 1}} {
		// The background and the first panel's two bars come first.
		if d := parseSVG(t, SimulationSVG(sweepOf("x", values...))); len(d.Lines) > 0 || d.Rects[4].Height != "180.0" {
			t.Errorf("%v: got %+v", values, d)
		}
	}
	d := parseSVG(t, ComparisonSVG(&simulate.Comparison{Rules: "a@1", Against: "a@1"}))
	if !slices.Contains(d.Texts, "a@1 (baseline)") || !slices.Contains(d.Texts, "a@1 (changed)") {
		t.Errorf("the legend does not tell the sides apart: %q", d.Texts)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `</text><b a="%s">&`
	s := sweepOf(markup+"\x1b[2J", markup)
	svg := SimulationSVG(s)
	if d := parseSVG(t, svg); strings.Contains(svg, "<b ") || !strings.HasPrefix(d.Title, markup) || !slices.Contains(d.Texts, markup) {
		t.Errorf("got\n%s", svg)
	}
	var text strings.Builder
	Simulation(console.New(&text), s)
	if strings.Contains(text.String(), "\x1b") || !strings.Contains(text.String(), markup) {
		t.Errorf("got %q", text.String())
	}
}

func TestACheckUnderTurnsSpeaksOfTurnsAndLosses(t *testing.T) {
	endTurn := pacifist.Event{Type: pacifist.EventAction, Name: pacifist.EndTurn}
	report := &check.Report{Clock: pacifist.ClockTurns,
		Witness: []pacifist.Event{endTurn, endTurn, {Type: pacifist.EventSpare}},
		Scenarios: []check.Scenario{{Name: "same_frame", OK: true, Results: []check.Placing{
			{Moment: "offer", At: 2 * fixed.Unit, Counts: check.Counts{Lost: 2}},
			{Moment: "offer", At: 2 * fixed.Unit, Lethal: true, Counts: check.Counts{Lost: 1, Defeated: 1}},
		}}},
		Endings: []check.EndingCheck{{EndingName: check.EndingName{Name: "eaten"}, OK: true, Races: []check.Race{{Counts: check.Counts{Lost: 3}}}}},
	}
	var text strings.Builder
	Check(console.New(&text), report)
	got := strings.Join(strings.Fields(text.String()), " ")
	for _, want := range []string{"turn 0 action end_turn turn 1 action end_turn turn 2 spare", "offer in turn 2", "L / ?", "eaten yes L"} {
		if !strings.Contains(got, want) || strings.Contains(got, "1 ms") {
			t.Errorf("want %q, and no milliseconds, in:\n%s", want, &text)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(CheckCSV(report))).ReadAll()
	var lost []string
	for _, row := range rows {
		lost = append(lost, row[len(row)-1])
	}
	if want := []string{"lost", "2", "1", "3"}; err != nil || !slices.Equal(lost, want) {
		t.Errorf("the last column is %q, want %q: %v", lost, want, err)
	}
}
