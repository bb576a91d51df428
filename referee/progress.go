package referee

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// ProgressRequest asks where a game stands in a campaign. With no playthrough and no past, it is a new game.
type ProgressRequest struct {
	// Rules is the campaign's name, or name@version.
	Rules string `json:"rules,omitzero"`
	// Document is the text of an unpublished campaign, in place of Rules.
	Document  string         `json:"document,omitzero"`
	Overrides jsontext.Value `json:"overrides,omitzero"`
	// Playthrough takes the past from the ledger, which must be a [ledger.StoryReader].
	Playthrough string `json:"playthrough,omitzero"`
	campaign.Past
}

// ProgressReply is the fights that are open, or how the game has ended.
type ProgressReply struct {
	// Rules is the campaign's name@version.
	Rules string `json:"rules"`
	campaign.Progress
}

// Progress says where a game stands. It records nothing.
func (r *Referee) Progress(ctx context.Context, request *ProgressRequest) (*ProgressReply, error) {
	var mistakes validate.Report
	mistakes.OptionalID("/playthrough", request.Playthrough)
	if request.Playthrough != "" && len(request.Story)+len(request.Endings) > 0 {
		mistakes.Addf("/playthrough", "cannot be sent with a story or endings, since it stands for the ledger's; send one or the other")
	}
	if request.Rules == "" && request.Document == "" {
		mistakes.Addf("/rules", "is required; name a campaign")
	}
	if err := mistakes.Err(fault.InvalidRequest); err != nil {
		return nil, err
	}
	set, err := r.findOrRead(ctx, rules.Campaign, request.Rules, request.Document, request.Overrides)
	if err != nil {
		return nil, err
	}
	game, err := set.Campaign().Resume(&request.Past)
	if err == nil && request.Playthrough != "" {
		err = r.walkEndings(ctx, request.Playthrough, func(ended ledger.Summary) error {
			game.Record(ended.Encounter, pacifist.Result(ended.Result))
			game.Story.Add(ended.Gain...)
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return &ProgressReply{set.String(), game.Progress()}, nil
}
