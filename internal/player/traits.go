package player

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/pacifist"
)

// Traits say how well someone plays. What is left out is that of the player whom they are Like.
type Traits struct {
	// Like is one of [Named], and by default "typical".
	Like     string   `json:"like,omitzero"`
	Reaction Reaction `json:"reaction,omitzero"`
	// SlipsPerMinute is for a clock of seconds, and SlipChance for one of turns.
	SlipsPerMinute *fixed.Milli `json:"slips_per_minute,omitzero"`
	SlipChance     *fixed.Micro `json:"slip_chance,omitzero"`
	// Slip is the source of damage, or else the action, that a slip is.
	Slip string `json:"slip,omitzero"`
	// Each attack lands with HitChance, and so many Hits fell the player.
	HitChance *fixed.Micro `json:"hit_chance,omitzero"`
	Hits      *int         `json:"hits,omitzero"`
}

// Reaction gives two quantiles of a log-normal distribution, in seconds. P95 is twice the median when nil.
type Reaction struct {
	Median *fixed.Milli `json:"median,omitzero"`
	P95    *fixed.Milli `json:"p95,omitzero"`
}

// habits are the figures of a named player.
type habits struct {
	median, slipsPerMinute fixed.Milli
	slipChance, hitChance  fixed.Micro
}

const typical = "typical"

// These are assumptions. Only the first rests on a measurement: Woods and others (2015) found 0.23 s for the simplest reaction.
var named = map[string]habits{
	"quick":  {median: 250},
	typical:  {median: 400},
	"slow":   {median: 800},
	"clumsy": {median: 400, slipsPerMinute: 6 * fixed.Unit, slipChance: fixed.One / 10, hitChance: fixed.One / 5},
}

// Named lists the players whom one can be like.
func Named() []string { return names.Sorted(named) }

const (
	maxReaction       = 600 * fixed.Unit
	maxSlipsPerMinute = 600 * fixed.Unit
	maxHits           = 1_000_000
	defaultHits       = 3
)

func (t *Traits) check(r *validate.Report) {
	if _, known := names.Find(named, cmp.Or(t.Like, typical)); !known {
		r.Unknown("/like", "player", t.Like, Named)
	}
	filled, mistakes := t.filled(), r.Count()
	median, p95 := *filled.Reaction.Median, *filled.Reaction.P95
	validate.Range(r, "/reaction/median", median, 0, maxReaction)
	if t.Reaction.P95 != nil {
		validate.Range(r, "/reaction/p95", p95, 0, maxReaction)
	}
	switch {
	case r.Count() > mistakes:
	case p95 < median:
		r.Addf("/reaction/p95", "is %v, under the median of %v; give the time that 19 reactions in 20 stay within, or leave it out for twice the median", p95, median)
	case median == 0 && p95 > 0:
		r.Addf("/reaction/median", "is 0, which leaves no room for slower reactions; give at least 0.001, or leave p95 out for a player who takes no time")
	}
	validate.Range(r, "/slips_per_minute", *filled.SlipsPerMinute, 0, maxSlipsPerMinute)
	r.Fraction("/slip_chance", *filled.SlipChance)
	r.OptionalName("/slip", t.Slip)
	r.Fraction("/hit_chance", *filled.HitChance)
	validate.Range(r, "/hits", *filled.Hits, 1, maxHits)
}

// filled leaves nothing out.
func (t Traits) filled() Traits {
	like, _ := names.Find(named, cmp.Or(t.Like, typical))
	t.Like = names.Fold(t.Like)
	t.Reaction.Median = cmp.Or(t.Reaction.Median, &like.median)
	t.Reaction.P95 = cmp.Or(t.Reaction.P95, new(min(2**t.Reaction.Median, maxReaction)))
	t.SlipsPerMinute, t.SlipChance = cmp.Or(t.SlipsPerMinute, &like.slipsPerMinute), cmp.Or(t.SlipChance, &like.slipChance)
	t.Slip, t.HitChance, t.Hits = cmp.Or(t.Slip, pacifist.DefaultSource), cmp.Or(t.HitChance, &like.hitChance), cmp.Or(t.Hits, new(defaultHits))
	return t
}

// checkClock refuses slips that could never happen. Traits may give both kinds, to suit any fight.
func (t *Traits) checkClock(r *validate.Report, inTurns bool) {
	switch {
	case inTurns && t.SlipChance == nil && t.SlipsPerMinute != nil && *t.SlipsPerMinute > 0:
		r.Addf("/slips_per_minute", "means nothing under clock: turns; give slip_chance, the chance of a slip in each turn")
	case !inTurns && t.SlipsPerMinute == nil && t.SlipChance != nil && *t.SlipChance > 0:
		r.Addf("/slip_chance", "needs clock: turns, and these rules count seconds; give slips_per_minute")
	}
}
