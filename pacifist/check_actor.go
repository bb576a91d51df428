package pacifist

import (
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// actorCheck holds if the event in hand is from this actor, in any case.
type actorCheck struct{ name string }

func (c *foeRules) compileActor(r *validate.Report, name string, place checkPlace) question {
	r.Name("", name)
	if place == watched {
		r.Addf("", "can be asked only where there is an event: in an ending, a count's when, or a trigger that has a by; set a flag from such a trigger")
	}
	k := actorCheck{strings.TrimSpace(name)}
	c.askedActors.include(k.name)
	return k
}

func (k actorCheck) holds(f *foe, _ *input) bool {
	f.fight.spend(folding, min(len(k.name), len(f.inHand.actor)))
	return strings.EqualFold(f.inHand.actor, k.name)
}

func (k actorCheck) hint(f *foe, h *hint, wanted bool) {
	h.say(either(wanted, sayActor, sayNotActor), f.wordFor(k.name))
}

func (k actorCheck) String() string { return "actor " + k.name }

func (k actorCheck) claim(p *Profile) *claim {
	return equals(actorFact{}, int64(1+slices.Index(p.compiled.askedActors.keys, names.Fold(k.name))), int64(len(p.compiled.askedActors.names)))
}

// actorFact is 0 for an actor whom no check names, and else counts through the foe's askedActors.
type actorFact struct{}

// value is never known, since the actor is for the next move to choose.
func (actorFact) value(*foe) (int64, bool) { return 0, false }
