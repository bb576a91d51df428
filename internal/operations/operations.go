// Package operations lists the operations of the API, in two tables:
// [Play] and [Author]. HTTP and the command line dispatch through them.
//
// It links no driver, network or validator. The tables are functions, so a
// program that calls only [Play] does not link the author's operations either.
package operations

import "context"

// Role is the token or key that an operation needs. Each includes those before it.
type Role int

// The roles.
const (
	// RolePlayer is a player's own token, which opens only what is that player's.
	RolePlayer Role = iota + 1
	RolePlay
	RoleAuthor
)

// Info is how an operation is reached, and by whom.
type Info struct {
	// Name is the operationId in the contract.
	Name string
	Role Role
	// Method and Path are its route.
	Method, Path string
	// LongRunning is set if a call can take seconds, so that a server must queue it.
	LongRunning bool
}

// HasBody reports whether the request is in a body. If not, it is in the path and the query.
func (i Info) HasBody() bool {
	return i.Method == "POST" || i.Method == "PUT" //nolint:usestdlibvars // this package must not link net/http
}

// Operation is one row of a table.
type Operation[Request, Reply any] struct {
	info Info
	call func(context.Context, *Services, *Request) (*Reply, error)
}

// Any is an [Operation] of any types. Its requests and replies are pointers.
type Any interface {
	Info() Info
	NewRequest() any
	NewReply() any
	// Run takes a request that its caller has put through the validator.
	Run(ctx context.Context, s *Services, request any) (reply any, err error)
}

// Info implements [Any].
func (o *Operation[_, _]) Info() Info { return o.info }

// NewRequest implements [Any].
func (*Operation[Request, _]) NewRequest() any { return new(Request) }

// NewReply implements [Any].
func (*Operation[_, Reply]) NewReply() any { return new(Reply) }

// Run implements [Any].
func (o *Operation[Request, _]) Run(ctx context.Context, s *Services, request any) (any, error) {
	return o.call(ctx, s, request.(*Request))
}
