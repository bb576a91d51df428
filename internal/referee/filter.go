package referee

import (
	"strings"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

// Filter chooses records. An empty field chooses all.
type Filter struct {
	// Rules is name@version, or a name for all its versions.
	Rules  string `json:"rules"`
	Kind   string `json:"kind"`
	Result string `json:"result"`
	// Since is inclusive and Until exclusive. Each is an RFC 3339 time or a date.
	Since string `json:"since"`
	Until string `json:"until"`
}

var (
	recordKinds   = []string{kindStrike, kindEncounter}
	recordResults = []string{string(pacifist.Spared), string(pacifist.Defeated), string(mercy.Standing), string(mercy.Downed), string(mercy.Dead)}
)

func (f *Filter) read() (storage.Filter, error) {
	var r validate.Report
	filter := storage.Filter{
		Kind: readWord(&r, "kind", f.Kind, recordKinds), Result: readWord(&r, "result", f.Result, recordResults),
		Since: readTime(&r, "/since", f.Since), Until: readTime(&r, "/until", f.Until),
	}
	if f.Rules != "" {
		name, version, err := rules.SplitRef(f.Rules)
		if err != nil {
			r.Addf("/rules", "%s", err)
		}
		filter.Rules = strings.TrimSuffix(name+"@"+version, "@")
	}
	if !filter.Until.IsZero() && filter.Until.Before(filter.Since) {
		r.Addf("/until", "is before since; swap them")
	}
	return filter, r.Err(fault.InvalidRequest)
}

func readWord(r *validate.Report, field, text string, words []string) string {
	word, known := names.Among(text, words)
	if !known && text != "" {
		r.Unknown("/"+field, field, text, words)
	}
	return word
}

func readTime(r *validate.Report, pointer, text string) time.Time {
	if text = strings.TrimSpace(text); text == "" {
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
