package pacifist

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// Position is how one foe stands in a search. It has the fields of a [FoeState], of which the status,
// result, ending, health and timer are for reading. The other foes of a group stand still,
// so a move costs the same among 16 as alone, and a wait stops only for the foe's own timers.
//
// A position never changes: each move returns a new one.
type Position struct {
	foe
	whole   fight
	profile *Profile
	// work is shared by all the positions that follow from one.
	work *int
	// group is the snapshot, and members are its foes. They are set only for a whole group.
	group   *State
	members []*Position
}

// In returns where the foe stands in a snapshot that the core, or its [Core.Quiet] form, has made.
// It takes no account of votes.
func (p *Profile) In(s *State) *Position {
	if p.IsGroup() {
		return p.groupIn(s)
	}
	at := &Position{profile: p, work: new(int), whole: fight{core: p.core, effort: newEffort(p.core, neverStop), standing: 1}}
	at.whole.adopt(s)
	at.prepare(&at.whole, p.compiled)
	state := s.asFoe()
	for _, other := range s.Foes {
		if other.Name == p.Name {
			state = other
		} else if other.Result == "" {
			at.whole.standing++
		}
	}
	at.adopt(&state)
	return at
}

// Now is the time on the game's clock.
func (at *Position) Now() fixed.Milli { return at.now }

// NextAt is when something next happens by itself, or -1.
func (at *Position) NextAt() fixed.Milli {
	if at.group != nil {
		return at.fight.nextAt()
	}
	return at.nextAt()
}

// TimeToChoose is how long the open offer has left, or -1.
func (at *Position) TimeToChoose() fixed.Milli {
	deadline := at.deadline()
	if deadline == never {
		return never
	}
	return deadline - at.now
}

// Visits is how many checks, nodes and steps of formulas have been looked at since it was last asked, for this position and the moves made from it.
func (at *Position) Visits() int {
	at.passOnWork()
	visits := *at.work / visit
	*at.work = 0
	return visits
}

func (at *Position) passOnWork() {
	*at.work += at.fight.work
	at.fight.work = 0
}

// FlagCount is how many flags the foe has.
func (at *Position) FlagCount() int { return len(at.flags.names) + len(at.sharedFlags.names) }

// Size counts the things that intricate rules give each position its own copy of: variables, flags and, for a whole group, foes.
func (at *Position) Size() int {
	const foeSize = 24
	size := len(at.Variables) + at.FlagCount()
	for _, member := range at.members {
		size += foeSize + member.Size()
	}
	return size
}

// StoryFlags are those that its result gives.
func (at *Position) StoryFlags() []string {
	return at.outcome(at.Result, at.endingNamed(at.Ending)).StoryFlags
}

// After runs the clock until a time, and then gives the foe these events, none of which may be a retry.
// Under turns, only those events move the clock. It returns nil if the time is in the past, or if no request could say the same.
func (at *Position) After(now fixed.Milli, events ...Event) *Position {
	var r validate.Report
	validate.Range(&r, "", now, at.now, validate.MaxTime)
	for i := range events {
		events[i].validate(&r, at.inTurns)
	}
	if !r.OK() {
		return nil
	}
	at.passOnWork()
	if at.group != nil {
		return at.groupAfter(now, events)
	}
	next := &Position{whole: at.whole, profile: at.profile, work: at.work}
	next.whole.effort, next.whole.players = newEffort(at.whole.core, neverStop), at.players
	next.prepare(&next.whole, at.foeRules)
	state := at.FoeState
	state.Flags, state.SharedFlags = nil, nil
	next.adopt(&state)
	next.spent = at.spent
	// Positions share their flags until a move changes them, since there may be a thousand.
	next.flags, next.sharedFlags = at.flags, at.sharedFlags
	if len(at.profile.causes.ofFlag)+len(at.profile.causes.ofClearing) > 0 || slices.ContainsFunc(events, func(event Event) bool { return event.Type == EventFlag || event.Type == EventUnflag }) {
		next.flags, next.sharedFlags = flagList{names: slices.Clone(at.flags.names)}, flagList{names: slices.Clone(at.sharedFlags.names)}
	}

	if !at.inTurns {
		next.runAlone(now)
	}
	for i := 0; i < len(events) && next.Result == ""; i++ {
		event := &events[i]
		next.whole.inTurn(event, func() bool { return next.take(event, next.whole.address(event)).code == "" }, next.runAlone)
	}
	if slices.Equal(next.flags.names, at.flags.names) {
		next.flags = at.flags
	}
	next.passOnWork()
	if next.whole.givenUp != nil {
		return nil
	}
	return next
}

func (at *Position) runAlone(now fixed.Milli) {
	at.runUntil(now)
	at.whole.Now, at.whole.clock = at.now, at.clock
}

// Entered is when the foe first entered a status in the move that led here.
func (at *Position) Entered(status Status) (when fixed.Milli, entered bool) {
	for _, e := range at.journal.entries {
		if e.signal != nil && e.signal.Type == SignalStatus && e.signal.Name == string(status) {
			return e.at, true
		}
	}
	return 0, false
}

// Offer says when the offer opens and how long it then stands, if the condition is met or was in the move that led here.
func (at *Position) Offer() (opens, window fixed.Milli, earned bool) {
	choice := &at.rules.Choice
	if completion, completed := at.Entered(StatusConditionComplete); completed {
		return completion + choice.Delay, choice.Window, true
	}
	if at.Status == StatusChoiceOffered {
		return at.now, at.Timer - at.clock, true
	}
	return at.Timer, choice.Window, at.Status == StatusConditionComplete
}

// isMet reports whether the condition stands met, with the choice still to come.
func (f *foe) isMet() bool { return f.in(StatusConditionComplete, StatusChoiceOffered) }

// Fingerprint stands for a [Position] in a set of those that a search has seen.
type Fingerprint [sha256.Size]byte

// Fingerprint is the same for foes that have the same rules and the same future.
func (at *Position) Fingerprint() Fingerprint {
	if at.Result != "" {
		return Fingerprint{}
	}
	if at.group != nil {
		return at.groupFingerprint()
	}
	f := &at.foe
	if len(at.profile.horizons) > 0 {
		f = at.withinHorizons()
	}
	return sha256.Sum256(f.appendTiming(f.appendStanding(at.luck())))
}

// luck is the count of rolls, where that decides the next, and otherwise empty.
func (at *Position) luck() []byte {
	if !at.profile.rollsMatter {
		return nil
	}
	return binary.AppendVarint(nil, int64(at.fight.Rolls))
}
