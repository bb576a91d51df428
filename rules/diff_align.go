package rules

import (
	"bytes"
	"slices"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/pacifist"
)

// Triggers and picks need no names, so two lists of them are lined up by what their items say.
// Each list has at most 100 items, which bounds the table below.

// Pair has the index of one item in two lists. It is -1 in a list that lacks the item.
type Pair struct{ From, To int }

// AlignTriggers says which trigger became which, in order.
func AlignTriggers(from, to []pacifist.Trigger) []Pair {
	spell := func(triggers []pacifist.Trigger) (items []decode.Raw) {
		for i := range triggers {
			items = append(items, encode.Value(&triggers[i]))
		}
		return items
	}
	return align(spell(from), spell(to))
}

// align pairs items so that their order is kept, and their likeness adds up to the most.
func align(from, to []decode.Raw) (pairs []Pair) {
	old, fresh := fieldsOfEach(from), fieldsOfEach(to)
	// best[i][j] is the most that can be had from those indexes on.
	best := make([][]int, len(from)+1)
	for i := range best {
		best[i] = make([]int, len(to)+1)
	}
	for i := range slices.Backward(from) {
		for j := range slices.Backward(to) {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+likeness(old[i], fresh[j]))
		}
	}
	for i, j := 0, 0; i < len(from) || j < len(to); {
		switch both := i < len(from) && j < len(to); {
		case both && likeness(old[i], fresh[j]) > 0 && best[i][j] == best[i+1][j+1]+likeness(old[i], fresh[j]):
			pairs, i, j = append(pairs, Pair{i, j}), i+1, j+1
		case i < len(from) && best[i][j] == best[i+1][j]:
			pairs, i = append(pairs, Pair{i, -1}), i+1
		default:
			pairs, j = append(pairs, Pair{-1, j}), j+1
		}
	}
	return pairs
}

func fieldsOfEach(items []decode.Raw) []members {
	each := make([]members, len(items))
	for i, item := range items {
		each[i] = fields(item)
	}
	return each
}

// likeness counts the fields that two items agree on. Two triggers that fire by different things are never the same one.
func likeness(a, b members) (shared int) {
	if !bytes.Equal(a.at("by"), b.at("by")) {
		return 0
	}
	for _, key := range a.keys {
		if bytes.Equal(a.at(key), b.at(key)) {
			shared++
		}
	}
	if shared == len(a.keys) && shared == len(b.keys) {
		return equalItems
	}
	return shared
}

// equalItems outweighs the fields that any two changed items share, so that a swap shows as a move.
const equalItems = 100
