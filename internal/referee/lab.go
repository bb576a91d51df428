package referee

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// subjectFields are the pointers of the fields that choose a rule set in a lab request.
type subjectFields struct{ rules, document, overrides string }

var (
	ownFields     = subjectFields{"/rules", "/document", "/overrides"}
	againstFields = subjectFields{"/against", "/against_document", "/against_overrides"}
)

// study finds or reads the set that a lab request is about, and applies its overrides.
func (r *Referee) study(ctx context.Context, system rules.System, at subjectFields, subject lab.Subject) (*rules.Set, error) {
	set, pointer, err := r.subjectSet(ctx, system, at, subject)
	if err != nil {
		return nil, err
	}
	return adopt(set, system, pointer, subject.Overrides, at.overrides)
}

func (r *Referee) subjectSet(ctx context.Context, system rules.System, at subjectFields, subject lab.Subject) (set *rules.Set, pointer string, err error) {
	switch {
	case subject.Rules != "" && subject.Document != "":
		return nil, "", fault.At(fault.InvalidRequest, at.document, "cannot be sent with %s; name a published set, or give a document's text", at.rules[1:])
	case subject.Document != "":
		draft, err := r.Load(ctx, []byte(subject.Document))
		if err != nil {
			return nil, "", inDocument(at.document, err)
		}
		return draft.Set, at.document, nil
	case subject.Rules == "" && system != rules.Mercy:
		return nil, "", fault.At(fault.InvalidRequest, at.rules, `is required; name a rule set, such as "kern", or give a document's text`)
	}
	set, err = r.Find(ctx, cmp.Or(subject.Rules, defaultMercyRules))
	return set, at.rules, blame(at.rules, err)
}

// inDocument points a document's mistakes at the field that held it. The
// request itself was readable, even if the document is not.
func inDocument(pointer string, err error) error {
	refusal := fault.From(err)
	if refusal.Code != fault.Unreadable {
		return decode.Under(pointer, err)
	}
	if len(refusal.Fields) == 0 {
		return fault.At(fault.InvalidRules, pointer, "%s", refusal.Message)
	}
	return decode.Under(pointer, fault.In(fault.InvalidRules, refusal.Fields...))
}

// Simulate plays a fight many times. It chooses a seed if the request has none.
func (r *Referee) Simulate(ctx context.Context, request *lab.SimulateRequest, options lab.Options) (*lab.Simulation, error) {
	set, err := r.study(ctx, rules.Mercy, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	return lab.Simulate(ctx, labMercy(set), seeded(request.Experiment), options)
}

// Recount plays one of a simulation's fights, blow by blow.
func (r *Referee) Recount(ctx context.Context, request *lab.SimulateRequest, seed string, limits lab.Limits) ([]mercy.StrikeResult, error) {
	set, err := r.study(ctx, rules.Mercy, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	return lab.Recount(set.Mercy(), &request.Experiment, seed, limits)
}

// Compare plays the same fights under two rule sets.
func (r *Referee) Compare(ctx context.Context, request *lab.CompareRequest, options lab.Options) (*lab.Comparison, error) {
	set, err := r.study(ctx, rules.Mercy, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	baseline := lab.Subject{Rules: request.Against, Document: request.AgainstDocument, Overrides: request.AgainstOverrides}
	if baseline.Rules == "" && baseline.Document == "" {
		if decode.IsEmpty(request.Overrides) && decode.IsEmpty(baseline.Overrides) {
			return nil, fault.At(fault.InvalidRequest, "/against", `is required; name the rules to compare with, such as "mineuchi@1.0.0", or give overrides to compare with the rules as they are`)
		}
		baseline.Rules, baseline.Document = request.Rules, request.Document
	}
	against, err := r.study(ctx, rules.Mercy, againstFields, baseline)
	if err != nil {
		return nil, err
	}
	changes, err := rules.Diff(against, set)
	if err != nil {
		return nil, err
	}
	comparison, err := lab.Compare(ctx, labMercy(set), labMercy(against), seeded(request.Experiment), options)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		comparison.Changes = append(comparison.Changes, lab.ParameterChange(change))
	}
	return comparison, nil
}

func seeded(experiment lab.Experiment) *lab.Experiment {
	experiment.Seed = cmp.Or(experiment.Seed, newSeed())
	return &experiment
}

func labMercy(set *rules.Set) *lab.Mercy {
	return &lab.Mercy{Name: set.String(), Parameters: set.Document().Mercy, Core: set.Mercy(), Override: func(patch decode.Raw) (*mercy.Core, error) {
		changed, err := set.Override(patch)
		if err != nil {
			return nil, err
		}
		return changed.Mercy(), nil
	}}
}

// Audit says what a loadout does to a route.
func (r *Referee) Audit(ctx context.Context, request *lab.AuditRequest) (*lab.AuditReport, error) {
	set, err := r.study(ctx, rules.Pacifist, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	return lab.Audit(set.String(), set.Document().Pacifist, request)
}
