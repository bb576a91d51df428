package pacifist

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// A check is the node holds: met while it is true, and so the one node that can stop being met.

func (k *Check) compile(r *validate.Report, c *foeRules) leaf {
	return &holding{c.compileCheck(r, "", k, watched)}
}

// holding has no progress of its own. The tracker asks its check, and marks it met or not.
type holding struct{ check *check }

func (*holding) measure(*NodeState, moment) (done, goal int64) { return 0, 1 }

func (*holding) dueAt(*NodeState, moment) fixed.Milli { return never }

func (*holding) feed(*NodeState, moment, *input, fixed.Milli) response { return ignored }

func (*holding) allows(value fixed.Milli) bool { return value == 0 }

func (n *holding) hint(h *hint, _ *NodeState, at moment) { at.foe.checkHint(h, n.check, true) }

func (n *holding) describe() description { return description{asks: n.check, lapses: true} }

func (*holding) distance(*NodeState) int64 { return 1 }
