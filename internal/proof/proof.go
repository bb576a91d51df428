// Package proof proves what can come of a campaign: each ending that can be reached, and each choice that forfeits one.
package proof

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
)

// Campaign explores every story that a campaign's fights can give.
func Campaign(context.Context, *lab.Lab, *Request) (*Report, error) {
	return nil, fault.New(fault.InvalidRequest, "campaigns cannot be checked yet")
}
