package lab

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/rules"
)

// DescribeRequest asks what a route wants of the players. It needs Rules or Document.
type DescribeRequest struct {
	Subject
}

// Description answers a [DescribeRequest].
type Description struct {
	Rules string `json:"rules"`
	// Actions are those that the start and the condition name, once each and in that order.
	Actions []string `json:"actions"`
	// ProtectedActors must not be harmed while their part of the condition is open.
	ProtectedActors []string `json:"protected_actors"`
}

// Describe passes on what the condition's leaves say of themselves, so that a tool need not know their kinds.
func (l *Lab) Describe(ctx context.Context, request *DescribeRequest) (*Description, error) {
	set, err := l.findRules(ctx, rules.Pacifist, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	d := &Description{Rules: set.String(), Actions: routeActions(set.Document().Pacifist, set.Pacifist())}
	for _, leaf := range set.Pacifist().Leaves() {
		if leaf.Protects != "" && !slices.Contains(d.ProtectedActors, leaf.Protects) {
			d.ProtectedActors = append(d.ProtectedActors, leaf.Protects)
		}
	}
	return d, nil
}
