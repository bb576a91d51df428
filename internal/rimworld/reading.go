package rimworld

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// maxItems is the most parts or tools that a rule set takes.
const maxItems = 1000

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// reading keeps the first flaw of a run of fields, so that its caller checks once.
type reading struct {
	*importer
	err error
}

func (r *reading) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// list gives the items that it inherits first.
func (r *reading) list(n node, tag string) (items []node) {
	count := 0
	for _, layer := range r.field(n, tag) {
		count += len(layer.items)
		if count > maxItems {
			r.fail(flawf(layer.Place, "%s has over %d items", tag, maxItems))
			return nil
		}
		for _, item := range layer.items {
			if r.isLoaded(item) {
				items = append(items, node{item})
			}
		}
	}
	return items
}

// number gives otherwise for a field that is not there, or is empty.
func (r *reading) number(n node, tag string, otherwise float64) float64 {
	field := r.field(n, tag)
	if field.text() == "" {
		return otherwise
	}
	value, err := strconv.ParseFloat(field.text(), 64)
	if err != nil || !decimal.MatchString(field.text()) || max(value, -value) > 1e9 {
		r.fail(flawf(field.place(), "%s is %s; write a number of at most a billion, with a point for decimals", tag, names.Quote(field.text())))
		return otherwise
	}
	return value
}

// within is number, brought into the range that a rule set takes.
func (r *reading) within(n node, tag string, otherwise, low, high float64) float64 {
	value := r.number(n, tag, otherwise)
	kept := min(max(value, low), high)
	if kept != value {
		r.notef(r.field(n, tag).place(), "%s of %v is imported as %v, the nearest that a rule set takes", tag, value, kept)
	}
	return kept
}

// choice gives the one of words that a field names, in any case, or else the first.
func (r *reading) choice(n node, tag string, words ...string) string {
	field := r.field(n, tag)
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, field.text()) })
	if i < 0 && field.text() != "" {
		r.fail(flawf(field.place(), "%s", names.Unknown(tag, field.text(), words)))
	}
	return words[max(i, 0)]
}

// isTrue is for a field that is true unless it says otherwise.
func (r *reading) isTrue(n node, tag string) bool { return r.choice(n, tag, "true", "false") == "true" }

func milli(value float64) fixed.Milli { return fixed.Milli(math.Round(value * float64(fixed.Unit))) }
func micro(value float64) fixed.Micro { return fixed.Micro(math.Round(value * float64(fixed.One))) }
