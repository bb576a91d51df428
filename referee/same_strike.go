package referee

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/lookup"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// sameStrike reports whether the rules that judged the first request read the second alike.
// Only they know whether LeftLeg is left_leg, so they are asked unless the two are spelt the same.
func (r *Referee) sameStrike(ctx context.Context, judgedBy string, first, second StrikeRequest) (bool, error) {
	equal := func() bool { return bytes.Equal(encode.JSON(&first), encode.JSON(&second)) }
	fillDefaults(&first)
	if fillDefaults(&second); equal() {
		return true, nil
	}
	set, err := r.source.Find(ctx, judgedBy)
	switch {
	case fault.Is(err, fault.UnknownRules):
		return false, nil
	case err != nil:
		return false, err
	}
	return set.System() == rules.Mercy && resolveNames(&first.StrikeRequest, set) && resolveNames(&second.StrikeRequest, set) && equal(), nil
}

func fillDefaults(request *StrikeRequest) {
	name, version, _ := rules.SplitRef(cmp.Or(request.Rules, lookup.DefaultMercyRules)) // a bad name equals no recorded one
	request.Rules, request.Overrides = name+"@"+version, nil

	attacker := &request.Attacker
	attacker.Mercy, attacker.Drafted = cmp.Or(attacker.Mercy, new(true)), cmp.Or(attacker.Drafted, new(true))
	request.Aim.Accuracy = cmp.Or(request.Aim.Accuracy, fixed.One)
	request.Rolls = slices.SortedFunc(slices.Values(request.Rolls), func(a, b mercy.Roll) int { return cmp.Compare(a.Name, b.Name) })
}

// resolveNames spells each name as the rules do, and reports whether they know the target.
func resolveNames(request *mercy.StrikeRequest, set *rules.Set) bool {
	// With no time passed, this is the target as the core has read it.
	target, err := set.Mercy().Recover(&mercy.RecoverRequest{Target: request.Target})
	if err != nil {
		return false
	}
	known := set.Document().Mercy
	var parts []string
	for _, part := range slices.Concat(target.Parts, known.Bodies[target.Body].Parts) {
		parts = append(parts, part.ID)
	}
	request.Target = target
	request.Aim.Part = resolve(request.Aim.Part, parts)
	request.Attacker.Weapon = resolve(request.Attacker.Weapon, names.Sorted(known.Weapons))
	request.Attacker.Body = resolve(cmp.Or(request.Attacker.Body, "human"), names.Sorted(known.Bodies))
	return true
}

// resolve leaves an unknown name as it is.
func resolve(name string, known []string) string {
	byFolded := make(map[string]string, len(known))
	for _, spelling := range known {
		byFolded[names.Fold(spelling)] = spelling
	}
	spelling, _ := names.Find(byFolded, name)
	return cmp.Or(spelling, name)
}
