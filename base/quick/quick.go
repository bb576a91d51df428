// Package quick lets a server try a request at once, and queue it only if it turns out to be costly.
//
// The server runs the request under [Only]. Work that is about to cost far more than ordinary play calls [Check] and
// returns its error, provided that it has changed nothing yet. The server then waits for a turn, and runs it afresh.
package quick

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
)

// ErrCostly is the error of [Check].
var ErrCostly = fault.New(fault.Busy, "the call is too costly to run without waiting its turn; try again")

type key struct{}

// Only returns a context that allows no costly work.
func Only(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, key{}) }

// Check returns [ErrCostly] under a context from [Only], and otherwise nil.
func Check(ctx context.Context) error {
	if ctx.Value(key{}) != nil {
		return ErrCostly
	}
	return nil
}
