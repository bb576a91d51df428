package simulate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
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

// RankRequest asks which of a set's bodies mercy is the most danger to, and which of its weapons are the most dangerous.
type RankRequest struct {
	lab.Subject
	// Show is [ShowBodies] when empty.
	Show Show `json:"show,omitzero"`
	// Attacker is unarmed, at [RankMelee], when nil.
	Attacker *mercy.Attacker `json:"attacker,omitzero"`
	// Target is whom each weapon strikes, and a human if it has no body. Each ranked body takes its body's place.
	Target *Target `json:"target,omitzero"`
	// Fights is for each row. It and MaxStrikes are 1,000 when nil, but the fights are fewer if the limits ask.
	Fights     *int   `json:"fights,omitzero"`
	MaxStrikes *int   `json:"max_strikes,omitzero"`
	Seed       string `json:"seed,omitzero"`
}

// Ranking answers a [RankRequest]. Each list has the most often killed first, and of equals the most often maimed.
type Ranking struct {
	Rules string `json:"rules"`
	Run
	Attacker mercy.Attacker `json:"attacker"`
	Bodies   []BodyRisk     `json:"bodies"`
	Weapons  []WeaponRisk   `json:"weapons,omitzero"`
}

// Risk is how the fights of one row ended.
type Risk struct {
	// Killed is the share that the blows killed. The rest of Dead died on falling,
	// which says nothing of the body's build or of the weapon.
	Killed     experiment.Estimate `json:"killed"`
	Maimed     experiment.Estimate `json:"maimed"`
	Downed     experiment.Estimate `json:"downed"`
	Dead       experiment.Estimate `json:"dead"`
	Unfinished experiment.Estimate `json:"unfinished"`
	Strikes    experiment.Estimate `json:"strikes"`
}

// BodyRisk is how the fights against one body ended.
type BodyRisk struct {
	Body string `json:"body"`
	Kind string `json:"kind"`
	Risk
	NoSafeMobility bool `json:"no_safe_mobility"`
	// Warnings are of what the request's target has, and this body cannot use.
	Warnings []mercy.Warning `json:"warnings,omitzero"`
}

// Check is as [Experiment.Check], for one row.
func (r *RankRequest) Check(limits lab.Limits) error {
	var report validate.Report
	validate.OptionalOneOf(&report, "/show", r.Show)
	return cmp.Or(report.Err(fault.InvalidRequest), r.experiment().Check(limits))
}

// experiment has one fight if the request leaves them out, as the default depends on the rules.
func (r *RankRequest) experiment() *Experiment {
	return &Experiment{
		Attacker: cmp.Or(r.Attacker, &mercy.Attacker{Melee: RankMelee}), Target: *cmp.Or(r.Target, new(Target)),
		Plan: experiment.Plan{Fights: cmp.Or(r.Fights, new(1)), Seed: r.Seed}, MaxStrikes: cmp.Or(r.MaxStrikes, new(defaultRankStrikes)),
	}
}

// Rank simulates the same attacker, on the same luck, against each body of a set and with each weapon.
func Rank(ctx context.Context, l *lab.Lab, request *RankRequest) (*Ranking, error) {
	set, err := l.Find(ctx, rules.Mercy, request.Subject)
	if err != nil {
		return nil, err
	}
	if err := request.Check(l.Options.Limits); err != nil {
		return nil, err
	}
	section := set.Document().Mercy
	if len(section.Bodies) == 0 {
		return nil, fault.At(fault.InvalidRequest, "/rules", "%s has no bodies to rank; add some under bodies", set)
	}
	bodies, weapons := request.Show.choose(set)
	if t := request.Target; t != nil && len(weapons) == 0 && (t.Body != "" || len(t.Parts) > 0) {
		return nil, fault.At(fault.InvalidRequest, "/target/body", "is whom the weapons strike, but none is ranked; set show to all, or simulate that one body")
	}
	plain := withoutExtraDamage(section, weapons)

	model, runs, most := request.experiment(), len(bodies)+len(weapons)+len(plain), l.Options.Limits.Fights
	if request.Fights == nil {
		model.Fights = new(max(1, min(defaultRankFights, most/runs)))
	}
	if *model.Fights > most/runs {
		return nil, fault.At(fault.InvalidRequest, "/fights", "is %d for each of %d runs, but one call plays at most %d; use %d or fewer, or leave it out",
			*model.Fights, runs, most, most/runs)
	}
	ranking := &Ranking{Rules: set.String(), Run: Run{model.Run(), model.maxStrikes()}, Attacker: *model.Attacker}
	r := ranker{set, experiment.NewRunner(l.Options, ranking.Run.Run, runs), ranking.Fights}

	// The weapons come first, so that a mistake in their material is found at once.
	if ranking.Weapons, err = r.rankWeapons(ctx, *model, weapons, plain); err != nil {
		return nil, err
	}
	ranking.Bodies, err = r.rankBodies(ctx, *model, bodies)
	return ranking, err
}

// ranker plays the rows of one ranking.
type ranker struct {
	set    *rules.Set
	runner *experiment.Runner
	fights int
}

func (r ranker) rankBodies(ctx context.Context, e Experiment, bodies []string) ([]BodyRisk, error) {
	rows, unsafe := []BodyRisk{}, r.set.Mercy().BodiesWithoutSafeMobility()
	for _, name := range bodies {
		e.Target.Body, e.Target.Kind, e.Target.Parts = name, "", nil
		risk, err := r.play(ctx, &e, r.set)
		if err != nil {
			return nil, inBody(name, err)
		}
		row := BodyRisk{Body: name, Kind: r.set.Document().Mercy.Bodies[name].Kind, Risk: risk, Warnings: e.ignoredBy(r.set)}
		_, row.NoSafeMobility = slices.BinarySearch(unsafe, name)
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b BodyRisk) int { return worstFirst(&a.Risk, &b.Risk) })
	return rows, nil
}

// inBody says which body lacks a part that the target names.
func inBody(name string, err error) error {
	return fault.Reworded(err, func(mistake *fault.Field) {
		if strings.HasSuffix(mistake.Pointer, "/part") && strings.HasPrefix(mistake.Pointer, "/target/") {
			mistake.Message = "in the body " + names.Quote(name) + ", " + mistake.Message
		}
	})
}

func (r ranker) play(ctx context.Context, e *Experiment, set *rules.Set) (Risk, error) {
	o, err := experiment.Play(ctx, r.runner, e.under(set))
	killed := 0
	for _, cause := range o.Causes {
		if cause.Status == mercy.Dead && cause.Cause != mercy.CauseDeathOnDowned {
			killed += cause.Fights
		}
	}
	return Risk{experiment.Share(killed, r.fights), o.Maimed, o.Downed, o.Dead, o.Unfinished, o.Strikes}, err
}

func worstFirst(a, b *Risk) int {
	return cmp.Or(cmp.Compare(b.Killed.Mean, a.Killed.Mean), cmp.Compare(b.Maimed.Mean, a.Maimed.Mean))
}
