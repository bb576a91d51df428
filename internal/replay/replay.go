// Package replay takes recorded play to other rules, to say what a change would have done.
package replay

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

const (
	defaultRecords = 10_000
	maxListed      = 100
	pageRecords    = 500
)

// Reasons to skip a record, beside the errors of a core.
const (
	alreadyDecided fault.Code = "already_decided"
	otherBoss      fault.Code = "other_boss"
)

// Check refuses a replay that is over the limits.
func (request *Request) Check(limits lab.Limits) error {
	var r validate.Report
	tagcheck.Report(&r, request, limits)
	return r.Err(fault.InvalidRequest)
}

// replayer takes a record's deciding request to other rules. Its error says why it cannot.
type replayer func(record *ledger.Record) (result string, changes []Change, err error)

// Records takes each chosen record's deciding request to other rules. It writes nothing.
func Records(ctx context.Context, l *lab.Lab, request *Request) (*Report, error) {
	set, err := l.Find(ctx, lookup.AnySystem, request.Subject)
	if err != nil {
		return nil, err
	}
	if set.System() == rules.Campaign {
		at := "/rules"
		if request.Document != "" {
			at = "/document"
		}
		return nil, fault.At(fault.InvalidRequest, at, "%s is a campaign, which makes no records; give the pacifist set of one of its fights", set)
	}
	filter, err := request.Filter.Parse()
	if err != nil {
		return nil, decode.Under("/filter", err)
	}
	kinds, replay := []string{ledger.KindStrike, ledger.KindRound}, mercyReplayer(set.Mercy())
	if set.System() == rules.Pacifist {
		kinds, replay = []string{ledger.KindEncounter}, encounterReplayer(ctx, l.Rules, set)
		if filter.Rules == "" {
			replay = sameBoss(ctx, l, set, replay)
		}
	}
	if filter.Kind != "" && !slices.Contains(kinds, filter.Kind) {
		return nil, fault.At(fault.InvalidRequest, "/filter/kind", "is %s, but %s decides records of kind %s; leave kind out", filter.Kind, set, strings.Join(kinds, " and "))
	}
	kind := cmp.Or(filter.Kind, kinds[0])
	filter.Kind = cmp.Or(filter.Kind, strings.Join(kinds, ","))
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	report := &Report{Rules: set.String(), Kind: kind, Shifts: []Shift{}, Changes: []ChangedRecord{}, Skips: []SkippedRecord{}, More: true}
	if err := replayPages(ctx, l, filter, cmp.Or(request.Limit, defaultRecords), replay, report); err != nil {
		return nil, err
	}
	slices.SortFunc(report.Shifts, func(a, b Shift) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	if set.System() == rules.Pacifist {
		report.pointToCompare(request, set.Name())
	}
	return report, nil
}

// replayPages holds one page of records in memory at a time.
func replayPages(ctx context.Context, l *lab.Lab, filter stored.Filter, limit int, replay replayer, report *Report) error {
	for cursor := ""; report.More && report.Records < limit; {
		page, next, err := l.Records.Records(ctx, filter, cursor, min(pageRecords, limit-report.Records))
		if err != nil {
			return err
		}
		for i := range page {
			if err := cmp.Or(ctx.Err(), report.add(&page[i], replay)); err != nil {
				return err
			}
		}
		cursor, report.More = next, next != ""
		if l.Options.Progress != nil {
			l.Options.Progress(report.Records, limit)
		}
	}
	return nil
}

// sameBoss skips the fights of other bosses, which would all seem to change.
func sameBoss(ctx context.Context, l *lab.Lab, set *rules.Set, replay replayer) replayer {
	return func(record *ledger.Record) (string, []Change, error) {
		if strings.HasPrefix(record.Rules, set.Name()+"@") {
			return replay(record)
		}
		recorded, err := l.Rules.Find(ctx, record.Rules)
		if err != nil {
			return "", nil, err
		}
		if boss := opponentOf(recorded); boss != opponentOf(set) {
			return "", nil, fault.New(otherBoss, "this was a fight with %s; to replay it all the same, name its rules in the filter", names.Quote(boss))
		}
		return replay(record)
	}
}

// opponentOf is the boss's name or, for a group that has none, its foes'.
func opponentOf(set *rules.Set) string {
	parameters := set.Document().Pacifist
	if parameters == nil { // A shipped folder may have given a boss's old name to another kind of document.
		return set.Name()
	}
	var foes []string
	for _, f := range parameters.Foes {
		foes = append(foes, f.Name)
	}
	return cmp.Or(parameters.Boss.Name, strings.Join(foes, ", "))
}

func (report *Report) add(record *ledger.Record, replay replayer) error {
	report.Records++
	result, changes, err := replay(record)
	if report.RecordedUnder == "" && record.Kind == ledger.KindEncounter && !fault.Is(err, otherBoss) && !fault.Is(err, fault.UnknownRules) {
		report.RecordedUnder = record.Rules
	}
	switch {
	case err != nil:
		refusal := fault.From(err)
		if refusal.Code == fault.Internal || refusal.Code == fault.StorageUnavailable {
			return err
		}
		report.Skipped++
		if report.Skipped <= maxListed {
			report.Skips = append(report.Skips, SkippedRecord{record.ResolutionID, record.Rules, string(refusal.Code), refusal.Message})
		}
	case len(changes) == 0:
		report.Unchanged++
	default:
		report.Changed++
		if report.Changed <= maxListed {
			report.Changes = append(report.Changes, ChangedRecord{record.ResolutionID, record.Rules, changes})
		}
		i := slices.IndexFunc(report.Shifts, func(s Shift) bool { return s.From == record.Result && s.To == result })
		if i < 0 {
			i, report.Shifts = len(report.Shifts), append(report.Shifts, Shift{From: record.Result, To: result})
		}
		report.Shifts[i].Records++
	}
	return nil
}
