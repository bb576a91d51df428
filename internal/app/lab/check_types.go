package lab

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// CheckRequest asks whether a pacifist rule set is sound. It needs Rules or Document.
type CheckRequest struct {
	Subject
}

// CheckReport answers a [CheckRequest].
type CheckReport struct {
	Rules string `json:"rules"`
	// OK is whether there is a witness and every scenario is OK. Warnings do not count.
	OK     bool   `json:"ok"`
	Search Search `json:"search"`
	// Start and Witness, sent to advance as start and events, reach "spared".
	// Witness is empty only if none was found, and Scenarios is then empty too.
	Start     pacifist.Start   `json:"start"`
	Witness   []pacifist.Event `json:"witness"`
	Scenarios []Scenario       `json:"scenarios"`
	// The warnings' codes are empty_wait, defence_breaks_route,
	// passive_breaks_route, silent_lock, short_window and unexplained_rewards.
	Warnings []Note `json:"warnings"`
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
	// Moment is "completion", "offer" or, where the offer has one, "deadline".
	Moment string `json:"moment"`
	// Offset is -0.001, 0 or 0.001 seconds from the moment.
	Offset fixed.Milli `json:"offset"`
	At     fixed.Milli `json:"at"`
	// Lethal is whether the scenario's damage was the boss's whole health, or 0.001 less.
	Lethal bool `json:"lethal"`
	// These count orderings by their result.
	Spared    int `json:"spared"`
	Defeated  int `json:"defeated"`
	Undecided int `json:"undecided"`
}
