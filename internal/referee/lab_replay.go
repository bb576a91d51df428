package referee

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// Replay takes each chosen record's deciding request to other rules. It writes nothing.
func (r *Referee) Replay(ctx context.Context, request *lab.ReplayRequest, options lab.Options) (*lab.ReplayReport, error) {
	set, err := r.study(ctx, anySystem, ownFields, request.Subject)
	if err != nil {
		return nil, err
	}
	filter, err := (*Filter)(&request.Filter).read()
	if err != nil {
		return nil, decode.Under("/filter", err)
	}
	kind, replay := kindStrike, lab.StrikeReplayer(set.Mercy())
	if set.System() == rules.Pacifist {
		kind, replay = kindEncounter, lab.EncounterReplayer(set.Pacifist(), set.Hash())
		if filter.Rules == "" {
			replay = r.sameBoss(ctx, set, replay)
		}
	}
	if filter.Kind != "" && filter.Kind != kind {
		return nil, fault.At(fault.InvalidRequest, "/filter/kind", "is %s, but %s decides records of kind %s; leave kind out", filter.Kind, set, kind)
	}
	filter.Kind = kind

	pages := func(cursor string, limit int) ([]storage.Record, string, error) {
		return r.store.Records(ctx, filter, cursor, limit)
	}
	report, err := lab.Replay(ctx, request, pages, replay, options)
	if err != nil {
		return nil, err
	}
	report.Rules, report.Kind = set.String(), kind
	return report, nil
}

// sameBoss skips the fights of other bosses, which would all seem to change.
func (r *Referee) sameBoss(ctx context.Context, set *rules.Set, replay lab.Replayer) lab.Replayer {
	return func(record *storage.Record) (string, []lab.Change, error) {
		recorded, err := r.Find(ctx, record.Rules)
		if err != nil {
			return "", nil, err
		}
		if boss := recorded.Document().Pacifist.Boss.Name; recorded.Name() != set.Name() && boss != set.Document().Pacifist.Boss.Name {
			return "", nil, fault.New(lab.OtherBoss, "this was a fight with %s; to replay it all the same, name its rules in the filter", names.Quote(boss))
		}
		return replay(record)
	}
}
