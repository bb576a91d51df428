package check

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
)

const (
	maxItems = 1000
	maxFlags = 1000
)

// Audit says what a loadout does to a route, or to those of a group.
func Audit(ctx context.Context, l *lab.Lab, request *AuditRequest) (*AuditReport, error) {
	set, e, err := findEncounter(ctx, l, request.Subject)
	if err != nil {
		return nil, err
	}
	var r validate.Report
	report := &AuditReport{Rules: set.String(), Findings: []Finding{}, Rewards: rewardsOf(e.foes...)}
	if r.Length("/loadout", len(request.Loadout), maxItems) {
		for i := 0; i < len(request.Loadout) && !r.Full(); i++ {
			r.Item("/loadout", i, func() { report.Findings = append(report.Findings, request.Loadout[i].finding(&r, e)) })
		}
	}
	r.Names("/flags", request.Flags, maxFlags)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}

	entry := e.atStart(pacifist.Start{Flags: request.Flags})
	oneAttempt := e.rules.Retry.Attempts == 1 || slices.ContainsFunc(e.foes, func(f *foe) bool { return f.rules.Retry.Attempts == 1 })
	for _, f := range e.foes {
		report.addRoute(f, entry, oneAttempt)
	}
	report.MissingFlags, report.LockedBy, report.LockedOnceMetBy = names.Distinct(report.MissingFlags), names.Distinct(report.LockedBy), names.Distinct(report.LockedOnceMetBy)
	report.Viable = len(report.MissingFlags) == 0 && !report.LockedOnEntry && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Blocks })
	return report, nil
}

// addRoute adds what one foe's route asks on entry, and what shuts it.
func (report *AuditReport) addRoute(f *foe, entry world, oneAttempt bool) {
	for _, flag := range f.rules.Requires.Flags {
		if key := names.Fold(flag); entry[fact{aboutFlag, key}] == 0 && !f.shared[key] {
			report.MissingFlags = append(report.MissingFlags, flag)
		}
	}
	// The request does not say in which phase the fight starts, or after what story.
	onEntry := func(about fact) (int64, bool) {
		return entry[about], about.topic != aboutPhase && about.topic != aboutStory
	}
	report.LockedOnEntry = report.LockedOnEntry || !f.lock.not().allows(onEntry)

	atAnyTime, onceMet := f.locks()
	byEffect := len(atAnyTime)+len(onceMet) > 0
	if f.rules.LockWhen != nil {
		atAnyTime = append(atAnyTime, lockWhen)
	}
	report.LockedBy, report.LockedOnceMetBy = append(report.LockedBy, atAnyTime...), append(report.LockedOnceMetBy, onceMet...)
	if byEffect || f.woundsLock {
		report.ViolenceLocks = true
		// Each attempt asks lock_when afresh.
		report.LockSurvivesRetry = report.LockSurvivesRetry || oneAttempt || byEffect && f.rules.Retry.KeepLock
	}
}

// rewardsOf sets sparing all the foes beside defeating them all.
func rewardsOf(foes ...*foe) Rewards {
	rewards := Rewards{OnlySpared: []string{}, OnlyDefeated: []string{}, Both: []string{}, Endings: []EndingRewards{}}
	for _, f := range foes {
		unmatched := slices.Clone(f.outcome(pacifist.Defeated).Rewards)
		for _, reward := range f.outcome(pacifist.Spared).Rewards {
			if i := slices.Index(unmatched, reward); i >= 0 {
				rewards.Both, unmatched = append(rewards.Both, reward), slices.Delete(unmatched, i, i+1)
			} else {
				rewards.OnlySpared = append(rewards.OnlySpared, reward)
			}
		}
		rewards.OnlyDefeated = append(rewards.OnlyDefeated, unmatched...)
		for _, end := range f.endings {
			rewards.Endings = append(rewards.Endings, EndingRewards{f.nameOf(end), append([]string{}, end.Rewards...)})
		}
	}
	rewards.Differ = len(rewards.OnlySpared)+len(rewards.OnlyDefeated) > 0
	return rewards
}
