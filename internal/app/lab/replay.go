package lab

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/storage"
)

const (
	defaultRecords = 10_000
	maxListed      = 100
	pageRecords    = 500
)

// Reasons to skip a record, beside the refusals of a core.
const (
	AlreadyDecided fault.Code = "already_decided"
	OtherBoss      fault.Code = "other_boss"
)

// Check refuses a replay that is over the limits.
func (request *ReplayRequest) Check(limits Limits) error {
	var r validate.Report
	validate.Range(&r, "/limit", request.limit(), 1, limits.Records)
	return r.Err(fault.InvalidRequest)
}

func (request *ReplayRequest) limit() int { return cmp.Or(request.Limit, defaultRecords) }

// Pages gives the chosen records, as [storage.Store.Records] does.
type Pages func(cursor string, limit int) (page []storage.Record, next string, err error)

// Replayer takes a record's deciding request to other rules. Its error says why it cannot.
type Replayer func(record *storage.Record) (result string, changes []Change, err error)

// Replay holds one page of records in memory at a time. The caller fills in the reply's Rules and Kind.
func Replay(ctx context.Context, request *ReplayRequest, pages Pages, replay Replayer, options Options) (*ReplayReport, error) {
	if err := request.Check(options.Limits); err != nil {
		return nil, err
	}
	report := &ReplayReport{Shifts: []Shift{}, Changes: []ChangedRecord{}, Skips: []SkippedRecord{}, More: true}
	for cursor := ""; report.More && report.Records < request.limit(); {
		page, next, err := pages(cursor, min(pageRecords, request.limit()-report.Records))
		if err != nil {
			return nil, err
		}
		for i := range page {
			if err := cmp.Or(ctx.Err(), report.add(&page[i], replay)); err != nil {
				return nil, err
			}
		}
		if cursor, report.More = next, next != ""; options.Progress != nil {
			options.Progress(report.Records, request.limit())
		}
	}
	slices.SortFunc(report.Shifts, func(a, b Shift) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return report, nil
}

func (report *ReplayReport) add(record *storage.Record, replay Replayer) error {
	report.Records++
	result, changes, err := replay(record)
	switch {
	case err != nil:
		refusal := fault.From(err)
		if refusal.Code == fault.Internal || refusal.Code == fault.StorageUnavailable {
			return err
		}
		if report.Skipped++; report.Skipped <= maxListed {
			report.Skips = append(report.Skips, SkippedRecord{record.ResolutionID, record.Rules, string(refusal.Code), refusal.Message})
		}
	case len(changes) == 0:
		report.Unchanged++
	default:
		if report.Changed++; report.Changed <= maxListed {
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

// These are what happened. Chances and wording may differ without changing any of it.
var (
	strikeFields = []string{
		"target.status", "target.cause", "mercy_applied", "outcome", "tool", "damage_type", "part", "damage", "preserved", "destroyed",
		"suppression_added", "extra", "target.wounds", "target.pain", "target.bleeding", "target.suppression", "target.decay_hours",
		"target.consciousness", "target.moving",
	}
	encounterFields = []string{
		"state.result", "state.status", "state.claimant", "state.resolved_at", "state.boss_health", "state.rewards", "state.story_flags",
	}
)

// StrikeReplayer strikes again with the recorded seed, which the server may have chosen.
func StrikeReplayer(core *mercy.Core) Replayer {
	return func(record *storage.Record) (string, []Change, error) {
		var request mercy.StrikeRequest
		var before mercy.StrikeResult
		if err := read(record, &request, &before); err != nil {
			return "", nil, err
		}
		request.Seed, request.Explain, before.Trace = before.Seed, false, nil
		after, err := core.Strike(&request)
		if err != nil {
			return "", nil, err
		}
		return string(after.Target.Status), changesIn(strikeFields, &before, &after), nil
	}
}

// EncounterReplayer hands the recorded snapshot to a core with this hash, as if that had made it.
func EncounterReplayer(core *pacifist.Core, hash string) Replayer {
	type ending struct {
		State pacifist.State `json:"state"`
	}
	return func(record *storage.Record) (string, []Change, error) {
		var request pacifist.Request
		var before ending
		if err := read(record, &request, &before); err != nil {
			return "", nil, err
		}
		if request.State.Result != "" {
			return "", nil, fault.New(AlreadyDecided, "the snapshot brought its result along, so the events that decided it are not in the record")
		}
		if request.State.RulesHash != "" {
			request.State.RulesHash = hash
		}
		after, err := core.Advance(&request)
		if fault.Is(err, fault.InvalidState) {
			place, _, _ := strings.Cut(err.Error(), ";") // the mend is for a game, not a designer
			err = fault.New(fault.InvalidState, "these rules could not have made the recorded snapshot: %s", place)
		}
		if err != nil {
			return "", nil, err
		}
		return string(after.State.Result), changesIn(encounterFields, &before, &ending{after.State}), nil
	}
}

func read(record *storage.Record, request, reply any) error {
	if cmp.Or(json.Unmarshal(record.Request, request), json.Unmarshal(record.Reply, reply)) != nil {
		return fault.New(fault.Unreadable, "the record is damaged")
	}
	return nil
}

func changesIn(paths []string, before, after any) (changes []Change) {
	old, fresh := encode.JSON(before), encode.JSON(after)
	if bytes.Equal(old, fresh) {
		return nil
	}
	from, to := flatten(old), flatten(fresh)
	for _, path := range paths {
		if !bytes.Equal(from[path], to[path]) {
			changes = append(changes, Change{path, from[path], to[path]})
		}
	}
	return changes
}

// flatten keys a reply's values, and those of its snapshot, by their dotted paths.
func flatten(reply decode.Raw) map[string]decode.Raw {
	values := membersOf(reply)
	for _, snapshot := range []string{"target", "state"} {
		for name, value := range membersOf(values[snapshot]) {
			values[snapshot+"."+name] = value
		}
	}
	return values
}
