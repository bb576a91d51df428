package referee

import (
	"cmp"
	"context"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// encounterRules keeps an encounter on the mechanics that it began on, unless it asks for an upgrade.
func (r *Referee) encounterRules(ctx context.Context, request *AdvanceRequest) (*rules.Set, error) {
	state := &request.State
	if state.Rules == "" && state.Status != "" {
		return nil, fault.At(fault.InvalidState, "/state/rules", "is missing; send the last reply's state whole")
	}
	if request.Document != "" {
		set, err := r.readDraft(ctx, rules.Pacifist, request.Rules, request.Document, request.Overrides)
		if err == nil && state.Rules != "" && !lookup.Plays(set, state) && !request.Upgrade {
			return nil, fault.At(fault.RulesDiffer, "/document", "has other parameters than the snapshot was made under; start again, or send upgrade: true")
		}
		return set, err
	}
	if state.Rules == "" {
		if request.Rules == "" {
			return nil, fault.At(fault.InvalidRequest, "/rules", `is required; name a pacifist set, such as "kern", or send the last reply's whole state`)
		}
		return r.startRules(ctx, request)
	}

	set, err := r.snapshotRules(ctx, state, request.Upgrade)
	if fault.Is(err, fault.UnknownRules) && state.Draft && strings.HasSuffix(state.Rules, "@"+draftVersion) {
		return nil, fault.At(fault.UnknownRules, "/document", "is missing; %s is not published, so send its document with every call", names.Quote(state.Rules))
	}
	err = lookup.At("/state/rules", err)
	if err == nil {
		set, err = lookup.Prepare(ctx, set, rules.Pacifist, request.Overrides, lookup.Pointers{Rules: "/state/rules", Overrides: "/overrides"})
	}
	if fault.Is(err, fault.InvalidRequest) {
		return nil, fault.In(fault.InvalidState, fault.From(err).Fields...)
	}
	if err == nil && request.Rules != "" && request.Rules != state.Rules && state.Result == "" && !lookup.Matches(request.Rules, set) {
		return nil, fault.At(fault.InvalidRequest, "/rules", "is %s, but this encounter goes on under %s; leave rules out", names.Quote(request.Rules), set)
	}
	return set, err
}

// startRules lets a game collect a recorded ending even after its rules have been withdrawn from new fights.
func (r *Referee) startRules(ctx context.Context, request *AdvanceRequest) (*rules.Set, error) {
	set, unknown := r.findRules(ctx, rules.Pacifist, request.Rules, request.Overrides)
	start := &request.Start
	if !fault.Is(unknown, fault.UnknownRules) || start.Playthrough == "" || request.DryRun || len(request.Overrides) > 0 {
		return set, unknown
	}
	name, version, _ := rules.SplitRef(request.Rules) // findRules has refused a malformed one
	record, found, err := r.ledger.Encounter(ctx, start.Playthrough, cmp.Or(start.Encounter, name))
	recordedName, recordedVersion, _ := strings.Cut(record.Rules, "@")
	if !found || name != recordedName || cmp.Or(version, recordedVersion) != recordedVersion {
		return nil, cmp.Or(err, unknown)
	}
	recorded, err := recordedState(&record)
	if err != nil {
		return nil, err
	}
	set, err = lookup.ByContent(ctx, r.source, record.Rules, recorded)
	if fault.Is(err, fault.UnknownRules) || err == nil && set.System() != rules.Pacifist {
		return nil, unknown
	}
	return set, err
}

func (r *Referee) snapshotRules(ctx context.Context, state *pacifist.State, upgrade bool) (*rules.Set, error) {
	name, _, _ := strings.Cut(state.Rules, "@")
	if upgrade && state.Result == "" {
		return r.source.Find(ctx, name)
	}
	set, err := lookup.ByContent(ctx, r.source, state.Rules, state)
	if fault.Is(err, fault.UnknownRules) && state.Result == "" {
		if current, _ := r.source.Find(ctx, name); current != nil {
			return nil, fault.New(fault.UnknownRules, "%s is not here, under that version or another; publish its document, or send upgrade: true to go on under %s",
				names.Quote(state.Rules), current)
		}
	}
	return set, err
}
