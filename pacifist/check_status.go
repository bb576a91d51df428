package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/validate"
)

type statusCheck Status

func (c *foeRules) compileStatus(r *validate.Report, status Status, place checkPlace) question {
	validate.OneOf(r, "", status)
	c.requireFoesEnding(r, place)
	return statusCheck(status)
}

func (k statusCheck) holds(f *foe, _ *input) bool { return f.Status == Status(k) }

// hint says nothing, since no hint tells of an ending's check.
func (statusCheck) hint(*foe, *hint, bool) {}

func (k statusCheck) String() string { return "status " + string(k) }

func (k statusCheck) claim(*Profile) *claim { return statusIs(Status(k)) }

// statusFact is an index of openStatuses.
type statusFact struct{}

// openStatuses are those that a foe can have before its result.
var openStatuses = statusesByResult[""]

func statusValue(status Status) int64 { return int64(slices.Index(openStatuses, status)) }

func (statusFact) value(f *foe) (int64, bool) { return statusValue(f.Status), true }

func statusIs(status Status) *claim {
	if statusValue(status) < 0 {
		return impossible
	}
	return equals(statusFact{}, statusValue(status), int64(len(openStatuses)-1))
}

// inStatus knows the status and nothing else.
func inStatus(status Status) facts {
	return func(asked fact) (int64, bool) { return statusValue(status), is[statusFact](asked) }
}
