package pacifist

import (
	"strings"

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
