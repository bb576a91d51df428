package pacifist

import "slices"

func (k *valueCheck) claim(*Profile) *claim { return equals(valueFact{k}, 1, 1) }

// valueFact is 1 if the check holds.
type valueFact struct{ *valueCheck }

func (k valueFact) value(f *foe) (int64, bool) { return bit(k.holds(f, nil)), true }

func (k actorCheck) claim(p *Profile) *claim {
	return equals(actorFact{}, int64(1+slices.IndexFunc(p.compiled.askedActors, k.names)), int64(len(p.compiled.askedActors)))
}

// actorFact is 0 for an actor whom no check names, and else counts through the foe's askedActors.
type actorFact struct{}

// value is never known, since the actor is for the next move to choose.
func (actorFact) value(*foe) (int64, bool) { return 0, false }
