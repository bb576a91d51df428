package check

import (
	"context"
	"maps"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

const (
	maxItems = 1000
	maxFlags = 1000
)

// Audit says what a loadout does to a route, or to those of a group.
func Audit(ctx context.Context, l *lab.Lab, request *AuditRequest) (*AuditReport, error) {
	set, err := l.Find(ctx, rules.Pacifist, request.Subject)
	if err != nil {
		return nil, err
	}
	profiles := encounterOf(set.Pacifist()).profiles()
	foes := make([]*inputs, len(profiles))
	for i, p := range profiles {
		foes[i] = inputsOf(p)
	}
	var r validate.Report
	report := &AuditReport{Rules: set.String(), Findings: []Finding{}, Rewards: rewardsOf(profiles...)}
	if r.Length("/loadout", len(request.Loadout), maxItems) {
		for i := 0; i < len(request.Loadout) && !r.Full(); i++ {
			r.Item("/loadout", i, func() { report.Findings = append(report.Findings, request.Loadout[i].finding(&r, foes)) })
		}
	}
	r.Names("/flags", request.Flags, maxFlags)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}

	for _, f := range foes {
		report.addRoute(f, request.Flags, set.Pacifist().Attempts() == 1)
	}
	report.MissingFlags, report.LockedBy, report.LockedOnceMetBy = names.Distinct(report.MissingFlags), names.Distinct(report.LockedBy), names.Distinct(report.LockedOnceMetBy)
	report.Viable = len(report.MissingFlags) == 0 && !report.LockedOnEntry && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Blocks })
	return report, nil
}

// addRoute adds what one foe's route asks on entry, and what shuts it.
func (report *AuditReport) addRoute(f *inputs, flags []string, oneAttempt bool) {
	given := maps.Clone(f.SharedFlags)
	for _, flag := range flags {
		given[names.Fold(flag)] = true
	}
	for _, flag := range f.Rules.Requires.Flags {
		if !given[names.Fold(flag)] && !f.SetsFlag(flag) {
			report.MissingFlags = append(report.MissingFlags, flag)
		}
	}
	report.LockedOnEntry = report.LockedOnEntry || f.LockedOnEntry(flags)

	atAnyTime, onceMet := f.locks()
	byEffect := len(atAnyTime)+len(onceMet) > 0
	if f.Rules.LockWhen != nil {
		atAnyTime = append(atAnyTime, lockWhen)
	}
	report.LockedBy, report.LockedOnceMetBy = append(report.LockedBy, atAnyTime...), append(report.LockedOnceMetBy, onceMet...)
	if byEffect || f.woundsLock || f.triggersLock() {
		report.ViolenceLocks = true
		// Each attempt asks lock_when afresh, but with the flags of the last.
		report.LockSurvivesRetry = report.LockSurvivesRetry || oneAttempt || f.FlagOutlastsRetry() || byEffect && f.Rules.Retry.KeepLock
	}
}

// rewardsOf sets sparing all the foes beside defeating them all.
func rewardsOf(foes ...*pacifist.Profile) Rewards {
	rewards := Rewards{OnlySpared: []string{}, OnlyDefeated: []string{}, Both: []string{}, Endings: []EndingRewards{}}
	for _, f := range foes {
		unmatched := slices.Clone(f.Rules.Outcomes.Defeated.Rewards)
		for _, reward := range f.Rules.Outcomes.Spared.Rewards {
			if i := slices.Index(unmatched, reward); i >= 0 {
				rewards.Both, unmatched = append(rewards.Both, reward), slices.Delete(unmatched, i, i+1)
			} else {
				rewards.OnlySpared = append(rewards.OnlySpared, reward)
			}
		}
		rewards.OnlyDefeated = append(rewards.OnlyDefeated, unmatched...)
		for _, end := range f.Endings {
			rewards.Endings = append(rewards.Endings, EndingRewards{nameOf(f, &end), append([]string{}, end.Rewards...)})
		}
	}
	rewards.Differ = len(rewards.OnlySpared)+len(rewards.OnlyDefeated) > 0
	return rewards
}
