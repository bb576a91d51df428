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
	return []Any{Strike, Round, Odds, Recover, Advance, Progress, Audit, describe, GetResolution, getPlaythrough, GetStory, ListRules, ListVersions, GetRules}
}

// The operations of [Play].
var (
	Strike = &Operation[referee.StrikeRequest, referee.StrikeReply]{
		About:          Info{Name: "strike", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/strike"},
		IdempotencyKey: func(r *referee.StrikeRequest) *string { return &r.ID },
		OwnRules:       func(r *referee.StrikeRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: func(p Player, r *referee.StrikeRequest) error {
			return confineStrike(p, r.ID != "", r.Playthrough, &r.Owner)
		},
		Call: byReferee((*referee.Referee).Strike),
	}
	Round = &Operation[referee.RoundRequest, referee.RoundReply]{
		About:          Info{Name: "round", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/round", Lane: LaneCostly},
		IdempotencyKey: func(r *referee.RoundRequest) *string { return &r.ID },
		OwnRules:       func(r *referee.RoundRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: func(p Player, r *referee.RoundRequest) error {
			return confineStrike(p, r.ID != "", r.Playthrough, &r.Owner)
		},
		Call: byReferee((*referee.Referee).Round),
	}
	Odds = &Operation[referee.StrikeRequest, referee.OddsReply]{
		About:    Info{Name: "odds", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/odds"},
		OwnRules: func(r *referee.StrikeRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: func(p Player, r *referee.StrikeRequest) error {
			return confineStrike(p, false, r.Playthrough, &r.Owner)
		},
		Call: byReferee((*referee.Referee).Odds),
	}
	Recover = &Operation[referee.RecoverRequest, referee.RecoverReply]{
		About:          Info{Name: "recover", Role: RolePlayer, Method: "POST", Path: "/v1/mercy/recover"},
		OwnRules:       func(r *referee.RecoverRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: namesNobody[referee.RecoverRequest],
		Call:           byReferee((*referee.Referee).Recover),
	}
	Advance = &Operation[referee.AdvanceRequest, referee.AdvanceReply]{
		About:          Info{Name: "advance", Role: RolePlayer, Method: "POST", Path: "/v1/pacifist/advance"},
		OwnRules:       func(r *referee.AdvanceRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: confineAdvance,
		Call:           byReferee((*referee.Referee).Advance),
	}
	Progress = &Operation[referee.ProgressRequest, referee.ProgressReply]{
		About:    Info{Name: "progress", Role: RolePlayer, Method: "POST", Path: "/v1/campaign/progress"},
		OwnRules: func(r *referee.ProgressRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: func(p Player, r *referee.ProgressRequest) error {
			return checkPlaythrough(p, "/playthrough", r.Playthrough)
		},
		Call: byReferee((*referee.Referee).Progress),
	}
	Audit = &Operation[check.AuditRequest, check.AuditReport]{
		About:          Info{Name: "audit", Role: RolePlayer, Method: "POST", Path: "/v1/pacifist/audit", Lane: LaneCostly},
		OwnRules:       func(r *check.AuditRequest) (string, []byte) { return r.Document, r.Overrides },
		ConfineRequest: namesNobody[check.AuditRequest],
		Call:           InLab(check.Audit),
	}
	describe = &Operation[check.DescribeRequest, check.Description]{
		About: Info{Name: "describe", Role: RolePlay, Method: "POST", Path: "/v1/pacifist/describe", Lane: LaneCostly},
		Call:  InLab(check.Describe),
	}
	GetResolution = &Operation[IDRequest, history.Record]{
		About:          Info{Name: "getResolution", Role: RolePlayer, Method: "GET", Path: "/v1/resolutions/{id}"},
		ConfineRequest: namesNobody[IDRequest],
		// Only the record can say whose it is. Another player is answered as if there were none.
		ConfineReply: func(p Player, record *history.Record) error {
			if !p.MayPlay(record.Playthrough) {
				return history.ErrNoRecord(record.ResolutionID)
			}
			return nil
		},
		Call: func(ctx context.Context, s *Services, r *IDRequest) (*history.Record, error) {
			return s.History.Record(ctx, r.ID)
		},
	}
	getPlaythrough = &Operation[history.PlaythroughRequest, history.Playthrough]{
		About:          Info{Name: "getPlaythrough", Role: RolePlayer, Method: "GET", Path: "/v1/playthroughs/{id}"},
		ConfineRequest: func(p Player, r *history.PlaythroughRequest) error { return checkPlaythrough(p, "", r.ID) },
		Call: func(ctx context.Context, s *Services, r *history.PlaythroughRequest) (*history.Playthrough, error) {
			return s.History.Playthrough(ctx, r)
		},
	}
	GetStory = &Operation[IDRequest, referee.Story]{
		About:          Info{Name: "getStory", Role: RolePlayer, Method: "GET", Path: "/v1/playthroughs/{id}/story"},
		ConfineRequest: func(p Player, r *IDRequest) error { return checkPlaythrough(p, "", r.ID) },
		Call: func(ctx context.Context, s *Services, r *IDRequest) (*referee.Story, error) {
			return s.Referee.Story(ctx, r.ID)
		},
	}
	ListRules = &Operation[struct{}, registry.Names]{
		About: Info{Name: "listRules", Role: RolePlay, Method: "GET", Path: "/v1/rules"},
		Call: func(ctx context.Context, s *Services, _ *struct{}) (*registry.Names, error) {
			return s.Registry.Names(ctx)
		},
	}
	ListVersions = &Operation[NameRequest, registry.Versions]{
		About: Info{Name: "listVersions", Role: RolePlay, Method: "GET", Path: "/v1/rules/{name}"},
		Call: func(ctx context.Context, s *Services, r *NameRequest) (*registry.Versions, error) {
			return s.Registry.Versions(ctx, r.Name)
		},
	}
	GetRules = &Operation[VersionRequest, rules.Set]{
		About: Info{Name: "getRules", Role: RolePlay, Method: "GET", Path: "/v1/rules/{name}/{version}", Lane: LaneReads},
		Call: func(ctx context.Context, s *Services, r *VersionRequest) (*rules.Set, error) {
			return s.Registry.FindVersion(ctx, r.Name, r.Version)
		},
	}
)

// IDRequest names a record or a playthrough.
type IDRequest struct {
	ID string `json:"-" path:"id"`
}

// NameRequest names a rule set.
type NameRequest struct {
	Name string `json:"-" path:"name"`
}

// VersionRequest names one version of a rule set, which may be "current".
type VersionRequest struct {
	Name    string `json:"-" path:"name"`
	Version string `json:"-" path:"version"`
}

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
