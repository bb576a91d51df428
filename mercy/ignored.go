package mercy

import "github.com/rulesd/rulesd/base/names"

var (
	warnNoSuppression = Warning{"no_suppression", "This kind of target has no suppression, so what was sent is ignored."}
	warnNoPain        = Warning{"no_pain", "This kind of target has no pain or bleeding, so what was sent is ignored."}
)

// Ignored warns of what a snapshot holds and its kind cannot have. Every call reads those fields as 0.
func (c *Core) Ignored(t *Target) []Warning {
	if s, found := names.Find(c.bodies, t.Body); found {
		return s.kind.ignored(t)
	}
	kind, _ := names.Find(c.kinds, t.Kind)
	return kind.ignored(t)
}

func (k *Kind) ignored(t *Target) (warnings []Warning) {
	if !k.Suppressible && t.Suppression > 0 {
		warnings = append(warnings, warnNoSuppression)
	}
	if !k.Flesh && (t.Bleeding > 0 || t.Pain != nil && *t.Pain > 0) {
		warnings = append(warnings, warnNoPain)
	}
	return warnings
}
