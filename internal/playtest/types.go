package playtest

import (
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Request asks how often a player reaches a goal. It needs Rules or Document.
type Request struct {
	lab.Subject
	Experiment
	experiment.Extras
}

// CompareRequest asks how the same player does under two rule sets.
type CompareRequest struct {
	experiment.Pair
	Experiment
}

// Experiment is who plays, and how often.
type Experiment struct {
	player.Setup
	experiment.Plan
}

// Simulation answers a [Request].
type Simulation struct {
	Rules string `json:"rules"`
	Run
	// Outcome is that of the request as sent, whatever the sweep, or else at the value that was solved for.
	Outcome
	Solved *experiment.Solved                  `json:"solved,omitzero"`
	Sweep  *experiment.Series[SimulationPoint] `json:"sweep,omitzero"`
	// Events are those of the request's fight. Advance plays them with the run's Start and Assists.
	Events []pacifist.Event `json:"events,omitzero"`
	// Played comes with Events. It is the rules with their overrides, and any value that was solved for.
	Played *rules.Set `json:"-"`
}

// Outcomes are those of the sweep, or else the one.
func (s *Simulation) Outcomes() (outcomes []Outcome) {
	if s.Sweep == nil {
		return []Outcome{s.Outcome}
	}
	for _, point := range s.Sweep.Points {
		outcomes = append(outcomes, point.Outcome)
	}
	return outcomes
}

// Comparison answers a [CompareRequest]. Its Run is that of the subject.
type Comparison struct {
	Rules   string `json:"rules"`
	Against string `json:"against"`
	Run
	experiment.Comparison[Outcome, Figures]
	AgainstAllowedAttempts int `json:"-"`
}

// Outcomes are those of the subject and the baseline, at each point.
func (c *Comparison) Outcomes() (results, against []Outcome) {
	for _, point := range c.Points() {
		results, against = append(results, point.Result), append(against, point.AgainstResult)
	}
	return results, against
}

// Run is what it takes to get the same figures again, with every default filled in.
type Run struct {
	experiment.Run
	// Clock is the unit of Figures.Seconds.
	Clock       pacifist.Clock   `json:"clock"`
	Player      player.Traits    `json:"player"`
	Goal        string           `json:"goal"`
	MaxAttempts int              `json:"max_attempts"`
	Start       pacifist.Start   `json:"start"`
	Assists     pacifist.Assists `json:"assists,omitzero"`
	// MaxAttempts is the lesser of the attempts that were asked for and those that the rules allow.
	AskedAttempts   int `json:"-"`
	AllowedAttempts int `json:"-"`
}

// SimulationPoint is the outcome at one value of a sweep.
type SimulationPoint struct {
	Value decode.Raw `json:"value"`
	Outcome
}

// Outcome is how the fights of one run went.
type Outcome struct {
	// NoWay is set, and nothing else is, if no fight had a way to the goal.
	NoWay string `json:"no_way,omitzero"`
	Figures
	Steps []pacifist.StepCount `json:"steps,omitzero"`
	// Examples has the most common first.
	Examples []Example `json:"examples,omitzero"`
}

// Figures are two shares of all fights, and two means over those that reached the goal.
type Figures struct {
	Reached  *experiment.Estimate `json:"reached,omitzero"`
	FirstTry *experiment.Estimate `json:"first_try,omitzero"`
	Attempts *experiment.Estimate `json:"attempts,omitzero"`
	Seconds  *experiment.Estimate `json:"seconds,omitzero"`
}

// Example counts the fights that failed one way, and has the seed of the first.
type Example struct {
	player.Failure
	Fights int                 `json:"fights"`
	Share  experiment.Estimate `json:"share"`
	Seed   string              `json:"seed"`
}
