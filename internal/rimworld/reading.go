package rimworld

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
)

// maxItems is the most parts or tools that a rule set takes.
const maxItems = 1000

// maxFactor is the greatest multiplier that a rule set takes.
const maxFactor = 100

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// reading keeps the first flaw of a run of fields, so that its caller checks once.
type reading struct {
	*converter
	err error
	// remarks are its own, by their words, and shares have those of what it did not read itself.
	remarks map[string]Place
	shares  []*share
	// trial has the entries that it must check.
	trial mercy.Rules
}

func (c *converter) newReading() *reading { return &reading{converter: c} }

func (r *reading) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// layersOf gives a list as each of its parents has it, oldest first, unless it is too long.
func (r *reading) layersOf(n node, tag string) node {
	layers, count := r.field(n, tag), 0
	for _, layer := range layers {
		count += len(layer.items)
		if count > maxItems {
			r.fail(flawf(layer.Place, "%s has over %d items", tag, maxItems))
			return nil
		}
	}
	return layers
}

// list is for items that no other definition inherits.
func (r *reading) list(n node, tag string) []node { return r.itemsOf(r.layersOf(n, tag)...) }

func (r *reading) itemsOf(layers ...*element) (items []node) {
	for _, layer := range layers {
		for _, item := range layer.items {
			if r.isLoaded(item) {
				items = append(items, node{item})
			}
		}
	}
	return items
}

// gather reads each item of a list only once, however many definitions inherit it. A list has one reader for each T.
func gather[T any](r *reading, n node, tag string, read func(*reading, node) []T) (all []T) {
	for _, layer := range r.layersOf(n, tag) {
		all = append(all, once(r, layer, func(r *reading) (own []T) {
			for _, item := range r.itemsOf(layer) {
				own = append(own, read(r, item)...)
			}
			return own
		})...)
	}
	return all
}

// visit is gather for the sake of remarks alone.
func visit(r *reading, n node, tag string, read func(*reading, node)) {
	gather(r, n, tag, func(r *reading, item node) []struct{} {
		read(r, item)
		return nil
	})
}

// texts gives a list of names, less those that are empty.
func (r *reading) texts(n node, tag string) []string {
	return gather(r, n, tag, func(_ *reading, item node) []string { return names.Distinct([]string{item.text()}) })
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
		r.remarkf(r.field(n, tag).place(), "%s of %v is imported as %v, the nearest that a rule set takes", tag, value, kept)
	}
	return kept
}

func (r *reading) factor(n node, tag string) float64 { return r.within(n, tag, 1, 0, maxFactor) }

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

// isSet is for a field that is false unless it says otherwise.
func (r *reading) isSet(n node, tag string) bool { return r.choice(n, tag, "false", "true") == "true" }

func times[N ~int64](value N, factor float64) N { return N(math.Round(float64(value) * factor)) }

func milli(value float64) fixed.Milli { return times(fixed.Unit, value) }
func micro(value float64) fixed.Micro { return times(fixed.One, value) }
