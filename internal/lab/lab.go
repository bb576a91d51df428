// Package lab tells a designer whether a rule set is any good, before a player
// meets it: it simulates and compares fights, audits a loadout, checks a route
// and replays records.
//
// Every tool runs the real cores and stores nothing. Finding the rules that a
// request names is the caller's job.
package lab

import "github.com/rulesd/rulesd/internal/decode"

// Subject is the rule set under study.
type Subject struct {
	// Rules is name or name@version.
	Rules string `json:"rules,omitzero"`
	// Document is the text of an unpublished rule document, in place of Rules.
	Document  string     `json:"document,omitzero"`
	Overrides decode.Raw `json:"overrides,omitzero"`
}

// Note is a warning or a remedy.
type Note struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
