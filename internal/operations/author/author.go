// Package author declares the operations for writing, shipping and studying rules, and for looking
// after records. They are not in the WebAssembly module, so they may use the validator.
package author

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/playtest"
	"github.com/rulesd/rulesd/internal/proof"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/replay"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// Operations lists those that need an author's key.
func Operations() []operations.Any {
	return []operations.Any{PublishRules, PromoteRules, diffRules, listResolutions, getStats, GetSteps, erasePlaythrough, eraseOwner, Simulate, Compare, SimulateEncounter, CompareEncounters, Rank, Check, CheckCampaign, Replay}
}

// The operations of [Operations].
var (
	PublishRules = &operations.Operation[PublishRequest, registry.Publication]{
		About:   operations.Info{Name: "publishRules", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/rules"},
		RawBody: func(r *PublishRequest) *[]byte { return &r.Document },
		Call: func(ctx context.Context, s *operations.Services, r *PublishRequest) (*registry.Publication, error) {
			return s.Registry.Publish(ctx, r.Document, r.PublishOptions)
		},
	}
	PromoteRules = &operations.Operation[PromoteRequest, registry.Promotion]{
		About: operations.Info{Name: "promoteRules", Role: operations.RoleAuthor, Method: "PUT", Path: "/v1/rules/{name}/current"},
		Call: func(ctx context.Context, s *operations.Services, r *PromoteRequest) (*registry.Promotion, error) {
			return s.Registry.Promote(ctx, r.Name, r.Version)
		},
	}
	diffRules = &operations.Operation[registry.DiffRequest, registry.Diff]{
		About: operations.Info{Name: "diffRules", Role: operations.RoleAuthor, Method: "GET", Path: "/v1/diff"},
		Call: func(ctx context.Context, s *operations.Services, r *registry.DiffRequest) (*registry.Diff, error) {
			return s.Registry.Diff(ctx, r)
		},
	}
	listResolutions = &operations.Operation[history.PageRequest, history.Page]{
		About: operations.Info{Name: "listResolutions", Role: operations.RoleAuthor, Method: "GET", Path: "/v1/resolutions"},
		Call: func(ctx context.Context, s *operations.Services, r *history.PageRequest) (*history.Page, error) {
			_, err := r.Parse()
			if err := cmp.Or(err, tagcheck.Struct(r)); err != nil {
				return nil, err
			}
			return s.Search.Records(ctx, r)
		},
	}
	getStats = &operations.Operation[lookup.Filter, history.Stats]{
		About: operations.Info{Name: "getStats", Role: operations.RoleAuthor, Method: "GET", Path: "/v1/stats"},
		Call: func(ctx context.Context, s *operations.Services, r *lookup.Filter) (*history.Stats, error) {
			return s.Search.Stats(ctx, r)
		},
	}
	GetSteps = &operations.Operation[history.StepsRequest, history.Steps]{
		About: operations.Info{Name: "getSteps", Role: operations.RoleAuthor, Method: "GET", Path: "/v1/stats/steps"},
		Call: func(ctx context.Context, s *operations.Services, r *history.StepsRequest) (*history.Steps, error) {
			return s.Search.Steps(ctx, s.Registry, r)
		},
	}
	erasePlaythrough = &operations.Operation[operations.IDRequest, erasure]{
		About: operations.Info{Name: "erasePlaythrough", Role: operations.RoleAuthor, Method: "DELETE", Path: "/v1/playthroughs/{id}"},
		Call: func(ctx context.Context, s *operations.Services, r *operations.IDRequest) (*erasure, error) {
			return erase(ctx, s.Eraser.ErasePlaythrough, "playthrough", r.ID)
		},
	}
	eraseOwner = &operations.Operation[ownerRequest, erasure]{
		About: operations.Info{Name: "eraseOwner", Role: operations.RoleAuthor, Method: "DELETE", Path: "/v1/owners/{owner}"},
		Call: func(ctx context.Context, s *operations.Services, r *ownerRequest) (*erasure, error) {
			return erase(ctx, s.Eraser.EraseOwner, "owner", r.Owner)
		},
	}
	Simulate = &operations.Operation[simulate.Request, simulate.Simulation]{
		About:          operations.Info{Name: "simulate", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/mercy/simulate", Lane: operations.LaneLab},
		ExplainMistake: OnlyFor[simulate.Request, playtest.Request](rules.Pacifist, "/v1/pacifist/simulate"),
		CheckLimits:    (*simulate.Request).Check,
		Call:           operations.InLab(simulate.Fights),
	}
	Compare = &operations.Operation[simulate.CompareRequest, simulate.Comparison]{
		About:          operations.Info{Name: "compare", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/mercy/compare", Lane: operations.LaneLab},
		ExplainMistake: OnlyFor[simulate.CompareRequest, playtest.CompareRequest](rules.Pacifist, "/v1/pacifist/compare"),
		CheckLimits:    (*simulate.CompareRequest).Check,
		Call:           operations.InLab(simulate.Compare),
	}
	SimulateEncounter = &operations.Operation[playtest.Request, playtest.Simulation]{
		About:          operations.Info{Name: "simulateEncounter", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/pacifist/simulate", Lane: operations.LaneLab},
		ExplainMistake: OnlyFor[playtest.Request, simulate.Request](rules.Mercy, "/v1/mercy/simulate"),
		CheckLimits:    (*playtest.Request).Check,
		Call:           operations.InLab(playtest.Fights),
	}
	CompareEncounters = &operations.Operation[playtest.CompareRequest, playtest.Comparison]{
		About:          operations.Info{Name: "compareEncounters", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/pacifist/compare", Lane: operations.LaneLab},
		ExplainMistake: OnlyFor[playtest.CompareRequest, simulate.CompareRequest](rules.Mercy, "/v1/mercy/compare"),
		CheckLimits:    (*playtest.CompareRequest).Check,
		Call:           operations.InLab(playtest.Compare),
	}
	Rank = &operations.Operation[simulate.RankRequest, simulate.Ranking]{
		About:       operations.Info{Name: "rank", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/mercy/rank", Lane: operations.LaneLab},
		CheckLimits: (*simulate.RankRequest).Check,
		Call:        operations.InLab(simulate.Rank),
	}
	Check = &operations.Operation[check.Request, check.Report]{
		About: operations.Info{Name: "check", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/pacifist/check", Lane: operations.LaneLab},
		Call:  operations.InLab(check.Rules),
	}
	CheckCampaign = &operations.Operation[proof.Request, proof.Report]{
		About: operations.Info{Name: "checkCampaign", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/campaign/check", Lane: operations.LaneLab},
		Call:  operations.InLab(proof.Campaign),
	}
	Replay = &operations.Operation[replay.Request, replay.Report]{
		About:       operations.Info{Name: "replay", Role: operations.RoleAuthor, Method: "POST", Path: "/v1/replay", Lane: operations.LaneLab},
		CheckLimits: (*replay.Request).Check,
		Call:        operations.InLab(replay.Records),
	}
)

// PublishRequest has its options in the query. Its body is the document as it
// was written, so that mistakes keep their lines.
type PublishRequest struct {
	registry.PublishOptions
	Document []byte `json:"-"`
}

// PromoteRequest names the version to make current.
type PromoteRequest struct {
	Name    string `json:"-" path:"name"`
	Version string `json:"version" read:"required,literal"`
}

// ownerRequest names a player's account.
type ownerRequest struct {
	Owner string `json:"-" path:"owner"`
}

// erasure counts the records that a call removed.
type erasure struct {
	Erased int64 `json:"erased"`
}

func erase(ctx context.Context, remove func(context.Context, string) (int64, error), of, id string) (*erasure, error) {
	if err := lookup.CheckID(of, id); err != nil {
		return nil, err
	}
	erased, err := remove(ctx, id)
	if err != nil {
		return nil, err
	}
	return &erasure{erased}, nil
}
