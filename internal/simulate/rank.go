package simulate

import (
	"cmp"
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// RankMelee is the skill of a ranking's attacker, where the request has none.
const RankMelee = 10 * fixed.Unit

const (
	defaultRankFights = 1000
	// defaultRankStrikes is enough for a fist to fell a body of twenty times a human's health.
	defaultRankStrikes = 1000
)

// RankRequest asks which of a set's bodies mercy is the most danger to.
type RankRequest struct {
	lab.Subject
	// Attacker is unarmed, at [RankMelee], when nil.
	Attacker *mercy.Attacker `json:"attacker,omitzero"`
	// Fights is for each body. It and MaxStrikes are 1,000 when nil.
	Fights     *int   `json:"fights,omitzero"`
	MaxStrikes *int   `json:"max_strikes,omitzero"`
	Seed       string `json:"seed,omitzero"`
}

// Ranking answers a [RankRequest].
type Ranking struct {
	Rules string `json:"rules"`
	Run
	Attacker mercy.Attacker `json:"attacker"`
	// Bodies has the most often killed first, and of equals the most often maimed.
	Bodies []BodyRisk `json:"bodies"`
}

// BodyRisk is how the fights against one body ended.
type BodyRisk struct {
	Body string `json:"body"`
	Kind string `json:"kind"`
	// Killed is the share that lost a vital part. The rest of Dead died on falling,
	// which says nothing of the body: it is the same for all of its kind.
	Killed         experiment.Estimate `json:"killed"`
	Maimed         experiment.Estimate `json:"maimed"`
	Downed         experiment.Estimate `json:"downed"`
	Dead           experiment.Estimate `json:"dead"`
	Unfinished     experiment.Estimate `json:"unfinished"`
	Strikes        experiment.Estimate `json:"strikes"`
	NoSafeMobility bool                `json:"no_safe_mobility"`
}

// Check is as [Experiment.Check], for one body.
func (r *RankRequest) Check(limits lab.Limits) error { return r.against("").Check(limits) }

func (r *RankRequest) against(body string) *Experiment {
	return &Experiment{
		Attacker: cmp.Or(r.Attacker, &mercy.Attacker{Melee: RankMelee}), Target: Target{Target: mercy.Target{Body: body}},
		Plan: experiment.Plan{Fights: cmp.Or(r.Fights, new(defaultRankFights)), Seed: r.Seed}, MaxStrikes: cmp.Or(r.MaxStrikes, new(defaultRankStrikes)),
	}
}

// Rank simulates the same attacker, on the same luck, against each body of a set.
func Rank(ctx context.Context, l *lab.Lab, request *RankRequest) (*Ranking, error) {
	set, err := l.Find(ctx, rules.Mercy, request.Subject)
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	model, bodies := request.against(""), set.Document().Mercy.Bodies
	ranking := &Ranking{Rules: set.String(), Run: Run{model.Run(), model.maxStrikes()}, Attacker: *model.Attacker}
	if len(bodies) == 0 {
		return nil, fault.At(fault.InvalidRequest, "/rules", "%s has no bodies to rank; add some under bodies", set)
	}
	if most := l.Options.Limits.Fights; ranking.Fights > most/len(bodies) {
		return nil, fault.At(fault.InvalidRequest, "/fights", "is %d for each of %d bodies, but one call plays at most %d; use %d or fewer",
			ranking.Fights, len(bodies), most, most/len(bodies))
	}

	runner := experiment.NewRunner(l.Options, ranking.Run.Run, len(bodies))
	unsafe := set.Mercy().BodiesWithoutSafeMobility()
	for _, name := range names.Sorted(bodies) {
		outcome, err := experiment.Play(ctx, runner, request.against(name).under(set))
		if err != nil {
			return nil, err
		}
		risk := riskOf(outcome, ranking.Fights)
		risk.Body, risk.Kind = name, bodies[name].Kind
		_, risk.NoSafeMobility = slices.BinarySearch(unsafe, name)
		ranking.Bodies = append(ranking.Bodies, risk)
	}
	slices.SortStableFunc(ranking.Bodies, func(a, b BodyRisk) int {
		return cmp.Or(cmp.Compare(b.Killed.Mean, a.Killed.Mean), cmp.Compare(b.Maimed.Mean, a.Maimed.Mean))
	})
	return ranking, nil
}

func riskOf(o Outcome, fights int) BodyRisk {
	risk := BodyRisk{Killed: experiment.Share(0, fights), Maimed: o.Maimed, Downed: o.Downed, Dead: o.Dead, Unfinished: o.Unfinished, Strikes: o.Strikes}
	for _, cause := range o.Causes {
		if cause.Cause == mercy.CauseVitalPart {
			risk.Killed = cause.Share
		}
	}
	return risk
}
