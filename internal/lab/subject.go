package lab

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// Subject is the rule set that a request is about.
type Subject struct {
	// Rules is name or name@version.
	Rules string `json:"rules,omitzero"`
	// Document is the text of an unpublished rule document, in place of Rules.
	Document  string     `json:"document,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
}

// subjectFields are the pointers of the fields that hold a [Subject].
type subjectFields struct{ rules, document, overrides string }

// Find finds or reads the subject's set, and applies its overrides.
func (l *Lab) Find(ctx context.Context, system rules.System, subject Subject) (*rules.Set, error) {
	return l.find(ctx, system, subjectFields{"/rules", "/document", "/overrides"}, subject)
}

// FindBaseline is [Lab.Find] for the set that a comparison is against, whose mistakes are in other fields.
func (l *Lab) FindBaseline(ctx context.Context, system rules.System, subject Subject) (*rules.Set, error) {
	return l.find(ctx, system, subjectFields{"/against", "/against_document", "/against_overrides"}, subject)
}

func (l *Lab) find(ctx context.Context, system rules.System, at subjectFields, subject Subject) (set *rules.Set, err error) {
	pointers := lookup.Pointers{Rules: at.rules, Overrides: at.overrides}
	switch {
	case subject.Rules != "" && subject.Document != "":
		err = lookup.ErrBoth(at.rules, at.document)
	case subject.Document != "":
		pointers.Rules = at.document
		if set, err = l.Rules.Load(ctx, []byte(subject.Document)); err != nil {
			err = lookup.InDocument(at.document, err)
		}
	case subject.Rules == "" && system == rules.Campaign:
		err = fault.At(fault.InvalidRequest, at.rules, "is required; name a campaign, or give a document's text")
	case subject.Rules == "" && system != rules.Mercy:
		err = fault.At(fault.InvalidRequest, at.rules, `is required; name a rule set, such as "kern", or give a document's text`)
	default:
		set, err = l.Rules.Find(ctx, cmp.Or(subject.Rules, lookup.DefaultMercyRules))
		err = lookup.At(at.rules, err)
	}
	if err != nil {
		return nil, err
	}
	return lookup.Prepare(ctx, set, system, subject.Overrides, pointers)
}
