package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Meter is met when actions and drift have brought it to To. It stays between From and To.
type Meter struct {
	Name           string                 `json:"name"`
	From           fixed.Milli            `json:"from"`
	To             fixed.Milli            `json:"to"`
	Changes        map[string]fixed.Milli `json:"changes"`
	DriftPerSecond fixed.Milli            `json:"drift_per_second"`
	// ByAmount multiplies each change by its event's amount, and lets Changes name sources of damage too.
	ByAmount bool `json:"by_amount,omitzero"`
}

func (n *Meter) compile(r *validate.Report, c *foeRules) leaf {
	r.OptionalName("/name", n.Name)
	validate.Range(r, "/from", n.From, -validate.MaxAmount, validate.MaxAmount)
	validate.Range(r, "/to", n.To, -validate.MaxAmount, validate.MaxAmount)
	validate.Range(r, "/drift_per_second", n.DriftPerSecond, -validate.MaxAmount, validate.MaxAmount)
	r.Length("/changes", len(n.Changes), maxNames)

	toward := fixed.Milli(cmp.Compare(n.To, n.From))
	m := &meter{
		span: (n.To - n.From) * toward, drift: n.DriftPerSecond * toward, byAmount: n.ByAmount, changes: map[*input]fixed.Milli{},
		name: c.wordFor(n.Name), goal: verbatim(n.To.String()),
	}
	validate.Entries(r, "/changes", n.Changes, func(name string, change fixed.Milli) bool {
		validate.Range(r, "", change, -validate.MaxAmount, validate.MaxAmount)
		cause, isSource := names.Find(c.sources, name)
		if isSource && n.ByAmount {
			cause.feeds, m.sources = true, append(m.sources, cause.name)
		} else {
			cause, m.actions = c.useAction(new(validate.Report), "", name), append(m.actions, name) // Entries has checked the name
		}
		m.changes[cause] = change * toward
		if change*toward > 0 {
			m.helpful = append(m.helpful, cause.word)
		}
		if cause.cost() != unreachable {
			m.bestChange = max(m.bestChange, change*toward)
		}
		return true
	})
	if len(m.helpful) == 0 && m.drift > 0 {
		m.wait = min(fixed.MulDivUp(m.span, fixed.Unit, m.drift), validate.MaxTime)
	}

	switch {
	case toward == 0:
		r.Addf("/to", "equals from, so there is nothing to do; give the value to reach")
	case m.drift <= 0 && len(m.helpful) == 0:
		r.Addf("", "can never be met: neither drift_per_second nor any of its changes moves it from %v toward %v; check their signs", n.From, n.To)
	}
	return m
}

// takeActionsNamedLikeSources lets one change serve both, once every action is known.
func (m *meter) takeActionsNamedLikeSources(c *foeRules) {
	for _, name := range m.sources {
		if action, known := names.Find(c.actions, name); known {
			m.changes[action], m.actions = m.changes[c.sources[names.Fold(name)]], append(m.actions, name)
		}
	}
}

// meter counts distance toward its goal, whichever way the designer's scale runs.
type meter struct {
	span, drift fixed.Milli
	changes     map[*input]fixed.Milli
	byAmount    bool

	name, goal word
	helpful    []word

	actions, sources []string
	// wait is 0 unless only drift moves it toward its goal.
	wait fixed.Milli
	// bestChange is the most that one action helps without breaking the route.
	bestChange fixed.Milli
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

func (m *meter) feed(state *NodeState, at moment, in *input, amount fixed.Milli) response {
	change, ok := m.changes[in]
	if !ok {
		return ignored
	}
	if m.byAmount {
		change = min(fixed.MulDiv(change, amount, fixed.Unit), m.span)
	}
	done, _ := m.measure(state, at)
	state.Value = min(max(0, fixed.MulDiv(fixed.Milli(done), 1, fixed.Unit)+change), m.span)
	state.Since = at.clock
	return accepted
}

// allows leaves room for a long meter's value being rounded up by a game that keeps it as a float32.
func (m *meter) allows(value fixed.Milli) bool { return value >= 0 && value <= m.span+m.span>>22 }

func (m *meter) hint(h *hint, _ *NodeState, _ moment) {
	if m.name.value == "" {
		h.say(sayUnnamedMeter, m.goal)
	} else {
		h.say(sayMeter, m.name, m.goal)
	}
	if len(m.helpful) > 0 {
		h.say(sayWith, m.helpful...)
	}
}

func (m *meter) describe() description {
	d := description{actions: m.actions, sources: m.sources, wait: m.wait, drifts: m.drift != 0}
	if m.byAmount {
		d.byAmount = m
	}
	return d
}

// change is how far an amount of 1 moves the meter toward its goal. It is 0 for a nil meter.
func (m *meter) change(in *input) fixed.Milli {
	if m == nil {
		return 0
	}
	return m.changes[in]
}

// amountToFill is an amount with which a helpful input fills the meter, given how far it had come and how long it has drifted since.
func (m *meter) amountToFill(in *input, travelled, age fixed.Milli) fixed.Milli {
	drifted := min(fixed.MulDiv(m.drift, age, fixed.Unit), m.span)
	left := m.span - travelled - max(drifted, -m.span)
	if drifted != 0 {
		left++ // This allows for the drift having been rounded.
	}
	return min(fixed.MulDivUp(min(left, m.span), fixed.Unit, m.changes[in]), validate.MaxAmount)
}

func (m *meter) distance(state *NodeState) int64 {
	switch {
	case m.drift > 0:
		return 1
	case m.bestChange == 0:
		return unreachable
	}
	return min(fixed.MulDivUp(int64(m.span-state.Value), 1, m.bestChange), unreachable)
}
