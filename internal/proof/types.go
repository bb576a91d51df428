package proof

import (
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
)

// Request asks what can come of a campaign, from the start or from a past. It needs Rules or Document.
type Request struct {
	lab.Subject
	campaign.Past
	// Events adds to each step of a path what would play it.
	Events bool `json:"events,omitzero"`
}

// Report answers a [Request].
type Report struct {
	Rules string `json:"rules"`
	// OK is whether every ending and every fight is found, and every way through is proved to reach an ending.
	// After a past with endings, a fight that never opens does not count.
	OK bool `json:"ok"`
	// Complete is false if a search gave up where that may have hidden a forfeit or a warning. What is listed is proved all the same.
	Complete bool `json:"complete"`
	// Message sums it up, and says what gave up if anything did.
	Message string `json:"message"`
	// Fights and Endings are in the document's order, and Forfeits in that of the fights.
	Fights   []FightCheck  `json:"fights"`
	Endings  []EndingCheck `json:"endings"`
	Forfeits []Forfeit     `json:"forfeits"`
	DeadEnds []DeadEnd     `json:"dead_ends"`
	Warnings []Warning     `json:"warnings"`
}

// Verdict is how the search for a fight or an ending went.
type Verdict string

// The verdicts.
const (
	Found Verdict = "found"
	// Never is a proof, and GaveUp is anything short of one.
	Never  Verdict = "never"
	GaveUp Verdict = "gave_up"
)

// FightCheck is a fight as the campaign has it, and whether it can open and end.
type FightCheck struct {
	Name string `json:"name"`
	// Rules is the name@version that was checked.
	Rules string   `json:"rules"`
	After []string `json:"after"`
	// When is its check in words, and is empty if it has none.
	When     string          `json:"when"`
	Repeat   campaign.Repeat `json:"repeat"`
	Optional bool            `json:"optional"`
	// Verdict is found for one that the past has closed.
	Verdict Verdict `json:"verdict"`
	// Cause is empty if it was found.
	Cause string `json:"cause"`
}

// EndingCheck is whether the game can end in one way.
type EndingCheck struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Path is empty unless it was found, and Cause if it was.
	Path  []Step `json:"path"`
	Cause string `json:"cause"`
}

// Choice is one way in which a fight ends.
type Choice struct {
	Fight  string          `json:"fight"`
	Result pacifist.Result `json:"result"`
	// Ending is the fight's own, and is empty unless a named one gave the result.
	Ending string `json:"ending"`
}

// Step is one encounter of a path.
type Step struct {
	Choice
	// Start and Events are given on request. Sent to advance with the fight's rules, they play the step.
	Start  *pacifist.Start  `json:"start,omitzero"`
	Events []pacifist.Event `json:"events,omitzero"`
}

// Forfeit is a choice that, in some story, puts out of reach an ending that was within it.
type Forfeit struct {
	Choice
	// Loses names those endings of the game.
	Loses []string `json:"loses"`
	// Warned is whether the choice has a consequence to show beforehand.
	Warned bool `json:"warned"`
}

// DeadEnd is a way through that reaches no ending.
type DeadEnd struct {
	// Fight can never be finished after Path. If it is empty, the game is over and no ending holds.
	Fight   string `json:"fight"`
	Path    []Step `json:"path"`
	Message string `json:"message"`
}

// Warning is a likely mistake.
type Warning struct {
	// Code is flag_never_given, never_open, ending_never or repeated_reward.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Fight is empty for a warning about one of the game's endings.
	Fight string `json:"fight"`
}
