package proof

import (
	"math/big"
	"slices"

	"github.com/rulesd/rulesd/internal/proof/states"
)

// stage is a stretch of the game that is wholly passed before any later fight opens, and never opens again. A game is
// explored a stage at a time, with only the counters that the stage or a later one needs, so a long game costs by its length.
type stage struct {
	// required is in an order in which they can be fought. optional has those that can first open here.
	required, optional []*fight
	// born has the counters that no earlier stage needs, and dying those that no later one does.
	born, dying *states.Change
}

// divide sorts the fights that are not closed into stages. It adds a last one, with no fights, in which the game is over.
func divide(fights []*fight, order []int) []*stage {
	var required, optional []*fight
	for _, i := range order {
		f := fights[i]
		for _, earlier := range f.gate.After {
			if other := fights[earlier]; !other.isClosed {
				f.awaited.Or(&f.awaited, &other.awaited).SetBit(&f.awaited, other.place, 1)
			}
		}
		switch {
		case f.isClosed:
		case f.Optional:
			optional = append(optional, f)
		default:
			f.place, required = len(required), append(required, f)
		}
	}

	stages := joinReopenable(split(required), optional)
	for k, s := range stages {
		for _, f := range s.required {
			f.stage = k
		}
	}
	stages = append(stages, new(stage))
	for _, f := range optional {
		if last := f.awaited.BitLen() - 1; last >= 0 {
			f.stage = required[last].stage
		}
		stages[f.stage].optional = append(stages[f.stage].optional, f)
	}
	for _, f := range slices.Concat(required, optional) {
		for _, other := range stages[f.stage].required {
			if other.gate.When != nil && f.awaits(other) {
				f.shuts = append(f.shuts, other)
			}
		}
	}
	return stages
}

// split cuts the fights wherever each of those after the cut waits for all of those before it.
func split(required []*fight) (parts [][]*fight) {
	end, firstNotAwaited := len(required), len(required)
	for i, f := range slices.Backward(required) {
		lowestZero := new(big.Int).Add(&f.awaited, big.NewInt(1)).TrailingZeroBits()
		firstNotAwaited = min(firstNotAwaited, int(lowestZero))
		if firstNotAwaited == i {
			parts, end = append(parts, required[i:end:end]), i
		}
	}
	slices.Reverse(parts)
	return parts
}

// joinReopenable undoes the cuts after a fight that can be passed by, and then opened by an optional one.
// The next fight that cannot be passed by puts an end to that.
func joinReopenable(parts [][]*fight, optional []*fight) (stages []*stage) {
	given := map[string]bool{}
	for _, f := range optional {
		for flag := range f.gifts.Most {
			given[flag] = true
		}
	}
	isCertain := func(f *fight) bool { return f.gate.When == nil }
	isReopenable := func(f *fight) bool {
		return slices.ContainsFunc(flagsOf(f.gate.When), func(flag string) bool { return given[flag] })
	}
	mayReopen := false
	for _, part := range parts {
		if !mayReopen {
			stages = append(stages, new(stage))
		}
		last := stages[len(stages)-1]
		last.required = append(last.required, part...)
		mayReopen = mayReopen && !slices.ContainsFunc(part, isCertain) || slices.ContainsFunc(part, isReopenable)
	}
	return stages
}
