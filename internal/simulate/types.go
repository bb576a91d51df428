package simulate

import (
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// Request asks how a fight tends to end.
type Request struct {
	lab.Subject
	Experiment
	// Fight is the seed of an [Example], whose blows the reply is to list.
	Fight string `json:"fight,omitzero"`
}

// CompareRequest asks how the same fights end under two rule sets.
type CompareRequest struct {
	lab.Subject
	// Against is the baseline. Left out, it is the subject without its overrides.
	Against          string     `json:"against,omitzero"`
	AgainstDocument  string     `json:"against_document,omitzero"`
	AgainstOverrides decode.Raw `json:"against_overrides,omitzero"`
	Experiment
}

// Experiment is a fight and how often to play it.
type Experiment struct {
	// Attacker strikes alone. Attackers, in its place, take turns.
	Attacker  *mercy.Attacker  `json:"attacker,omitzero"`
	Attackers []mercy.Attacker `json:"attackers,omitzero"`
	// Defender is the target as an attacker, and makes the fight a brawl.
	Defender *mercy.Attacker `json:"defender,omitzero"`
	Target   Target          `json:"target" read:"required"`
	Aim      mercy.Aim       `json:"aim,omitzero"`
	// HoursBetween pass before each strike but the first.
	HoursBetween  fixed.Milli `json:"hours_between,omitzero"`
	DeathOnDowned fixed.Micro `json:"death_on_downed,omitzero"`
	// Fights is 10,000 when nil, and MaxStrikes 200.
	Fights     *int   `json:"fights,omitzero" validate:"omitnil,range=1 Fights"`
	MaxStrikes *int   `json:"max_strikes,omitzero" validate:"omitnil,range=1 MaxStrikes"`
	Seed       string `json:"seed,omitzero"`
	Sweep      Sweep  `json:"sweep,omitzero" validate:"-"` // It applies its own tags, unless it is empty.
}

// Target is a snapshot that tells a dodge chance of 0 from none, which a brawl takes from the rules' curve.
type Target struct {
	mercy.Target
	DodgeChance *fixed.Micro `json:"dodge_chance,omitzero"`
}

// Sweep repeats an experiment, on the same luck, for each value of one parameter.
type Sweep struct {
	// Parameter is "melee", a field of the fight such as "death_on_downed" or
	// "target.armor.blunt", or one of the rules such as "suppression.down_at".
	Parameter string `json:"parameter,omitzero"`
	// Values are numbers, booleans or names.
	Values []decode.Raw `json:"values,omitzero"`
	// From, To and Step give a range in place of Values. Step is 1 when zero.
	From fixed.Micro `json:"from,omitzero" validate:"range=0 10000000000"`
	To   fixed.Micro `json:"to,omitzero" validate:"range=0 10000000000"`
	Step fixed.Micro `json:"step,omitzero" validate:"range=0 10000000000"`
}

// Simulation answers a [Request].
type Simulation struct {
	Rules string `json:"rules"`
	Run
	// Outcome is that of the request as sent, whatever the sweep.
	Outcome
	Sweep *Series[SimulationPoint] `json:"sweep,omitzero"`
	Blows []mercy.FightBlow        `json:"blows,omitzero"`
	// Warnings are of what the target was sent with and its kind cannot have.
	Warnings []mercy.Warning `json:"warnings,omitzero"`
}

// Comparison answers a [CompareRequest].
type Comparison struct {
	Rules   string `json:"rules"`
	Against string `json:"against"`
	Run
	// Changes are the parameters that differ, from Against to Rules.
	Changes []rules.Change `json:"changes"`
	Contrast
	Sweep *Series[ComparisonPoint] `json:"sweep,omitzero"`
	// Warnings are of what the target was sent with and its kind cannot have.
	Warnings []mercy.Warning `json:"warnings,omitzero"`
}

// Run is what it takes to get the same figures again.
type Run struct {
	Seed       string `json:"seed"`
	Fights     int    `json:"fights"`
	MaxStrikes int    `json:"max_strikes"`
}

// Series is the points of a sweep, in the order of its values.
type Series[Point any] struct {
	Parameter string  `json:"parameter"`
	Points    []Point `json:"points"`
}

// SimulationPoint is the outcome at one value of a sweep.
type SimulationPoint struct {
	Value decode.Raw `json:"value"`
	Outcome
}

// ComparisonPoint is the contrast at one value of a sweep.
type ComparisonPoint struct {
	Value decode.Raw `json:"value"`
	Contrast
}

// Contrast is two outcomes of the same luck.
type Contrast struct {
	Result        Outcome `json:"result"`
	AgainstResult Outcome `json:"against_result"`
	// Difference is Result less AgainstResult, fight by fight.
	Difference Figures `json:"difference"`
}

// Outcome is how many fights ended, and how.
type Outcome struct {
	Figures
	Causes []Cause `json:"causes"`
	// Histogram has a bar for each number of strikes that a fight took, rising.
	Histogram []Bar     `json:"histogram"`
	Examples  []Example `json:"examples"`
}

// Figures are shares of all fights, or means over them. Downed means alive; it,
// Dead, Unfinished and Lost add up to 1.
type Figures struct {
	Downed     Estimate `json:"downed"`
	Dead       Estimate `json:"dead"`
	Maimed     Estimate `json:"maimed"`
	Unfinished Estimate `json:"unfinished"`
	Strikes    Estimate `json:"strikes"`

	// These are nil without a defender.
	Lost            *Estimate `json:"lost,omitzero"`
	AttackersDowned *Estimate `json:"attackers_downed,omitzero"`
	AttackersDead   *Estimate `json:"attackers_dead,omitzero"`
	Seconds         *Estimate `json:"seconds,omitzero"`
}

// Estimate is a mean and its 95% confidence interval.
type Estimate struct {
	Mean fixed.Micro `json:"mean"`
	Low  fixed.Micro `json:"low"`
	High fixed.Micro `json:"high"`
}

// Cause counts the fights that ended one way. An unfinished or lost fight is "standing", with no cause.
type Cause struct {
	Status mercy.Status `json:"status"`
	Cause  mercy.Cause  `json:"cause"`
	Lost   bool         `json:"lost,omitzero"`
	Fights int          `json:"fights"`
	Share  Estimate     `json:"share"`
}

// Bar counts the fights of one length.
type Bar struct {
	Strikes int `json:"strikes"`
	Fights  int `json:"fights"`
}

// Example is the first fight with one ending. Its Seed is one for [mercy.Fight.Replay].
type Example struct {
	Status  mercy.Status `json:"status"`
	Cause   mercy.Cause  `json:"cause"`
	Lost    bool         `json:"lost,omitzero"`
	Maimed  bool         `json:"maimed"`
	Strikes int          `json:"strikes"`
	Seed    string       `json:"seed"`
}
