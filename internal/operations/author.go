package operations

import (
	"context"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/referee/lookup"
)

// Author lists the operations for writing, shipping and studying rules, and for looking after records.
func Author() []Any {
	return []Any{PublishRules, PromoteRules, DiffRules, ListResolutions, GetStats, ErasePlaythrough, EraseOwner, Simulate, Compare, Rank, Check, Replay}
}

// The operations of [Author].
var (
	PublishRules = &Operation[PublishRequest, registry.Publication]{
		Info{Name: "publishRules", Role: RoleAuthor, Method: "POST", Path: "/v1/rules"},
		func(ctx context.Context, s *Services, r *PublishRequest) (*registry.Publication, error) {
			return s.Registry.Publish(ctx, r.Document, r.PublishOptions)
		},
	}
	PromoteRules = &Operation[PromoteRequest, registry.Promotion]{
		Info{Name: "promoteRules", Role: RoleAuthor, Method: "PUT", Path: "/v1/rules/{name}/current"},
		func(ctx context.Context, s *Services, r *PromoteRequest) (*registry.Promotion, error) {
			return s.Registry.Promote(ctx, r.Name, r.Version)
		},
	}
	DiffRules = &Operation[registry.DiffRequest, registry.Diff]{
		Info{Name: "diffRules", Role: RoleAuthor, Method: "GET", Path: "/v1/diff"},
		func(ctx context.Context, s *Services, r *registry.DiffRequest) (*registry.Diff, error) {
			return s.Registry.Diff(ctx, r)
		},
	}
	ListResolutions = &Operation[history.PageRequest, history.Page]{
		Info{Name: "listResolutions", Role: RoleAuthor, Method: "GET", Path: "/v1/resolutions"},
		func(ctx context.Context, s *Services, r *history.PageRequest) (*history.Page, error) {
			return s.Search.Records(ctx, r)
		},
	}
	GetStats = &Operation[lookup.Filter, history.Stats]{
		Info{Name: "getStats", Role: RoleAuthor, Method: "GET", Path: "/v1/stats"},
		func(ctx context.Context, s *Services, r *lookup.Filter) (*history.Stats, error) {
			return s.Search.Stats(ctx, r)
		},
	}
	ErasePlaythrough = &Operation[IDRequest, Erasure]{
		Info{Name: "erasePlaythrough", Role: RoleAuthor, Method: "DELETE", Path: "/v1/playthroughs/{id}"},
		func(ctx context.Context, s *Services, r *IDRequest) (*Erasure, error) {
			return erase(ctx, s.Eraser.ErasePlaythrough, "playthrough", r.ID)
		},
	}
	EraseOwner = &Operation[OwnerRequest, Erasure]{
		Info{Name: "eraseOwner", Role: RoleAuthor, Method: "DELETE", Path: "/v1/owners/{owner}"},
		func(ctx context.Context, s *Services, r *OwnerRequest) (*Erasure, error) {
			return erase(ctx, s.Eraser.EraseOwner, "owner", r.Owner)
		},
	}
	Simulate = &Operation[simulate.Request, simulate.Simulation]{
		Info{Name: "simulate", Role: RoleAuthor, Method: "POST", Path: "/v1/mercy/simulate", LongRunning: true},
		func(ctx context.Context, s *Services, r *simulate.Request) (*simulate.Simulation, error) {
			return simulate.Fights(ctx, s.Lab, r)
		},
	}
	Compare = &Operation[simulate.CompareRequest, simulate.Comparison]{
		Info{Name: "compare", Role: RoleAuthor, Method: "POST", Path: "/v1/mercy/compare", LongRunning: true},
		func(ctx context.Context, s *Services, r *simulate.CompareRequest) (*simulate.Comparison, error) {
			return simulate.Compare(ctx, s.Lab, r)
		},
	}
	Rank = &Operation[simulate.RankRequest, simulate.Ranking]{
		Info{Name: "rank", Role: RoleAuthor, Method: "POST", Path: "/v1/mercy/rank", LongRunning: true},
		func(ctx context.Context, s *Services, r *simulate.RankRequest) (*simulate.Ranking, error) {
			return simulate.Rank(ctx, s.Lab, r)
		},
	}
	Check = &Operation[check.Request, check.Report]{
		Info{Name: "check", Role: RoleAuthor, Method: "POST", Path: "/v1/pacifist/check", LongRunning: true},
		func(ctx context.Context, s *Services, r *check.Request) (*check.Report, error) {
			return check.Rules(ctx, s.Lab, r)
		},
	}
	Replay = &Operation[replay.Request, replay.Report]{
		Info{Name: "replay", Role: RoleAuthor, Method: "POST", Path: "/v1/replay", LongRunning: true},
		func(ctx context.Context, s *Services, r *replay.Request) (*replay.Report, error) {
			return replay.Records(ctx, s.Lab, r)
		},
	}
)

// Erasure counts the records that a call removed.
type Erasure struct {
	Erased int64 `json:"erased"`
}

func erase(ctx context.Context, remove func(context.Context, string) (int64, error), of, id string) (*Erasure, error) {
	if err := lookup.CheckID(of, id); err != nil {
		return nil, err
	}
	erased, err := remove(ctx, id)
	if err != nil {
		return nil, err
	}
	return &Erasure{erased}, nil
}
