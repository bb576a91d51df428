package check

import (
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
)

// AuditRequest asks whether a build can take a route. It needs Rules or Document.
type AuditRequest struct {
	lab.Subject
	Loadout []Item `json:"loadout,omitzero"`
	// Flags are those that the player has on entry.
	Flags []string `json:"flags,omitzero"`
}

// Item is something that deals damage or takes an action for the player.
// Exactly one of Source and Action is set.
type Item struct {
	// Name is the source or action when empty.
	Name       string `json:"name,omitzero"`
	Source     string `json:"source,omitzero"`
	Action     string `json:"action,omitzero"`
	CanDisable bool   `json:"can_disable,omitzero"`
}

// AuditReport answers an [AuditRequest].
type AuditReport struct {
	Rules string `json:"rules"`
	// Viable is false if a finding blocks the route, a flag is missing or the route is locked on entry.
	Viable bool `json:"viable"`
	// Findings has an entry for each item, in the loadout's order.
	Findings     []Finding `json:"findings"`
	MissingFlags []string  `json:"missing_flags"`
	// LockedOnEntry is whether lock_when or a trigger shuts the route at the start, with these flags, whatever the phase, the story and luck.
	LockedOnEntry bool `json:"locked_on_entry"`
	// ViolenceLocks is whether any damage or action shuts the route, and
	// LockSurvivesRetry whether it then stays shut for good.
	ViolenceLocks     bool `json:"violence_locks"`
	LockSurvivesRetry bool `json:"lock_survives_retry"`
	// LockedBy lists what shuts the route at any time, with lock_when if there is one, and LockedOnceMetBy what
	// shuts it only after the condition is met.
	LockedBy        []string `json:"locked_by"`
	LockedOnceMetBy []string `json:"locked_once_met_by"`
	Rewards         Rewards  `json:"rewards"`
}

// Finding is what one item does to the route.
type Finding struct {
	Name       string          `json:"name"`
	Source     string          `json:"source"`
	Action     string          `json:"action"`
	CanDisable bool            `json:"can_disable"`
	Effect     pacifist.Effect `json:"effect"`
	// Foes are those of a group on which it has that effect, its worst.
	Foes []string `json:"foes"`
	// Blocks is whether the item cannot be turned off, and breaks the route or always ends the fight without sparing.
	Blocks  bool   `json:"blocks"`
	Message string `json:"message"`
	// Remedies is empty unless Blocks. The codes are class_neutral,
	// lend_replacement and warn_before_entry.
	Remedies []Remedy `json:"remedies"`
}

// Remedy is what a designer can do about an item that blocks the route.
type Remedy struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Rewards is how the two results' rewards differ.
type Rewards struct {
	Differ       bool     `json:"differ"`
	OnlySpared   []string `json:"only_spared"`
	OnlyDefeated []string `json:"only_defeated"`
	Both         []string `json:"both"`
	// Endings give their own rewards in place of these.
	Endings []EndingRewards `json:"endings"`
}

// EndingRewards is what one ending gives.
type EndingRewards struct {
	EndingName
	Rewards []string `json:"rewards"`
}
