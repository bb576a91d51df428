package pacifist

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// Meter is met when actions and drift have brought it to To. It stays between From and To.
type Meter struct {
	Name           string                 `json:"name"`
	From           fixed.Milli            `json:"from"`
	To             fixed.Milli            `json:"to"`
	Changes        map[string]fixed.Milli `json:"changes"`
	DriftPerSecond fixed.Milli            `json:"drift_per_second"`
}

func (n *Meter) compile(r *validate.Report, c *Core) leaf {
	r.OptionalName("/name", n.Name)
	validate.Range(r, "/from", n.From, -validate.MaxAmount, validate.MaxAmount)
	validate.Range(r, "/to", n.To, -validate.MaxAmount, validate.MaxAmount)
	validate.Range(r, "/drift_per_second", n.DriftPerSecond, -validate.MaxAmount, validate.MaxAmount)
	r.Length("/changes", len(n.Changes), maxNames)

	toward := fixed.Milli(cmp.Compare(n.To, n.From))
	m := &meter{span: (n.To - n.From) * toward, drift: n.DriftPerSecond * toward, changes: map[*trigger]fixed.Milli{}}
	var helpful []string
	validate.Entries(r, "/changes", n.Changes, func(name string, change fixed.Milli) bool {
		validate.Range(r, "", change, -validate.MaxAmount, validate.MaxAmount)
		m.changes[c.useAction(new(validate.Report), "", name)] = change * toward // Entries has checked the name
		if change*toward > 0 {
			helpful = append(helpful, name)
		}
		return true
	})

	switch {
	case toward == 0:
		r.Addf("/to", "equals from, so there is nothing to do; give the value to reach")
	case m.drift <= 0 && len(helpful) == 0:
		r.Addf("", "can never be met: neither drift_per_second nor any of its changes moves it from %v toward %v; check their signs", n.From, n.To)
	}
	m.goal = fmt.Sprintf("bring %s to %v", cmp.Or(n.Name, "the meter"), n.To)
	if len(helpful) > 0 {
		m.goal += " with " + strings.Join(helpful, " or ")
	}
	return m
}

// meter counts distance toward its goal, whichever way the designer's scale runs.
type meter struct {
	span, drift fixed.Milli
	changes     map[*trigger]fixed.Milli
	goal        string
}

// measure is in millionths. Drift is added to the last action's value afresh
// each time, so how often the game calls cannot change the rounding.
func (m *meter) measure(state *NodeState, at moment) (done, goal int64) {
	goal = int64(m.span * fixed.Unit)
	drifted := min(fixed.MulDiv(int64(m.drift), at.clock-state.Since, 1), goal)
	return min(max(0, int64(state.Value*fixed.Unit)+drifted), goal), goal
}

func (m *meter) dueAt(state *NodeState, _ moment) fixed.Milli {
	if m.drift <= 0 {
		return never
	}
	return state.Since + fixed.MulDivUp(m.span-state.Value, fixed.Unit, m.drift)
}

func (m *meter) feed(state *NodeState, at moment, action *trigger) response {
	change, ok := m.changes[action]
	if !ok {
		return ignored
	}
	done, _ := m.measure(state, at)
	state.Value = min(max(0, fixed.MulDiv(fixed.Milli(done), 1, fixed.Unit)+change), m.span)
	state.Since = at.clock
	return accepted
}

// holds allows for a long meter's value being rounded up by a game that keeps it as a float32.
func (m *meter) holds(value fixed.Milli) bool { return value >= 0 && value <= m.span+m.span>>22 }

func (m *meter) hint(*NodeState, moment) string { return m.goal }
