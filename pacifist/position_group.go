package pacifist

import (
	"crypto/sha256"

	"github.com/rulesd/rulesd/base/fixed"
)

// A search can see a group as one foe, as the checks of its own endings do. It then plays each move on all of it.

// groupMoveVisits is about what a call costs for each foe, beside the work that it counts.
const groupMoveVisits = 400

// OwnProfile is that of a group as one foe, whose endings are the group's own. It is nil if there are none. foes are those of [Core.Profiles].
func OwnProfile(foes []*Profile) *Profile {
	if core := foes[0].core; core.lone || len(core.own.endings) == 0 {
		return nil
	}
	return groupProfile(foes)
}

func groupProfile(foes []*Profile) *Profile {
	core := foes[0].core
	own := *core.own
	own.rules, own.inTurns = new(*own.rules), core.inTurns
	own.rules.Choice, own.rules.Outcomes = Choice{Agreement: AgreementFirst, Tie: foes[0].Rules.Choice.Tie}, Outcomes{new(Outcome), new(Outcome)}
	for _, p := range foes {
		own.rules.Boss.Health += p.Rules.Boss.Health
		if p.Rules.Choice.Tie != own.rules.Choice.Tie {
			own.rules.Choice.Tie = "" // It depends on who still stands.
		}
	}
	p := core.profileOf(&own)
	p.target, p.members = AllFoes, foes
	for _, member := range foes {
		p.hearOf(member)
		p.rollsMatter = p.rollsMatter || member.rollsMatter
	}
	return p
}

// IsGroup reports whether it is an [OwnProfile].
func (p *Profile) IsGroup() bool { return p.compiled.isGroup }

func (p *Profile) groupIn(s *State) *Position {
	g := new(fight).prepare(p.core, neverStop)
	g.adopt(s)
	for i, f := range g.foes {
		f.adopt(&s.Foes[i])
	}
	g.standing -= g.ended()
	g.spend(visiting, groupMoveVisits*len(g.foes))

	at := &Position{foe: *g.asOneFoe(), profile: p, work: new(int), group: s, members: convert(p.members, func(member *Profile) *Position { return member.In(s) })}
	at.foeRules, at.now, at.clock, at.Timer, at.ResolvedAt, at.Result = p.compiled, g.Now, g.clock, never, s.ResolvedAt, s.Result
	if at.Status != StatusFailed {
		at.Status = StatusUnavailable // It has no route.
	}
	if end := g.ownEnding(); end != nil {
		at.Result, at.Ending = end.Result, end.Name
	}
	return at
}

func (at *Position) groupAfter(now fixed.Milli, events []Event) *Position {
	countWork := func() error {
		*at.work += stopInterval
		return nil
	}
	reply, err := at.profile.core.AdvanceUntil(countWork, &Request{State: *at.group, Events: events, Now: now})
	if err != nil {
		return nil
	}
	next := at.profile.groupIn(&reply.State)
	next.work = at.work
	next.passOnWork()
	return next
}

func (at *Position) groupFingerprint() Fingerprint {
	var key []byte
	for _, member := range at.members {
		own := member.Fingerprint()
		key = append(key, own[:]...)
	}
	for i := range at.group.Foes {
		key = append(key, byte(len(at.group.Foes[i].Votes)))
	}
	return sha256.Sum256(append(key, at.luck()...))
}

// atOneMember turns a move that wounds or heals the group into one at the first foe who has room for any of it.
func (p *Profile) atOneMember(move Move) Move {
	return func(at *Position) (Event, bool) {
		event, useful := move(at)
		if !useful || event.Type != EventDamage && event.Type != EventHeal {
			return event, useful
		}
		for i, member := range p.members {
			f := &at.group.Foes[i]
			room := either(event.Type == EventHeal, f.StartHealth-f.BossHealth, f.BossHealth-1)
			if sources := member.gentlestSources(false); f.Result == "" && room > 0 && len(sources) > 0 {
				event.Target, event.Source, event.Amount = member.Name, either(event.Type == EventHeal, "", sources[0].name), new(min(room, event.amountOr(0)))
				return event, true
			}
		}
		return event, false
	}
}
