package referee

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// repeatable is a request that can be put in one form, to tell a retry from another use of its id.
type repeatable interface {
	fillDefaults()
	// resolveNames spells each name as the rules do, and reports whether they know its targets.
	resolveNames(*spelling) bool
}

// sameRequest reports whether the rules that judged the first request read the second alike.
// Only they know whether LeftLeg is left_leg, so they are asked unless the two are spelt the same.
func (r *Referee) sameRequest(ctx context.Context, judgedBy string, first, second repeatable) (bool, error) {
	equal := func() bool { return bytes.Equal(encode.JSON(first), encode.JSON(second)) }
	first.fillDefaults()
	second.fillDefaults()
	if equal() {
		return true, nil
	}
	set, err := r.source.Find(ctx, judgedBy)
	switch {
	case fault.Is(err, fault.UnknownRules):
		return false, nil
	case err != nil || set.System() != rules.Mercy:
		return false, err
	}
	known := spellingOf(set)
	return first.resolveNames(known) && second.resolveNames(known) && equal(), nil
}

func (request *StrikeRequest) fillDefaults() {
	request.Rules, request.Overrides = fullRef(request.Rules), nil
	fillAttack(&request.Attacker, &request.Aim, &request.Rolls)
}

func (request *RoundRequest) fillDefaults() {
	request.Rules, request.Overrides = fullRef(request.Rules), nil
	// The copies spare the caller's lists, and make an absent one equal an empty one.
	request.Targets, request.Strikes = append([]mercy.NamedTarget{}, request.Targets...), append([]mercy.RoundStrike{}, request.Strikes...)
	for i := range request.Strikes {
		strike := &request.Strikes[i]
		fillAttack(&strike.Attacker, &strike.Aim, &strike.Rolls)
	}
}

func fullRef(ref string) string {
	name, version, _ := rules.SplitRef(cmp.Or(ref, lookup.DefaultMercyRules)) // a bad name equals no recorded one
	return name + "@" + version
}

func fillAttack(attacker *mercy.Attacker, aim *mercy.Aim, rolls *[]mercy.Roll) {
	attacker.Mercy, attacker.Drafted = cmp.Or(attacker.Mercy, new(true)), cmp.Or(attacker.Drafted, new(true))
	aim.Accuracy = cmp.Or(aim.Accuracy, fixed.One)
	*rolls = slices.SortedFunc(slices.Values(*rolls), func(a, b mercy.Roll) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Garment, b.Garment))
	})
}

func (request *StrikeRequest) resolveNames(known *spelling) bool {
	// With no time passed, this is the target as the core has read it.
	target, err := known.set.Mercy().Recover(&mercy.RecoverRequest{Target: request.Target})
	if err != nil {
		return false
	}
	request.Target = target
	known.resolveAttack(&request.Attacker, &request.Aim, &request.Rolls, &target)
	return true
}

func (request *RoundRequest) resolveNames(known *spelling) bool {
	read, err := known.set.Mercy().Round(&mercy.RoundRequest{Targets: request.Targets})
	if err != nil {
		return false
	}
	request.Targets = read.Targets
	for i := range request.Strikes {
		strike := &request.Strikes[i]
		place := slices.IndexFunc(read.Targets, func(t mercy.NamedTarget) bool { return t.Name == strike.TargetName })
		if place < 0 {
			return false
		}
		known.resolveAttack(&strike.Attacker, &strike.Aim, &strike.Rolls, &read.Targets[place].Target)
	}
	return true
}

// spelling has a set's names, by their folded forms.
type spelling struct {
	set                                                        *rules.Set
	weapons, bodies, materials, qualities, apparel, addedParts map[string]string
	// parts is filled in for each body that has a part named.
	parts map[*mercy.Part]map[string]string
}

func spellingOf(set *rules.Set) *spelling {
	known := set.Document().Mercy
	return &spelling{
		set: set, weapons: byFolded(known.Weapons), bodies: byFolded(known.Bodies), materials: byFolded(known.Materials),
		qualities: byFolded(known.Qualities), apparel: byFolded(known.Apparel), addedParts: byFolded(known.AddedParts),
		parts: map[*mercy.Part]map[string]string{},
	}
}

func (s *spelling) resolveAttack(attacker *mercy.Attacker, aim *mercy.Aim, rolls *[]mercy.Roll, target *mercy.Target) {
	attacker.Weapon = resolve(attacker.Weapon, s.weapons)
	attacker.Material, attacker.Quality = resolve(attacker.Material, s.materials), resolve(attacker.Quality, s.qualities)
	attacker.Body = resolve(cmp.Or(attacker.Body, mercy.DefaultAttackerBody), s.bodies)
	attacker.Apparel, attacker.AddedParts = slices.Clone(attacker.Apparel), slices.Clone(attacker.AddedParts) // They are the caller's.
	for i, garment := range attacker.Apparel {
		attacker.Apparel[i] = resolve(garment, s.apparel)
	}
	for i, added := range attacker.AddedParts {
		attacker.AddedParts[i] = mercy.AddedPart{Part: s.resolvePart(added.Part, s.set.Mercy().Parts(attacker.Body)), Type: resolve(added.Type, s.addedParts)}
	}

	parts := target.Parts
	if target.Body != "" {
		parts = s.set.Mercy().Parts(target.Body)
	}
	aim.Part = s.resolvePart(aim.Part, parts)
	for i, roll := range *rolls {
		(*rolls)[i].Garment = resolve(roll.Garment, s.apparel)
	}
	fillAttack(attacker, aim, rolls) // The rolls may now sort otherwise.
}

func (s *spelling) resolvePart(id string, body []mercy.Part) string {
	if id == "" || len(body) == 0 {
		return id
	}
	first := &body[0]
	if s.parts[first] == nil {
		s.parts[first] = make(map[string]string, len(body))
		for _, part := range body {
			s.parts[first][names.Fold(part.ID)] = part.ID
		}
	}
	return resolve(id, s.parts[first])
}

func byFolded[V any](known map[string]V) map[string]string {
	spellings := make(map[string]string, len(known))
	for name := range known {
		spellings[names.Fold(name)] = name
	}
	return spellings
}

// resolve leaves an unknown name as it is.
func resolve(name string, known map[string]string) string {
	spelt, _ := names.Find(known, name)
	return cmp.Or(spelt, name)
}
