package pacifist

import (
	"cmp"
	"slices"
)

// StepCount is how often a status was entered for one cause, over many fights.
type StepCount struct {
	Status Status `json:"status"`
	Cause  string `json:"cause"`
	// Foe is empty but for one foe of a group.
	Foe   string `json:"foe,omitzero"`
	Count int64  `json:"count"`
}

// SortSteps orders steps by foe, then by their status's place on the route, then by cause.
func SortSteps(steps []StepCount) {
	place := func(s StepCount) int { return slices.Index(statuses, string(s.Status)) }
	slices.SortFunc(steps, func(a, b StepCount) int {
		return cmp.Or(cmp.Compare(a.Foe, b.Foe), cmp.Compare(place(a), place(b)), cmp.Compare(a.Cause, b.Cause))
	})
}
