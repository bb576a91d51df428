package check

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
)

// Request asks whether a pacifist rule set is sound. It needs Rules or Document.
type Request struct {
	lab.Subject
	// Assists are in force throughout, and are to be sent with the witness.
	Assists pacifist.Assists `json:"assists,omitzero"`
	// Story is the only past to search in. With none, any will do.
	Story []story.Count `json:"story,omitzero"`
}

// Report answers a [Request].
type Report struct {
	Rules string `json:"rules"`
	// Clock is the unit of its times.
	Clock pacifist.Clock `json:"clock"`
	// OK is whether each route can be finished, a group needs no kill, and every ending and scenario is OK.
	// Warnings do not count.
	OK     bool   `json:"ok"`
	Search Search `json:"search"`
	// Start and Witness, sent to advance as start and events, reach "spared" if that can be done, and else
	// another result. Witness is empty if a route has none, and Scenarios is then empty too.
	Start     pacifist.Start   `json:"start"`
	Witness   []pacifist.Event `json:"witness"`
	Scenarios []Scenario       `json:"scenarios"`
	// Endings are in the order of the rules, foe by foe.
	Endings  []EndingCheck `json:"endings"`
	Warnings []Warning     `json:"warnings"`
}

// Warning is something that players may find unfair, or that a check could not settle.
type Warning struct {
	// Code is empty_wait, defence_breaks_route, passive_breaks_route, silent_lock,
	// short_window, unexplained_rewards, needs_group, not_all_spared, passive_damage_only,
	// nonlethal_ending, misspelt_flag, meter_stays_met, start_not_repeated, too_fast or misread_trigger.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Foe is empty but for one foe of a group.
	Foe string `json:"foe"`
}

// Search is how the search for a witness went.
type Search struct {
	Verdict Verdict `json:"verdict"`
	// States is how many distinct states of the encounter it reached.
	States  int    `json:"states"`
	Message string `json:"message"`
}

// Verdict is how a search ended.
type Verdict string

// The verdicts.
const (
	Found Verdict = "found"
	// Exhausted means that every move was tried from every state reached.
	Exhausted Verdict = "exhausted"
	// GaveUp means that the search met its bound, so a witness may still exist.
	GaveUp Verdict = "gave_up"
)

// Scenario is one kind of race, played in every order at every critical moment.
type Scenario struct {
	Name string `json:"name"`
	// Orderings is how many races were played.
	Orderings int       `json:"orderings"`
	Results   []Placing `json:"results"`
	OK        bool      `json:"ok"`
	// Problem describes the first race that went wrong, and is empty if OK.
	Problem string `json:"problem"`
}

// Placing is who won the orderings of a scenario at one time.
type Placing struct {
	// Moment is "completion", "offer" or, where the offer has one, "deadline". For a witness that takes no offer it is "ending".
	Moment string `json:"moment"`
	// Offset is -0.001, 0 or 0.001 seconds from the moment.
	Offset fixed.Milli `json:"offset"`
	At     fixed.Milli `json:"at"`
	// Lethal is whether the scenario's damage was the boss's whole health, or 0.001 less than it had left.
	Lethal bool `json:"lethal"`
	Counts
}

// Counts are of orderings, by their result.
type Counts struct {
	Spared    int `json:"spared"`
	Defeated  int `json:"defeated"`
	Escaped   int `json:"escaped"`
	Mixed     int `json:"mixed"`
	Lost      int `json:"lost"`
	Undecided int `json:"undecided"`
}

// EndingName says which ending is meant, and what it is.
type EndingName struct {
	Name string `json:"name"`
	// Foe is empty but for one foe of a group.
	Foe    string          `json:"foe"`
	By     string          `json:"by"`
	Result pacifist.Result `json:"result"`
}

// EndingCheck is whether one ending can apply, and how it fares against a lethal blow.
type EndingCheck struct {
	EndingName
	// OK is whether it was found and every race was sound, or it needs a group.
	OK      bool          `json:"ok"`
	Verdict EndingVerdict `json:"verdict"`
	Message string        `json:"message"`
	// Start and Witness, sent to advance as start and events, reach the ending, and then kill
	// any foes that are left. Witness and Races are empty unless it was found.
	Start   pacifist.Start   `json:"start"`
	Witness []pacifist.Event `json:"witness"`
	Races   []Race           `json:"races"`
}

// EndingVerdict is how the search for an ending ended.
type EndingVerdict string

// The verdicts on an ending.
const (
	EndingFound EndingVerdict = "found"
	EndingNever EndingVerdict = "never"
	// EndingGaveUp means that the search met its bound, so the ending may still apply.
	EndingGaveUp EndingVerdict = "gave_up"
	// EndingNeedsGroup is for a boss's ending that can apply only beside another foe.
	EndingNeedsGroup EndingVerdict = "needs_group"
)

// Race is a lethal blow near an ending, played before and after it in the list of events.
type Race struct {
	// Offset is -0.001, 0 or 0.001 seconds from the ending.
	Offset fixed.Milli `json:"offset"`
	At     fixed.Milli `json:"at"`
	// Applied counts the orderings in which the ending did, and Counts go by its foe's result.
	Applied int `json:"applied"`
	Counts
}
