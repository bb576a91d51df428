package pacifist

import (
	"sync"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// call is one advance in progress: what its foes share, and its working memory.
type call struct {
	rejected []Rejection
	luck
	// story has the counts that the rules ask about, by folded flag.
	story map[string]int
	// earlierStory is the snapshot's, if the request has brought another.
	earlierStory    map[string]int
	storyFromLedger bool
	// wave orders the signals of a group.
	wave int

	suggester names.Suggester
	effort
	*room
}

// encounter is a boss, or one foe of a group, during a call.
type encounter struct {
	*Core
	*call
	model
	group   *group // nil for a boss
	journal journal
	// flagsMet is how many of the required flags, from the first, are known to be set.
	flagsMet int
}

// fight is an [encounter] or a [group].
type fight interface {
	begin(*Start)
	// load checks a snapshot, whose heading and shared fields are sound, and makes it the model.
	load(*validate.Report, *State)
	// upgrade makes the model from a snapshot of other rules.
	upgrade(*State)
	// assist sets the assists, and acts on what they, the story or the game have changed in the snapshot.
	assist(Assists)
	takeInstant([]queued)
	runUntil(now fixed.Milli)
	fitsInRequest() bool
	overrule(recorded *State, now fixed.Milli)
	reply() Reply

	nextAt() fixed.Milli
	// results counts the bosses or foes that have one.
	results() int
	readJournal() ([]Transition, []Signal)
	clearJournal()
}

// room is memory that calls reuse, since it would otherwise be most of their garbage. No reply points into it.
type room struct {
	shared    call
	boss      encounter
	party     group
	draftHint hint
	// spelt and merged are for turning journals into signals.
	spelt  []entry
	merged []signalled
}

var spareRooms = sync.Pool{New: func() any { return new(room) }}

// maxKeptEntries keeps one long call from holding its memory for good.
const maxKeptEntries = 512

// emptied returns a list's room for reuse, unless it is large.
func emptied[T any](list []T) []T {
	if cap(list) > maxKeptEntries {
		return nil
	}
	return list[:0]
}

// newFight also returns the encounter that has the fight's identity, roster and time.
func (r *room) newFight(c *Core, stop func() error) (fight, *encounter) {
	r.shared = call{effort: effort{stop: stop, mostWork: maxWork, nextStop: firstStop}, room: r}
	if r.boss.prepare(c, &r.shared); !c.isGroup() {
		return &r.boss, &r.boss
	}
	r.shared.mostWork = maxGroupWork
	r.party.prepare(&r.boss)
	return &r.party, &r.boss
}

// prepare keeps nothing of an earlier call but the room in its journal.
func (e *encounter) prepare(c *Core, shared *call) {
	*e = encounter{Core: c, call: shared, journal: journal{pattern: &c.pattern, wave: &shared.wave, entries: emptied(e.journal.entries)}}
}
