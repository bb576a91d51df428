package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

const (
	maxItems = 1000
	maxFlags = 1000
)

// Audit says what a loadout does to a route.
func (l *Lab) Audit(ctx context.Context, request *AuditRequest) (*AuditReport, error) {
	set, err := l.findRules(ctx, rules.Pacifist, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	parameters := set.Document().Pacifist
	var r validate.Report
	report := &AuditReport{Rules: set.String(), Findings: []Finding{}, Rewards: rewardsOf(parameters)}
	actions, sources := actionsOf(parameters, set.Pacifist()), triggersOf(parameters.Damage)
	if r.Length("/loadout", len(request.Loadout), maxItems) {
		for i := 0; i < len(request.Loadout) && !r.Full(); i++ {
			r.Item("/loadout", i, func() { report.Findings = append(report.Findings, request.Loadout[i].finding(&r, actions, sources)) })
		}
	}
	r.Names("/flags", request.Flags, maxFlags)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}

	report.MissingFlags = missingFlags(parameters.Requires.Flags, request.Flags)
	report.Viable = len(report.MissingFlags) == 0 && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Blocks })
	report.LockedBy, report.LockedOnceMetBy = locksOf(parameters)
	report.ViolenceLocks = len(report.LockedBy)+len(report.LockedOnceMetBy) > 0
	report.LockSurvivesRetry = report.ViolenceLocks && (parameters.Retry.KeepLock || parameters.Retry.Attempts == 1)
	return report, nil
}

func missingFlags(required, held []string) []string {
	has := map[string]bool{}
	for _, flag := range held {
		has[names.Fold(flag)] = true
	}
	return slices.DeleteFunc(append([]string{}, required...), func(flag string) bool { return has[names.Fold(flag)] })
}

func (item *Item) finding(r *validate.Report, actions, sources triggers) Finding {
	r.OptionalName("/name", item.Name)
	f := Finding{CanDisable: item.CanDisable, Remedies: []Note{}}
	what, section, sent, known, canonical := "source", "damage", item.Source, sources, &f.Source
	if item.Action != "" {
		what, section, sent, known, canonical = "action", "actions", item.Action, actions, &f.Action
	}
	t, found := names.Find(known, sent)
	switch {
	case (item.Source == "") == (item.Action == ""):
		r.Addf("", "needs exactly one of source and action; list an item that does both twice")
	case !found:
		r.Unknown("/"+what, what, sent, func() []string { return known.with(pacifist.Neutral, pacifist.Reset, pacifist.Close) })
	}

	f.Name, *canonical, f.Effect = cmp.Or(item.Name, t.name), t.name, t.effect
	f.Blocks = t.effect != pacifist.Neutral && !item.CanDisable
	f.Message = fmt.Sprintf("The %s %s %s", what, t.name, verbs[t.effect])
	switch {
	case f.Blocks:
		f.Message += ", and the player cannot turn it off."
		f.Remedies = []Note{
			{"class_neutral", fmt.Sprintf("Set %s.%s to neutral.", section, t.name)},
			{"lend_replacement", fmt.Sprintf("Lend the player something in place of %s for this fight.", f.Name)},
			{"warn_before_entry", fmt.Sprintf("Tell the player before entry that %s rules out sparing.", f.Name)},
		}
	case t.effect != pacifist.Neutral:
		f.Message += ", so the player must turn it off."
	default:
		f.Message += "."
	}
	return f
}

var verbs = map[pacifist.Effect]string{
	pacifist.Neutral: "leaves the route alone", pacifist.Reset: "resets progress", pacifist.Close: "shuts the route",
}
