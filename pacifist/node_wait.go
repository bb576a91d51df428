package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Restraint is met when so long has passed without a reset.
type Restraint struct {
	Seconds fixed.Milli `json:"seconds"`
	// Turns takes the place of Seconds under [ClockTurns].
	Turns *int `json:"turns,omitzero"`
}

// Protect is a restraint during which an actor must not be harmed. Harm resets
// the route, and the actor's fall closes it.
type Protect struct {
	Actor   string      `json:"actor"`
	Seconds fixed.Milli `json:"seconds"`
	Turns   *int        `json:"turns,omitzero"`
}

func (n *Restraint) compile(r *validate.Report, c *foeRules) leaf {
	return &wait{time: c.compileWait(r, n.Seconds, n.Turns)}
}

func (n *Protect) compile(r *validate.Report, c *foeRules) leaf {
	r.Name("/actor", n.Actor)
	if n.Actor != "" && isBoss(n.Actor, c.rules.Boss.Name) {
		r.Addf("/actor", "is the boss; name another actor, or use restraint")
	}
	return &wait{time: c.compileWait(r, n.Seconds, n.Turns), protects: c.wordFor(n.Actor)}
}

func isBoss(actor, boss string) bool {
	actor = names.Fold(actor)
	return actor == "" || actor == "boss" || actor == names.Fold(boss)
}

type wait struct {
	time     fixed.Milli
	protects word // This is the actor to protect, if any.
}

// length is asked at each step of the search for a milestone, and seldom under an assist.
func (w *wait) length(at moment) fixed.Milli {
	if at.durationScale == fixed.One {
		return w.time
	}
	return at.foe.onTheClock(fixed.MulDiv(w.time, at.durationScale, fixed.One))
}

func (w *wait) measure(state *NodeState, at moment) (done, goal int64) {
	return int64(at.clock - state.Since), int64(w.length(at))
}

func (w *wait) dueAt(state *NodeState, at moment) fixed.Milli { return state.Since + w.length(at) }

func (*wait) feed(*NodeState, moment, *input, fixed.Milli) response { return ignored }

func (*wait) allows(value fixed.Milli) bool { return value == 0 }

func (w *wait) hint(h *hint, _ *NodeState, at moment) {
	length, restraint, protect := w.length(at), sayRestraint, sayProtect
	switch {
	case at.foe.inTurns && length == fixed.Unit:
		restraint, protect = sayRestraintTurn, sayProtectTurn
	case at.foe.inTurns:
		restraint, protect = sayRestraintTurns, sayProtectTurns
	}
	if w.protects.value != "" {
		h.say(protect, w.protects, verbatim(length.String()))
	} else {
		h.say(restraint, verbatim(length.String()))
	}
}

func (w *wait) describe() description {
	return description{protects: w.protects.value, resets: w.protects.value != "", wait: w.time}
}

func (*wait) distance(*NodeState) int64 { return 1 }
