// Package operations declares the calls of the API. A declaration gives the route, the
// role, the lane and the binding of its request, so that HTTP, the command line and the
// referee with no server can run it without knowing which operation it is.
//
// This package holds the operations of [Play] and is in the WebAssembly module, so it must
// link no driver, network or validator. Package author holds the other operations.
package operations

import (
	"context"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/referee/lookup"
)

// Role is the token or key that an operation needs. Each includes those before it.
type Role int

// The roles.
const (
	// RolePlayer is a player's own token, which opens only what is that player's.
	RolePlayer Role = iota + 1
	RolePlay
	RoleAuthor
)

// Lane is the queue in which a server makes costly work take turns, so that it holds up only its like.
type Lane int

// The lanes.
const (
	// LaneNone is for ordinary play, which never waits.
	LaneNone Lane = iota
	// LaneCostly is for a small body that can ask for much work.
	LaneCostly
	// LaneReads is for a request that can read much.
	LaneReads
	// LaneLab is for a call that can take seconds. Only one runs at a time.
	LaneLab
)

// Info is how an operation is reached, and by whom.
type Info struct {
	// Name is the operationId in the contract.
	Name string
	Role Role
	// Method and Path are its route. Each {parameter} of Path fills the request's field with that path tag.
	Method, Path string
	// Lane is where every call waits. See also [Any.LaneOf].
	Lane Lane
}

// Operation declares one call of the API. Only About and Call are required.
type Operation[Request, Reply any] struct {
	About Info
	Call  Call[Request, Reply]

	// RawBody gives the field that takes the body as it was written. The other fields then come from the query.
	RawBody func(*Request) *[]byte
	// IdempotencyKey gives the field that the Idempotency-Key header may fill.
	IdempotencyKey func(*Request) *string
	// OwnRules gives any rules that the request brings with it. Compiling them is costly, so they
	// put the request in [LaneCostly], and a player may not send them.
	OwnRules func(*Request) (document string, overrides []byte)
	// ExplainMistake may reword each mistake that is found as a body is read.
	ExplainMistake func(*fault.Field)
	// CheckLimits refuses a request of [LaneLab] before it waits in vain. Call must refuse it too.
	CheckLimits func(*Request, lab.Limits) error
	// ConfineRequest refuses a request that reaches past what is the player's, and makes the player the
	// owner of any record that it writes. It looks nothing up. An operation of [RolePlayer] must have it.
	ConfineRequest func(Player, *Request) error
	// ConfineReply refuses a reply that turns out to be another player's.
	ConfineReply func(Player, *Reply) error

	spareRequests sync.Pool
}

// Any is an [Operation] of any types. Its requests and replies are pointers.
type Any interface {
	Info() Info
	NewRequest() any
	NewReply() any

	// BindURL starts a request, and BindBody completes it. They are two steps so
	// that a server can refuse a bad URL before it waits for the body.
	BindURL(pathValue func(parameter string) string, query string) (request any, err error)
	BindBody(request any, body []byte, idempotencyKeys []string) error
	// Release lets a later BindURL reuse a request, which would otherwise be a fifth of
	// a call's garbage. Neither the request nor its reply may be used afterward.
	Release(request any)
	// Unbind gives the path with its query, and the body, that would bind to request.
	Unbind(request any) (target string, body []byte)

	// LaneOf is the operation's lane, or [LaneCostly] for a request that brings its own rules.
	LaneOf(request any) Lane
	Check(request any, limits lab.Limits) error
	Run(ctx context.Context, s *Services, request any) (reply any, err error)

	// Confine must come before Run for a player's call, and Disclose after it.
	Confine(p Player, request any) error
	Disclose(p Player, reply any) error
}

// Info implements [Any].
func (o *Operation[_, _]) Info() Info { return o.About }

// NewRequest implements [Any].
func (*Operation[Request, _]) NewRequest() any { return new(Request) }

// NewReply implements [Any].
func (*Operation[_, Reply]) NewReply() any { return new(Reply) }

// LaneOf implements [Any].
func (o *Operation[Request, _]) LaneOf(request any) Lane {
	if o.OwnRules != nil && lookup.HasOwnRules(o.OwnRules(request.(*Request))) {
		return LaneCostly
	}
	return o.About.Lane
}

// Check implements [Any].
func (o *Operation[Request, _]) Check(request any, limits lab.Limits) error {
	if o.CheckLimits == nil {
		return nil
	}
	return o.CheckLimits(request.(*Request), limits)
}

// Run implements [Any].
func (o *Operation[Request, _]) Run(ctx context.Context, s *Services, request any) (any, error) {
	return o.Call(ctx, s, request.(*Request))
}
