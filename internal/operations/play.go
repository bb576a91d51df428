package operations

import (
	"context"

	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// Play lists the operations that a game needs.
func Play() []Any {
	return []Any{Strike, Round, Odds, Recover, Advance, Audit, Describe, GetResolution, GetPlaythrough, GetStory, ListRules, ListVersions, GetRules}
}

// The operations of [Play].
var (
	Strike = &Operation[referee.StrikeRequest, referee.StrikeReply]{
		Info{Name: "strike", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/strike"},
		func(ctx context.Context, s *Services, r *referee.StrikeRequest) (*referee.StrikeReply, error) {
			return s.Referee.Strike(ctx, r)
		},
	}
	Round = &Operation[referee.RoundRequest, referee.RoundReply]{
		Info{Name: "round", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/round"},
		func(ctx context.Context, s *Services, r *referee.RoundRequest) (*referee.RoundReply, error) {
			return s.Referee.Round(ctx, r)
		},
	}
	Odds = &Operation[referee.StrikeRequest, referee.OddsReply]{
		Info{Name: "odds", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/odds"},
		func(ctx context.Context, s *Services, r *referee.StrikeRequest) (*referee.OddsReply, error) {
			return s.Referee.Odds(ctx, r)
		},
	}
	Recover = &Operation[referee.RecoverRequest, referee.RecoverReply]{
		Info{Name: "recover", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/recover"},
		func(ctx context.Context, s *Services, r *referee.RecoverRequest) (*referee.RecoverReply, error) {
			return s.Referee.Recover(ctx, r)
		},
	}
	Advance = &Operation[referee.AdvanceRequest, referee.AdvanceReply]{
		Info{Name: "advance", Role: RolePlayer, Method: "POST", Path: "/v1/pacifist/advance"},
		func(ctx context.Context, s *Services, r *referee.AdvanceRequest) (*referee.AdvanceReply, error) {
			return s.Referee.Advance(ctx, r)
		},
	}
	Audit = &Operation[check.AuditRequest, check.AuditReport]{
		Info{Name: "audit", Role: RolePlayer, Method: "POST", Path: "/v1/pacifist/audit"},
		func(ctx context.Context, s *Services, r *check.AuditRequest) (*check.AuditReport, error) {
			return check.Audit(ctx, s.Lab, r)
		},
	}
	Describe = &Operation[check.DescribeRequest, check.Description]{
		Info{Name: "describe", Role: RolePlay, Method: "POST", Path: "/v1/pacifist/describe"},
		func(ctx context.Context, s *Services, r *check.DescribeRequest) (*check.Description, error) {
			return check.Describe(ctx, s.Lab, r)
		},
	}
	GetResolution = &Operation[IDRequest, history.Record]{
		Info{Name: "getResolution", Role: RolePlayer, Method: "GET", Path: "/v1/resolutions/{id}"},
		func(ctx context.Context, s *Services, r *IDRequest) (*history.Record, error) {
			return s.History.Record(ctx, r.ID)
		},
	}
	GetPlaythrough = &Operation[history.PlaythroughRequest, history.Playthrough]{
		Info{Name: "getPlaythrough", Role: RolePlayer, Method: "GET", Path: "/v1/playthroughs/{id}"},
		func(ctx context.Context, s *Services, r *history.PlaythroughRequest) (*history.Playthrough, error) {
			return s.History.Playthrough(ctx, r)
		},
	}
	GetStory = &Operation[IDRequest, referee.Story]{
		Info{Name: "getStory", Role: RolePlayer, Method: "GET", Path: "/v1/playthroughs/{id}/story"},
		func(ctx context.Context, s *Services, r *IDRequest) (*referee.Story, error) {
			return s.Referee.Story(ctx, r.ID)
		},
	}
	ListRules = &Operation[struct{}, registry.Names]{
		Info{Name: "listRules", Role: RolePlay, Method: "GET", Path: "/v1/rules"},
		func(ctx context.Context, s *Services, _ *struct{}) (*registry.Names, error) {
			return s.Registry.Names(ctx)
		},
	}
	ListVersions = &Operation[NameRequest, registry.Versions]{
		Info{Name: "listVersions", Role: RolePlay, Method: "GET", Path: "/v1/rules/{name}"},
		func(ctx context.Context, s *Services, r *NameRequest) (*registry.Versions, error) {
			return s.Registry.Versions(ctx, r.Name)
		},
	}
	GetRules = &Operation[VersionRequest, rules.Set]{
		Info{Name: "getRules", Role: RolePlay, Method: "GET", Path: "/v1/rules/{name}/{version}"},
		func(ctx context.Context, s *Services, r *VersionRequest) (*rules.Set, error) {
			return s.Registry.FindVersion(ctx, r.Name, r.Version)
		},
	}
)

// Recorded gives the JSON that the ledger has for a reply, which is to be sent as it is, or nil.
func Recorded(reply any) (body []byte, replayed bool) {
	switch typed := reply.(type) {
	case *referee.StrikeReply:
		return typed.Recorded, typed.Replayed
	case *referee.RoundReply:
		return typed.Recorded, typed.Replayed
	}
	return nil, false
}
