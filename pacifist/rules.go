package pacifist

import (
	"cmp"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Rules is the pacifist section of a rule set, with every parameter filled in.
// Times are in the unit of its Clock.
//
// With Foes it is a group, which of the rest uses only Boss.Name, Retry.Attempts, Captions, Labels, Clock and Endings.
type Rules struct {
	Boss      Boss              `json:"boss"`
	Requires  Requires          `json:"requires"`
	Start     Opening           `json:"start"`
	Condition Condition         `json:"condition" read:"replace"`
	Actions   map[string]Effect `json:"actions"`
	Damage    map[string]Effect `json:"damage"`
	InFlight  InFlight          `json:"in_flight"`
	// RestartAfter is the wait between a reset and the next run of tracking.
	RestartAfter fixed.Milli `json:"restart_after"`
	// AfterComplete takes the place of a reset once the condition is met.
	AfterComplete Effect      `json:"after_complete"`
	Choice        Choice      `json:"choice"`
	Resolve       Resolve     `json:"resolve"`
	Retry         Retry       `json:"retry"`
	Pattern       Pattern     `json:"pattern"`
	Milestones    []Milestone `json:"milestones"`
	Captions      Captions    `json:"captions" read:"text"`
	Outcomes      Outcomes    `json:"outcomes"`

	// A field that is added is left out of the JSON while it is unused, so that no released hash moves.

	// LockWhen shuts the route as soon as it holds.
	LockWhen *Check `json:"lock_when,omitzero" read:"replace"`
	// Endings are tried in order. With any, Condition may be empty.
	Endings []Ending `json:"endings,omitempty"`
	// Nonlethal lists the sources of damage that leave 1 health.
	Nonlethal []string `json:"nonlethal,omitempty"`
	// Labels gives the words for a name in hints.
	Labels map[string]string `json:"labels,omitempty" read:"text"`
	Foes   []Foe             `json:"foes,omitempty"`

	// Clock is [ClockSeconds] when empty, or for a foe that of its group.
	Clock Clock `json:"clock,omitzero"`
	// DefaultDamage, if set, is the effect of each source of [BuiltinDamage] that Damage does not list.
	DefaultDamage Effect              `json:"default_damage,omitzero"`
	Variables     map[string]Variable `json:"variables,omitempty"`
	// Triggers are tried in order.
	Triggers []Trigger `json:"triggers,omitempty"`
}

func (rules *Rules) hasRoute() bool { return len(rules.Endings) == 0 || !rules.Condition.isEmpty() }

// Boss is who can be spared.
type Boss struct {
	Name   string      `json:"name"`
	Health fixed.Milli `json:"health"`
}

// Requires is what must hold for tracking to start.
type Requires struct {
	Flags []string `json:"flags"`
	// Phase is 0 for any.
	Phase int    `json:"phase" solve:"above0"`
	When  *Check `json:"when,omitzero" read:"replace"`
}

// Opening is how tracking starts: Delay after Action, or with none, after Requires holds.
type Opening struct {
	Action string      `json:"action"`
	Delay  fixed.Milli `json:"delay"`
}

// Choice is the offer to spare.
type Choice struct {
	Mode  Mode        `json:"mode"`
	Delay fixed.Milli `json:"delay"`
	// Window is 0 for no deadline.
	Window   fixed.Milli `json:"window" solve:"above0"`
	OnExpiry Effect      `json:"on_expiry"`
	// Buffer is how early a spare may come and still count.
	Buffer    fixed.Milli `json:"buffer"`
	Agreement Agreement   `json:"agreement"`
	Tie       Tie         `json:"tie"`
}

// Resolve is how long the ending takes to play out.
type Resolve struct {
	CommitSeconds fixed.Milli `json:"commit_seconds"`
	SettleSeconds fixed.Milli `json:"settle_seconds"`
}

// Retry is how an encounter can be tried again.
type Retry struct {
	// Attempts counts the first, and is 0 for no limit.
	Attempts int  `json:"attempts" solve:"above0"`
	KeepLock bool `json:"keep_lock"`
	// ClearFlags are cleared by each retry.
	ClearFlags []string `json:"clear_flags,omitempty"`
}

func (r *Retry) limit() int { return cmp.Or(r.Attempts, maxAttempts) }

// Milestone is a signal on the way to meeting the condition.
type Milestone struct {
	Progress fixed.Micro `json:"progress" read:"required"`
	Name     string      `json:"name" read:"required"`
	Caption  string      `json:"caption" read:"text"`
}

// Outcomes is what each result gives. Both are required, except in a group.
type Outcomes struct {
	Spared   *Outcome `json:"spared,omitzero"`
	Defeated *Outcome `json:"defeated,omitzero"`
}

// Outcome is what one result gives.
type Outcome struct {
	Rewards    []string `json:"rewards"`
	StoryFlags []string `json:"story_flags"`
	// Consequence is a sentence for the player, shown before the choice.
	Consequence string `json:"consequence" read:"text"`
}

func (rules *Rules) validate(r *validate.Report) {
	r.Name("/boss/name", rules.Boss.Name)
	validate.Range(r, "/boss/health", rules.Boss.Health, 1, validate.MaxAmount)
	r.Names("/requires/flags", rules.Requires.Flags, maxNames)
	validate.Range(r, "/requires/phase", rules.Requires.Phase, 0, maxCount)
	r.Time("/start/delay", rules.Start.Delay)
	validate.OptionalOneOf(r, "/default_damage", rules.DefaultDamage)
	validate.OneOf(r, "/in_flight", rules.InFlight)
	r.Time("/restart_after", rules.RestartAfter)
	validate.OneOf(r, "/after_complete", rules.AfterComplete)
	r.In("/choice", func() { rules.Choice.validate(r) })
	r.Time("/resolve/commit_seconds", rules.Resolve.CommitSeconds)
	r.Time("/resolve/settle_seconds", rules.Resolve.SettleSeconds)
	validate.Range(r, "/retry/attempts", rules.Retry.Attempts, 0, maxCount)
	r.Names("/retry/clear_flags", rules.Retry.ClearFlags, maxNames)
	r.In("/pattern", func() { rules.Pattern.validate(r) })
	r.Length("/milestones", len(rules.Milestones), maxMilestones)
	for i, m := range rules.Milestones {
		r.Item("/milestones", i, func() {
			r.Fraction("/progress", m.Progress)
			r.Name("/name", m.Name)
			r.Text("/caption", m.Caption)
		})
	}
	r.In("/captions", func() { rules.Captions.validate(r) })
	r.In("/outcomes/spared", func() { rules.Outcomes.Spared.validate(r) })
	r.In("/outcomes/defeated", func() { rules.Outcomes.Defeated.validate(r) })
}

func (c *Choice) validate(r *validate.Report) {
	validate.OneOf(r, "/mode", c.Mode)
	r.Time("/delay", c.Delay)
	r.Time("/window", c.Window)
	if c.OnExpiry != Close && c.OnExpiry != Reset {
		r.Unknown("/on_expiry", "value", string(c.OnExpiry), func() []string { return []string{string(Close), string(Reset)} })
	}
	r.Time("/buffer", c.Buffer)
	validate.OneOf(r, "/agreement", c.Agreement)
	validate.OneOf(r, "/tie", c.Tie)
}

func (o *Outcome) validate(r *validate.Report) {
	if o == nil {
		r.Addf("", "is required; give its rewards, story_flags and consequence, or {} for none")
		return
	}
	r.Names("/rewards", o.Rewards, maxNames)
	r.Names("/story_flags", o.StoryFlags, maxNames)
	r.Text("/consequence", o.Consequence)
}
