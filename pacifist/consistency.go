package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// This file looks for fields of a snapshot that cannot be true together.

var statusesByResult = map[Result][]Status{
	"":       {StatusUnavailable, StatusTracking, StatusReset, StatusConditionComplete, StatusChoiceOffered, StatusFailed},
	Spared:   {StatusChoiceCommitted, StatusResolving, StatusSpared, StatusEncounterReset},
	Defeated: {StatusFailed, StatusEncounterReset},
	Escaped:  {StatusFailed, StatusEncounterReset},
	Lost:     {StatusFailed, StatusEncounterReset},
}

var groupStatusesByResult = map[Result][]Status{
	"":       {StatusTracking, StatusChoiceOffered},
	Spared:   {StatusResolving, StatusSpared, StatusEncounterReset},
	Defeated: {StatusFailed, StatusEncounterReset},
	Escaped:  {StatusFailed, StatusEncounterReset},
	Lost:     {StatusFailed, StatusEncounterReset},
	Mixed:    {StatusResolving, StatusFailed, StatusEncounterReset},
}

func (s *FoeState) in(statuses ...Status) bool { return slices.Contains(statuses, s.Status) }

func (f *foe) validateResult(r *validate.Report) {
	resolved := f.Result != ""
	switch {
	case (f.BossHealth == 0) != (f.Result == Defeated):
		r.Addf("/boss_health", "cannot be %v with result %q"+sendItBack, f.BossHealth, f.Result)
	case resolved != (f.Claimant != "") || resolved != (f.ResolvedAt != never):
		r.Addf("/claimant", "and resolved_at are set exactly when there is a result"+sendItBack)
	case f.Result == Spared && f.players.seatOf(f.Claimant) < 0:
		r.Addf("/claimant", "is not one of the players"+sendItBack)
	}
}

func (f *foe) validateEnding(r *validate.Report) {
	if f.Ending == "" && f.Result != Escaped && f.Result != Lost && !f.EndedWithGroup {
		return
	}
	if end := either(f.EndedWithGroup, f.fight.core.own, f.foeRules).endingNamed(f.Ending); end == nil || end.Result != f.Result {
		r.Addf("/ending", "%s is no ending of these rules with result %q"+sendItBackWithOverrides, names.Quote(f.Ending), f.Result)
	}
}

func (f *foe) validateRoute(r *validate.Report) {
	cannotBe := func(pointer string, value any) {
		r.Addf(pointer, "cannot be %v in status %s"+sendItBack, value, f.Status)
	}
	idle := f.in(StatusUnavailable, StatusReset)
	// A named ending can spare from any status.
	met := f.Ending == "" && f.in(StatusConditionComplete, StatusChoiceOffered, StatusChoiceCommitted, StatusResolving, StatusSpared)
	if idle && f.Progress != 0 || met && f.Progress != fixed.One {
		cannotBe("/progress", f.Progress)
	}
	if idle && f.StartedAt != never || f.StartedAt == never && f.in(StatusTracking, StatusConditionComplete, StatusChoiceOffered) {
		cannotBe("/started_at", f.StartedAt)
	}
	if f.Timer == never && f.in(StatusReset, StatusConditionComplete, StatusChoiceCommitted, StatusResolving) ||
		f.Timer != never && f.in(StatusTracking, StatusSpared, StatusFailed, StatusEncounterReset) {
		cannotBe("/timer", f.Timer)
	}
	if f.Disqualifier == "" && f.in(StatusReset, StatusFailed) {
		cannotBe("/disqualifier", "empty")
	}
	if f.Locked && f.Ending == "" && !f.in(StatusFailed, StatusEncounterReset) {
		cannotBe("/locked", true)
	}

	switch {
	case f.Timer != never && f.Timer < f.clock:
		r.Addf("/timer", "is before the route's clock"+sendItBack)
	case f.inTurns && f.Timer%fixed.Unit != 0:
		r.Addf("/timer", "is no whole number of turns"+sendItBack)
	}
	// A result can lie ahead: Overrule gives it to a save from before it.
	if f.Result == "" && f.now < max(f.clock, f.StartedAt, f.DisqualifiedAt) {
		r.Addf("/now", "is before something that the snapshot has already seen"+sendItBack)
	}
}

func (players roster) validateVotes(r *validate.Report, status Status, clock fixed.Milli) {
	for i := range players {
		r.Item("/players", i, func() { players[i].validateVote(r, status, clock) })
	}
}

func (p *Player) validateVote(r *validate.Report, status Status, clock fixed.Milli) {
	validate.OptionalOneOf(r, "/vote", p.Vote)
	validate.Range(r, "/vote_order", p.VoteOrder, 0, maxPlayers)
	beforeOffer := status == StatusUnavailable || status == StatusTracking || status == StatusReset || status == StatusConditionComplete
	switch voted := p.Vote != ""; {
	case voted && (beforeOffer || !p.Connected || p.Down):
		r.Addf("/vote", "cannot be set before the offer, or for a player who is away or down"+sendItBack)
	case voted != (p.VoteOrder > 0):
		r.Addf("/vote", "and vote_order are set together"+sendItBack)
	case p.BufferedAt > clock:
		r.Addf("/buffered_at", "is after the route's clock"+sendItBack)
	default:
		validateMoment(r, "/buffered_at", p.BufferedAt, maxTimer)
	}
}

func (f *foe) validateLeaves(r *validate.Report) {
	wanted := 0
	if f.condition == nil && f.Result == "" && f.Status != StatusFailed && (f.Status != StatusUnavailable || f.Timer != never) {
		r.Addf("/status", "cannot be %s, or on its way to tracking, under rules with no condition"+sendItBackWithOverrides, f.Status)
		return
	}
	// A snapshot of format 2 has the leaves of a met condition only if it has a holds.
	if f.keepsLeaves(f.Status) && (len(f.Nodes) > 0 || f.Status == StatusTracking || f.condition.lapses) {
		wanted = len(f.leaves)
		validate.Range(r, "/milestones_passed", f.MilestonesPassed, 0, len(f.milestones))
	}
	switch {
	case len(f.Nodes) != wanted:
		r.Addf("/nodes", "has %d entries, where %s has %d in status %s"+sendItBackWithOverrides,
			len(f.Nodes), names.Quote(f.fight.core.origin.Rules), wanted, f.Status)
	case wanted > 0:
		tracker{f.Nodes, moment{clock: f.clock}}.validate(r, f.condition, true)
	}
}

// validate looks at the leaves under n. They hold nothing until n's turn is reached.
func (t tracker) validate(r *validate.Report, n *node, reached bool) {
	for _, child := range n.children {
		t.validate(r, child, reached)
		reached = reached && (n.join != joinThen || t.met(child))
	}
	if n.leaf == nil {
		return
	}
	r.Item("/nodes", n.slot, func() {
		switch state := t.states[n.slot]; {
		case state != NodeState{} && (!reached || !state.Started):
			r.Addf("", "has progress before its turn"+sendItBack)
		case !n.leaf.allows(state.Value):
			r.Addf("/value", "cannot be %v for this node of the condition"+sendItBackWithOverrides, state.Value)
		default:
			validate.Range(r, "/since", state.Since, 0, t.at.clock)
		}
	})
}
