package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/names"
)

// StepCount is how often a status was entered for one cause, over many fights.
type StepCount struct {
	Status Status `json:"status"`
	Cause  string `json:"cause"`
	// Foe is empty but for one foe of a group.
	Foe   string `json:"foe,omitzero"`
	Count int64  `json:"count"`
}

// SumSteps adds up the counts of each step. It orders them by foe, then by their status's place on the route, then by cause.
func SumSteps(counts []StepCount) []StepCount {
	totals := map[StepCount]int64{}
	for _, step := range counts {
		totals[StepCount{Status: step.Status, Cause: step.Cause, Foe: step.Foe}] += step.Count
	}
	steps := make([]StepCount, 0, len(totals))
	for step, total := range totals {
		step.Count = total
		steps = append(steps, step)
	}
	place := func(s StepCount) int { return slices.Index(statuses, string(s.Status)) }
	slices.SortFunc(steps, func(a, b StepCount) int {
		return cmp.Or(cmp.Compare(a.Foe, b.Foe), cmp.Compare(place(a), place(b)), cmp.Compare(a.Cause, b.Cause))
	})
	return steps
}

// StepCause is the cause under which to count one of this core's transitions. It is never a caller's own text.
// A lock that outlasts a retry gives the snapshot's disqualifier as its cause, so one that the rules lack counts as "locked".
func (c *Core) StepCause(t Transition) string {
	namesIt := func(f *foeRules) bool { return f.namesCause(t.Cause) }
	if t.Status != StatusFailed || slices.Contains(stockFailures, t.Cause) || slices.ContainsFunc(c.foes, namesIt) || namesIt(c.own) {
		return t.Cause
	}
	return causeLocked
}

// stockFailures are the causes of a failure that any rules may have.
var stockFailures = []string{
	causeExpired, causeRefused, causePartyDown, causeProtectedDown, causeKilled, causeLocked, string(Escaped), string(Lost), "settled",
}

// namesCause reports whether an action, a source, a trigger or an ending's by has exactly this spelling.
func (c *foeRules) namesCause(cause string) bool {
	action, isAction := names.Find(c.actions, cause)
	source, isSource := names.Find(c.sources, cause)
	return isAction && action.name == cause || isSource && source.name == cause ||
		slices.ContainsFunc(c.triggers, func(t *trigger) bool { return t.cause == cause }) ||
		slices.ContainsFunc(c.endings, func(end *namedEnding) bool { return end.By == cause })
}
