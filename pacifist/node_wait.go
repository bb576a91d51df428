package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// Restraint is met when so long has passed without a reset.
type Restraint struct {
	Seconds fixed.Milli `json:"seconds"`
}

// Protect is a restraint during which an actor must not be harmed. Harm resets
// the route, and the actor's fall closes it.
type Protect struct {
	Actor   string      `json:"actor"`
	Seconds fixed.Milli `json:"seconds"`
}

func (n *Restraint) compile(r *validate.Report, _ *Core) leaf {
	r.Time("/seconds", n.Seconds)
	return &wait{seconds: n.Seconds}
}

func (n *Protect) compile(r *validate.Report, c *Core) leaf {
	r.Name("/actor", n.Actor)
	if n.Actor != "" && c.isBoss(n.Actor) {
		r.Addf("/actor", "is the boss; name another actor, or use restraint")
	}
	r.Time("/seconds", n.Seconds)
	return &wait{seconds: n.Seconds, ward: n.Actor}
}

type wait struct {
	seconds fixed.Milli
	ward    string // the actor to protect, if any
}

func (w *wait) length(at moment) fixed.Milli {
	return fixed.MulDiv(w.seconds, at.durationScale, fixed.One)
}

func (w *wait) measure(state *NodeState, at moment) (done, goal int64) {
	return int64(at.clock - state.Since), int64(w.length(at))
}

func (w *wait) dueAt(state *NodeState, at moment) fixed.Milli { return state.Since + w.length(at) }

func (*wait) feed(*NodeState, moment, *trigger) response { return ignored }

func (*wait) holds(value fixed.Milli) bool { return value == 0 }

func (w *wait) hint(_ *NodeState, at moment) string {
	if w.ward != "" {
		return "keep " + w.ward + " unharmed for " + w.length(at).String() + " s"
	}
	return "hold back for " + w.length(at).String() + " s"
}

func protects(l leaf, actor string) bool {
	w, ok := l.(*wait)
	return ok && w.ward != "" && names.Fold(w.ward) == names.Fold(actor)
}
