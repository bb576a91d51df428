// Package campaign orders the fights of a whole game, and chooses its ending.
//
// It is pure, and keeps nothing: a [Game] is worked out afresh from the endings and the story
// so far. [Compile] turns [Rules] into a [Core].
package campaign

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/pacifist"
)

// Rules is the campaign section of a document.
type Rules struct {
	Fights []Fight `json:"fights"`
	// Endings are tried in order once the game is over.
	Endings []Ending `json:"endings"`
}

// Fight is one fight of a game.
type Fight struct {
	// Name is also the id of its first encounter.
	Name string `json:"name" read:"required"`
	// Rules names a pacifist set. The core does not look it up.
	Rules string `json:"rules"`
	// After has the fights that must be passed first. If it is nil, and not just empty, that is the nearest required one above.
	After  []string             `json:"after,omitzero"`
	When   *pacifist.StoryCheck `json:"when,omitzero"`
	Repeat Repeat               `json:"repeat"`
	// Optional is set for a fight that nothing waits for.
	Optional bool `json:"optional"`
}

// Ending is one way for the game to end.
type Ending struct {
	Name string               `json:"name" read:"required"`
	When *pacifist.StoryCheck `json:"when,omitzero"`
	// Caption is for the player.
	Caption string `json:"caption" read:"text"`
}

// Repeat says which results finish a fight.
type Repeat string

// The values of [Repeat].
const (
	Never         Repeat = "never"
	UntilResolved Repeat = "until_resolved"
	Always        Repeat = "always"
)

// Values lists them.
func (Repeat) Values() []string {
	return []string{string(Never), string(UntilResolved), string(Always)}
}

// IsFinishedBy reports whether the fight does not come back after this result.
func (r Repeat) IsFinishedBy(result pacifist.Result) bool {
	return r == Never || r == UntilResolved && result != pacifist.Escaped && result != pacifist.Lost
}

// WithDefaults fills in what an author may leave out, but for After, so that a fight can be put into a fetched campaign.
func (r Rules) WithDefaults() Rules {
	r.Fights = slices.Clone(r.Fights)
	for i := range r.Fights {
		f := &r.Fights[i]
		f.Rules, f.Repeat = cmp.Or(f.Rules, f.Name), cmp.Or(f.Repeat, Never)
		f.Optional = f.Optional || f.Repeat == Always
	}
	return r
}
