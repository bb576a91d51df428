package lookup

import (
	"slices"
	"strings"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Filter chooses records, as a request spells it. An empty field chooses all.
type Filter struct {
	// Rules is the name@version that made the records, or a name for all its versions.
	Rules string `json:"rules,omitzero"`
	// Kind is "strike", "round" or "encounter".
	Kind string `json:"kind,omitzero"`
	// Result is how an encounter ended, the status of a strike's target, or a [ResultOfRound].
	Result string `json:"result,omitzero"`
	// Since is inclusive and Until exclusive. Each is an RFC 3339 time or a date.
	Since string `json:"since,omitzero"`
	Until string `json:"until,omitzero"`
	// Playthrough and Owner are matched exactly.
	Playthrough string `json:"playthrough,omitzero"`
	Owner       string `json:"owner,omitzero"`
	// ID is a strike's or a round's own. One that named a playthrough is found only with that Playthrough.
	ID string `json:"id,omitzero"`
}

var (
	recordKinds   = []string{ledger.KindStrike, ledger.KindRound, ledger.KindEncounter}
	recordResults = slices.Concat(pacifist.Spared.Values(), []string{string(mercy.Standing), string(mercy.Downed), string(mercy.Dead)})
)

// ResultOfRound is what a round is filed under: the worst status among its targets.
func ResultOfRound(targets []mercy.NamedTarget) string {
	worst := mercy.Standing
	for i := range targets {
		if status := targets[i].Target.Status; status == mercy.Dead || worst == mercy.Standing {
			worst = status
		}
	}
	return string(worst)
}

// Parse gives the filter as a store takes it.
func (f *Filter) Parse() (stored.Filter, error) {
	var r validate.Report
	filter := stored.Filter{
		Kind: readWord(&r, "kind", f.Kind, recordKinds), Result: readWord(&r, "result", f.Result, recordResults),
		Since: readTime(&r, "/since", f.Since), Until: readTime(&r, "/until", f.Until),
		Playthrough: f.Playthrough, Owner: f.Owner, ID: f.ID,
	}
	r.OptionalName("/playthrough", f.Playthrough)
	r.OptionalName("/owner", f.Owner)
	r.OptionalName("/id", f.ID)
	if f.Rules != "" {
		name, version, err := rules.SplitRef(f.Rules)
		if err != nil {
			r.Addf("/rules", "%s", err)
		}
		filter.Rules = rules.JoinRef(name, version)
	}
	if !filter.Until.IsZero() && filter.Until.Before(filter.Since) {
		r.Addf("/until", "is before since; swap them")
	}
	return filter, r.Err(fault.InvalidRequest)
}

// CheckID refuses the id of a playthrough or an owner that no request could have given a record.
func CheckID(of, id string) error {
	flaw := names.Flaw(id)
	if id == "" {
		flaw = "is empty; give one"
	}
	if flaw != "" {
		return fault.New(fault.InvalidRequest, "the %s's id %s", of, flaw)
	}
	return nil
}

func readWord(r *validate.Report, field, text string, words []string) string {
	word, known := names.Among(text, words)
	if !known && text != "" {
		r.Unknown("/"+field, field, text, func() []string { return words })
	}
	return word
}

func readTime(r *validate.Report, pointer, text string) time.Time {
	text = strings.TrimSpace(text)
	if text == "" {
		return time.Time{}
	}
	// In a URL, an offset's plus sign that was not escaped arrives as a space.
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "+", 1)); err == nil {
			return t
		}
	}
	r.Addf(pointer, "is %s; use a date such as 2030-01-31, or a time such as 2030-01-31T18:00:00Z", names.Quote(text))
	return time.Time{}
}
