package replay

import (
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/referee/lookup"
)

// Request asks what a rule set would have done to recorded play. It needs Rules or Document.
type Request struct {
	lab.Subject
	// Filter's Kind, if given, must be the kind of record that the subject's rules decide.
	Filter lookup.Filter `json:"filter,omitzero"`
	// Limit is how many of the newest records to replay, and 10,000 when zero.
	Limit int `json:"limit,omitzero" validate:"omitempty,range=1 Records"`
}

// Report answers a [Request].
type Report struct {
	Rules string `json:"rules"`
	// Kind is the filter's, or else "encounter" or "strike", which then stands for rounds too.
	Kind string `json:"kind"`
	// Records is the sum of the next three.
	Records   int `json:"records"`
	Unchanged int `json:"unchanged"`
	Changed   int `json:"changed"`
	Skipped   int `json:"skipped"`
	// More is whether older records than Limit allowed match the filter.
	More bool `json:"more"`
	// Shifts counts the changed records by their old and new result, which may be the same.
	Shifts []Shift `json:"shifts"`
	// Changes and Skips hold the newest 100 of each.
	Changes []ChangedRecord `json:"changes"`
	Skips   []SkippedRecord `json:"skips"`

	// The rest is for encounters. Note says what a replay cannot tell, and Compare is the command that can.
	// That reads a request's document from standard input.
	Note    string `json:"note,omitzero"`
	Compare string `json:"compare,omitzero"`
	// RecordedUnder is the command's baseline: the version of the newest record of this boss, if there is one.
	RecordedUnder string `json:"recorded_under,omitzero"`
}

// Shift counts the records that went from one result to another. To is empty
// for an encounter that the deciding request no longer ends.
type Shift struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Records int    `json:"records"`
}

// ChangedRecord is a record that would have come out differently.
type ChangedRecord struct {
	ResolutionID string `json:"resolution_id"`
	// Rules is the version that made the record.
	Rules string `json:"rules"`
	// Fields are places in the reply, from what was recorded to what would have been.
	Fields []Change `json:"fields"`
}

// Change is a value of a reply that differs.
type Change struct {
	// Path is dotted, such as "target.status".
	Path string     `json:"path"`
	From decode.Raw `json:"from"`
	To   decode.Raw `json:"to"`
}

// SkippedRecord is a record that cannot be replayed.
type SkippedRecord struct {
	ResolutionID string `json:"resolution_id"`
	Rules        string `json:"rules"`
	// Code is already_decided, other_boss, or that of the error which the request gets under the new rules.
	Code    string `json:"code"`
	Message string `json:"message"`
}
