// Package stored has what package storage shares with code that must not link a
// database driver: the types of its queries, its limits on keys and times, and
// the one reader of stored JSON.
package stored

import "time"

// Version is one published version of a rule set. Only Current and Released ever change.
type Version struct {
	Name    string
	Version string
	// System is "mercy", "pacifist" or "campaign", and is the same for all of a name's versions.
	System      string
	Hash        string
	Document    []byte
	PublishedAt time.Time
	// Current is true for the version that the name alone stands for.
	Current bool
	// Released is true for a version that is, or once was, current.
	Released bool
}

// Filter chooses records. A zero field chooses all.
type Filter struct {
	// Rules is name@version, or a name for all its versions.
	Rules string
	// Kind is one kind, or several with commas between.
	Kind   string
	Result string
	// Since is inclusive, and Until exclusive.
	Since time.Time
	Until time.Time

	Playthrough string
	Owner       string
	// ID is a strike's or a round's own, within Playthrough.
	ID string
}

// Tally counts the records that share a rule version, a kind and a result.
type Tally struct {
	Rules  string
	Kind   string
	Result string
	Count  int64
}

// Step is a status that a fight enters for one cause. All its text comes from the rules.
type Step struct {
	// Foe is empty but for one foe of a group.
	Foe           string
	Status, Cause string
}

// StepCount is how often a step was taken under one rule version.
type StepCount struct {
	Name, Version string
	Step
	Count int64
}
