package check

import (
	"context"

	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
)

// RulesWithoutScenarios is for tests of the search and the warnings, which would otherwise spend most of their time on races.
func RulesWithoutScenarios(ctx context.Context, l *lab.Lab, request *Request) (*Report, error) {
	set, err := l.Find(ctx, rules.Pacifist, request.Subject)
	if err != nil {
		return nil, err
	}
	return run(ctx, l, set, request, nil, newMemory)
}
