package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/proof"
)

// The map is a table with a row for each fight and a column for each ending. Lines at its left join each fight
// to those that wait for it, so no order of fights can crowd it. These measures are in pixels.
const (
	mapTop      = 112
	headDepth   = 62
	lineDepth   = 17
	rowPadding  = 12
	laneWidth   = 16
	widestLanes = 240
	nameWidth   = 380
	columnWidth = 250
	// rowsPerHead is how often the endings are named again on a long map.
	rowsPerHead = 25
	// footLetters is how many fit across the narrowest map.
	footLetters = 135
)

type campaignMap struct {
	canvas
	report *proof.Report
	// rows are in the order of play, after one for the start.
	rows  []mapRow
	lanes int
	// left is where the names begin, and right where the last column ends.
	left, right float64
}

type mapRow struct {
	fight *proof.FightCheck
	// after has the rows that it waits for.
	after []int
	// forfeits is by the name of the ending that they lose.
	forfeits   map[string][]proof.Forfeit
	notes      []string
	problem    string
	lane       int
	top, depth float64
}

// CampaignSVG draws the report on a campaign as a map.
func CampaignSVG(core *campaign.Core, report *proof.Report) string {
	m := &campaignMap{report: report}
	m.fillRows(core)
	m.chooseLanes()
	bottom := m.stackRows()
	m.left = m.laneX(m.lanes-1) + 20
	m.right = m.left + nameWidth + float64(len(report.Endings)*columnWidth)
	foot := footnotes(report)

	m.begin(max(int(m.right)+margin, plotWidth), int(bottom)+len(foot)*lineDepth+2*margin, fmt.Sprintf("%s: %s", report.Rules, okOrNot(report.OK)), clipped(report.Message, 140))
	m.legend()
	m.heads(bottom)
	for i := range m.rows {
		m.cells(i)
		m.links(&m.rows[i])
	}
	for i := range m.rows {
		m.node(m.laneX(m.rows[i].lane), m.rows[i].middle(), m.rows[i].fight)
	}
	for i, line := range foot {
		m.label(margin, bottom+margin+float64((i+1)*lineDepth), "", line, footLetters)
	}
	return m.end()
}

// footnotes give the causes, for which a cell has no room.
func footnotes(report *proof.Report) (lines []string) {
	for _, found := range findingsOfCampaign(report) {
		if found.kind != "problem" {
			continue
		}
		line := "✗"
		for word := range strings.FieldsSeq(found.message) {
			if uniseg.StringWidth(line+word) >= footLetters {
				lines, line = append(lines, line), ""
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return lines
}

func (m *campaignMap) fillRows(core *campaign.Core) {
	m.rows = make([]mapRow, len(core.Order)+1)
	m.rows[0].fight = &proof.FightCheck{Name: "start"}
	rowOf, byName := make([]int, len(core.Order)), map[string]*mapRow{}
	for i, index := range core.Order {
		row, fight := &m.rows[i+1], &m.report.Fights[index]
		*row = mapRow{fight: fight, forfeits: map[string][]proof.Forfeit{}}
		rowOf[index], byName[fight.Name] = i+1, row
		for _, earlier := range core.Gates[index].After {
			row.after = append(row.after, rowOf[earlier])
		}
		if len(row.after) == 0 {
			row.after = []int{0}
		}
		row.notes = notesOn(fight, slices.Equal(row.after, []int{i}))
		if fight.Verdict != proof.Found {
			row.problem = string(fight.Verdict)
		}
	}
	for _, f := range m.report.Forfeits {
		for _, lost := range f.Loses {
			byName[f.Fight].forfeits[lost] = append(byName[f.Fight].forfeits[lost], f)
		}
	}
	for _, end := range m.report.DeadEnds {
		if row := byName[end.Fight]; row != nil && row.problem == "" {
			row.problem = "dead end"
		}
	}
}

// notesOn says in words what the lines and marks show, but not that a fight follows the one just above it.
func notesOn(fight *proof.FightCheck, followsLast bool) (notes []string) {
	var terms []string
	if fight.Optional {
		terms = append(terms, "optional")
	}
	if fight.Repeat != campaign.Never {
		terms = append(terms, "repeats "+strings.ReplaceAll(string(fight.Repeat), "_", " "))
	}
	switch {
	case followsLast:
	case len(fight.After) == 0:
		terms = append(terms, "from the start")
	default:
		terms = append(terms, "after "+listed(fight.After))
	}
	if len(terms) > 0 {
		notes = append(notes, strings.Join(terms, " · "))
	}
	if fight.When != "" {
		notes = append(notes, "when "+fight.When)
	}
	return notes
}

// chooseLanes keeps a row's lane for its line until the last fight that waits for it, and then lends it again.
func (m *campaignMap) chooseLanes() {
	lastWaiter := make([]int, len(m.rows))
	for i, row := range m.rows {
		for _, earlier := range row.after {
			lastWaiter[earlier] = i
		}
	}
	var keptUntil []int
	for i := range m.rows {
		row := &m.rows[i]
		// A line that ends at this row bends toward it, so its lane is free too.
		row.lane = slices.IndexFunc(keptUntil, func(until int) bool { return until <= i })
		if row.lane < 0 {
			row.lane, keptUntil = len(keptUntil), append(keptUntil, 0)
		}
		keptUntil[row.lane] = lastWaiter[i]
	}
	m.lanes = len(keptUntil)
}

func (m *campaignMap) stackRows() (bottom float64) {
	bottom = mapTop + headDepth
	for i := range m.rows {
		row := &m.rows[i]
		lines := 1 + len(row.notes) + min(len(row.problem), 1)
		for _, choices := range row.forfeits {
			lines = max(lines, len(choices))
		}
		if hasHead(i) {
			bottom += lineDepth + rowPadding
		}
		row.top, row.depth = bottom, float64(lines*lineDepth+rowPadding)
		bottom += row.depth
	}
	return bottom
}

// hasHead reports whether the endings are named above a row.
func hasHead(row int) bool { return row > 1 && row%rowsPerHead == 1 }

// middle is that of the row's first line.
func (r *mapRow) middle() float64 { return r.top + (rowPadding+lineDepth)/2.0 }

// baseline is that of one of the row's lines.
func (r *mapRow) baseline(line int) float64 { return r.middle() + 4 + float64(line*lineDepth) }

func (m *campaignMap) laneX(lane int) float64 {
	return margin + 8 + float64(lane)*min(laneWidth, widestLanes/float64(m.lanes))
}

func (m *campaignMap) columnX(ending int) float64 {
	return m.left + nameWidth + float64(ending*columnWidth)
}

func (m *campaignMap) legend() {
	const y = 80
	for i, fight := range []proof.FightCheck{{Name: "fight"}, {Name: "optional", Optional: true}, {Name: "conditional", When: "some check"}} {
		x := float64(margin + 8 + i*90)
		m.node(x, y, &fight)
		m.text(x+13, y+4, "", fight.Name)
	}
	m.forfeit(330, y+4, "a warned forfeit", true)
	m.forfeit(480, y+4, "an unwarned forfeit", false)
	if !m.report.Complete {
		m.text(margin, y+22, alarmed, incomplete)
	}
}

func (m *campaignMap) heads(bottom float64) {
	m.text(m.left+nameWidth-12, mapTop+22, `text-anchor="end" `+faint, "Endings, and below each the choices that forfeit it")
	for i, end := range m.report.Endings {
		x, look, verdict, detail := m.columnX(i), alarmed, "✗ "+string(end.Verdict), "as explained below"
		if end.Verdict == proof.Found {
			look, verdict, detail = `fill="#1a7f37" font-weight="600"`, "✓ found", "by a path of "+counted(len(end.Path), "fight")
		}
		m.printf(`<rect x="%.1f" y="%d" width="%d" height="%.1f" rx="6" fill="#f5f7fa"/>`, x, mapTop, columnWidth-8, bottom-mapTop)
		m.label(x+10, mapTop+20, `font-size="14" font-weight="600"`, end.Name, 25)
		m.text(x+10, mapTop+37, look, verdict)
		m.text(x+10, mapTop+54, faint, detail)
	}
}

func (m *campaignMap) cells(i int) {
	row := &m.rows[i]
	m.printf(`<path d="M%.1f %.1fH%.1f" stroke="#e1e5ea"/>`, m.left, row.top, m.right-8)
	look := `font-size="13" font-weight="600"`
	if i == 0 {
		look = faint
	}
	m.label(m.left, row.baseline(0), look, row.fight.Name, 44)
	for line, note := range row.notes {
		m.label(m.left, row.baseline(line+1), faint, note, 56)
	}
	if row.problem != "" {
		m.text(m.left, row.baseline(len(row.notes)+1), alarmed, "✗ "+row.problem+", as explained below")
	}
	for column, end := range m.report.Endings {
		x := m.columnX(column) + 10
		if hasHead(i) {
			m.label(x, row.top-9, `font-size="14" font-weight="600"`, end.Name, 25)
		}
		for line, f := range row.forfeits[end.Name] {
			m.forfeit(x, row.baseline(line), outcomeOf(f.Choice), f.Warned)
		}
	}
}

// forfeit marks an unwarned one by its shape and weight as well as its colour.
func (m *campaignMap) forfeit(x, baseline float64, words string, warned bool) {
	look := ""
	if warned {
		m.printf(`<path d="M%.1f %.1fh8" stroke="#52606d" stroke-width="2"/>`, x+3, baseline-4)
	} else {
		look = alarmed
		m.printf(`<path class="unwarned" d="M%.1f %.1fh15l-7.5 -14z" fill="#b42318"/><path d="M%.1f %.1fv5m0 1.5v1.5" stroke="#ffffff" stroke-width="1.6"/>`, x, baseline+2, x+7.5, baseline-7.5)
	}
	m.label(x+20, baseline, look, words, 28)
}

// links run down the lane of the fight that is waited for, and bend only at the end.
func (m *campaignMap) links(row *mapRow) {
	const bend = 18
	x, y := m.laneX(row.lane), row.middle()
	for _, earlier := range row.after {
		from := &m.rows[earlier]
		fromX := m.laneX(from.lane)
		m.printf(`<path d="M%.1f %.1fV%.1fQ%.1f %.1f %.1f %.1f" fill="none" stroke="#9aa5b1" stroke-width="1.5"/>`, fromX, from.middle(), y-bend, fromX, y, x, y)
	}
}

// node is hollow for an optional fight, and a diamond for a conditional one.
func (m *campaignMap) node(x, y float64, fight *proof.FightCheck) {
	look := resultLook
	if fight.Optional {
		look.fill = "#ffffff"
	}
	if fight.When != "" {
		m.printf(`<path d="M%.1f %.1fl7 7l-7 7l-7 -7z" %s/>`, x, y-7, look.mark())
	} else {
		m.printf(`<circle cx="%.1f" cy="%.1f" r="5" %s/>`, x, y, look.mark())
	}
}
