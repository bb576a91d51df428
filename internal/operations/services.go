package operations

import (
	"context"

	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
)

// Services is what operations run on.
type Services struct {
	Referee  *referee.Referee
	Registry *registry.Registry
	History  *history.History
	Lab      *lab.Lab
	// Only an author's operations use these, and the records that Lab was given.
	Search *history.Search
	Eraser ledger.Eraser
}

// Database holds published rules and past records.
type Database interface {
	registry.Store
	history.Store
	history.SearchStore
}

// Results is where play is recorded.
type Results interface {
	ledger.Ledger
	ledger.StoryReader
	ledger.Eraser
}

// ForPlayers returns services for the operations of [RolePlayer], which find only the rules that have been released.
func ForPlayers(versions *registry.Registry, db history.Store, results Results) *Services {
	released := versions.Released()
	return &Services{Referee: referee.New(released, results), History: history.New(db), Lab: lab.New(released, nil, lab.Options{})}
}

// NewServices returns services that find rules in versions, read records in db, and record play in results.
// A server gives the same store for the last two.
func NewServices(versions *registry.Registry, db Database, results Results, options lab.Options) *Services {
	return &Services{
		Referee: referee.New(versions, results), Registry: versions, History: history.New(db), Lab: lab.New(versions, db, options),
		Search: history.NewSearch(db), Eraser: results,
	}
}

// Call runs an operation on services.
type Call[Request, Reply any] = func(context.Context, *Services, *Request) (*Reply, error)

func byReferee[Request, Reply any](method func(*referee.Referee, context.Context, *Request) (*Reply, error)) Call[Request, Reply] {
	return func(ctx context.Context, s *Services, r *Request) (*Reply, error) { return method(s.Referee, ctx, r) }
}

// InLab makes a call of one of the lab's tools.
func InLab[Request, Reply any](tool func(context.Context, *lab.Lab, *Request) (*Reply, error)) Call[Request, Reply] {
	return func(ctx context.Context, s *Services, r *Request) (*Reply, error) { return tool(ctx, s.Lab, r) }
}
