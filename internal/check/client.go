package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// playthrough is the saved game of every race. Each has a ledger of its own.
const playthrough = "check"

// client is one game's calls to a server that has recorded nothing before.
type client struct {
	server *sandbox
	call   func(request *pacifist.Request, raced bool) (*pacifist.Reply, error)

	next, last pacifist.Request
	raced      bool
	// results has the id of each result that a reply has told of.
	results []string
	err     error
}

func newClient(ctx context.Context, server *sandbox, first pacifist.Request) *client {
	return &client{server: server, next: first, call: func(request *pacifist.Request, raced bool) (*pacifist.Reply, error) {
		return server.advance(ctx, request, raced)
	}}
}

func (c *client) sendUntil(now fixed.Milli) {
	c.next.Now = min(now, validate.MaxTime)
	reply, err := c.call(&c.next, c.raced)
	c.err = cmp.Or(c.err, err)
	if err != nil {
		return
	}
	if id := reply.State.ResolutionID; id != "" && !slices.Contains(c.results, id) {
		c.results = append(c.results, id)
	}
	c.last, c.next, c.raced = c.next, pacifist.Request{State: reply.State}, c.raced && reply.State.Result == ""
}

// problem is what is wrong with the results and the records, if anything.
func (c *client) problem() string {
	switch records := c.server.accepted; {
	case c.err != nil:
		return "a call was refused: " + c.err.Error()
	case len(records) > 1:
		return fmt.Sprintf("the ledger holds %d records", len(records))
	case len(c.results) > 1:
		return fmt.Sprintf("the game was told of %d different results", len(c.results))
	case !slices.Equal(records, c.results):
		return "the ledger does not hold the result that the game was told of"
	case len(records) == 1 && !c.next.State.Persisted:
		return "the ledger holds a result, but the game's last snapshot does not"
	}
	return ""
}
