package experiment

import (
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
)

var otherSystem = map[rules.System]rules.System{rules.Mercy: rules.Pacifist, rules.Pacifist: rules.Mercy}

// Find is [lab.Lab.Find]. It points a set of the other system to that system's route for the tool.
func Find(ctx context.Context, l *lab.Lab, system rules.System, subject lab.Subject, tool string) (*rules.Set, error) {
	set, err := l.Find(ctx, system, subject)
	if !fault.Is(err, fault.InvalidRequest) || subject.Rules == "" && subject.Document == "" {
		return set, err
	}
	subject.Overrides = nil
	if other, _ := l.Find(ctx, otherSystem[system], subject); other != nil {
		mistake := fault.From(err).Fields[0]
		return nil, fault.At(fault.InvalidRequest, mistake.Pointer, "%s, or use POST /v1/%s/%s", mistake.Message, other.System(), tool)
	}
	return nil, err
}

// Pair is the two rule sets of a comparison.
type Pair struct {
	lab.Subject
	// Against is the baseline. Left out, it is the subject without its overrides.
	Against          string     `json:"against,omitzero"`
	AgainstDocument  string     `json:"against_document,omitzero"`
	AgainstOverrides decode.Raw `json:"against_overrides,omitzero"`
}

var exampleBaselines = map[rules.System]string{rules.Mercy: "mineuchi@1.0.0", rules.Pacifist: "kern@1"}

// Find finds or reads both sets.
func (p *Pair) Find(ctx context.Context, l *lab.Lab, system rules.System) (set, against *rules.Set, err error) {
	if set, err = Find(ctx, l, system, p.Subject, "compare"); err != nil {
		return nil, nil, err
	}
	baseline := lab.Subject{Rules: p.Against, Document: p.AgainstDocument, Overrides: p.AgainstOverrides}
	if baseline.Rules == "" && baseline.Document == "" {
		if decode.IsEmpty(p.Overrides) && decode.IsEmpty(baseline.Overrides) {
			return nil, nil, fault.At(fault.InvalidRequest, "/against",
				"is required; name the rules to compare with, such as %q, or give overrides to compare with the rules as they are", exampleBaselines[system])
		}
		baseline.Rules, baseline.Document = p.Rules, p.Document
	}
	against, err = l.FindBaseline(ctx, system, baseline)
	return set, against, err
}
