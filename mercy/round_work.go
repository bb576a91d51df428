package mercy

import "github.com/rulesd/rulesd/base/names"

// A name in a round can stand for a body of a thousand parts, so the counts of strikes and targets do not bound its cost.
const (
	// maxRoundVisits counts parts and tools looked at.
	maxRoundVisits = 1_000_000
	// maxRoundHarmBytes bounds the wounds and extra hits in a reply: twice what a request can hold.
	maxRoundHarmBytes = 2 << 20
)

type roundWork struct{ visits, harmBytes int }

func (w *roundWork) countTarget(b *body) {
	if b.anatomy != nil {
		w.visits += len(b.parts)
	}
}

func (w *roundWork) countBlow(b *blow) {
	w.visits += len(b.body.parts)*(1+len(b.extra)) + len(b.weaponTools) + len(b.naturalTools)
	for _, hit := range b.extra {
		w.harmBytes += len(`{"type":,"part":,"damage":0},`) + names.JSONBytes(hit.Type) + names.JSONBytes(hit.Part)
	}
}

func (w *roundWork) countSnapshot(t *Target) {
	for _, wound := range t.Wounds {
		w.harmBytes += len(`{"part":,"hp":0},`) + names.JSONBytes(wound.Part)
	}
}

func (w *roundWork) isOverLimit() bool {
	return w.visits > maxRoundVisits || w.harmBytes > maxRoundHarmBytes
}
