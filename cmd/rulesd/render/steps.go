package render

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

const stepBarWidth = 20

// steps writes a table of sorted steps, or nothing if there are none. Only a group's has a column for the foe.
func (p page) steps(steps []pacifist.StepCount) {
	if len(steps) == 0 {
		return
	}
	most := slices.MaxFunc(steps, func(a, b pacifist.StepCount) int { return cmp.Compare(a.Count, b.Count) }).Count
	rows := [][]string{{"foe", "step", "cause", "times", ""}}
	for _, s := range steps {
		rows = append(rows, []string{cmp.Or(s.Foe, "(group)"), string(s.Status), s.Cause, count(int(s.Count)), bar(float64(s.Count)/float64(most), stepBarWidth)})
	}
	p.foeTable(rows, isOfGroup(steps))
}

func isOfGroup(steps []pacifist.StepCount) bool {
	return slices.ContainsFunc(steps, func(s pacifist.StepCount) bool { return s.Foe != "" })
}

// foeTable leaves out the first column unless there are foes to name in it.
func (p page) foeTable(rows [][]string, hasFoes bool) {
	if !hasFoes {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	p.table(rows)
}
