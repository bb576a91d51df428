package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// These checks look for fields of a snapshot that cannot be true together.

var statusesByResult = map[Result][]Status{
	"":       {StatusUnavailable, StatusTracking, StatusReset, StatusConditionComplete, StatusChoiceOffered, StatusFailed},
	Spared:   {StatusChoiceCommitted, StatusResolving, StatusSpared, StatusEncounterReset},
	Defeated: {StatusFailed, StatusEncounterReset},
	Escaped:  {StatusFailed, StatusEncounterReset},
}

var groupStatusesByResult = map[Result][]Status{
	"":       {StatusTracking, StatusChoiceOffered},
	Spared:   {StatusResolving, StatusSpared, StatusEncounterReset},
	Defeated: {StatusFailed, StatusEncounterReset},
	Escaped:  {StatusFailed, StatusEncounterReset},
	Mixed:    {StatusResolving, StatusFailed, StatusEncounterReset},
}

func (s *State) in(statuses ...Status) bool { return slices.Contains(statuses, s.Status) }

func (s *State) checkResult(r *validate.Report) {
	resolved := s.Result != ""
	switch {
	case (s.BossHealth == 0) != (s.Result == Defeated):
		r.Addf("/boss_health", "cannot be %v with result %q"+sendItBack, s.BossHealth, s.Result)
	case resolved != (s.Claimant != "") || resolved != (s.ResolvedAt != never):
		r.Addf("/claimant", "and resolved_at are set exactly when there is a result"+sendItBack)
	case s.Result == Spared && !slices.ContainsFunc(s.Players, func(p Player) bool { return p.Name == s.Claimant }):
		r.Addf("/claimant", "is not one of the players"+sendItBack)
	}
}

func (e *encounter) checkEnding(r *validate.Report) {
	if e.ending.name == "" && e.ending.result != Escaped {
		return
	}
	if end := e.endingNamed(e.ending.name); end == nil || end.result != e.ending.result {
		r.Addf("/ending", "%s is no ending of these rules with result %q"+sendItBack+", with the same overrides", names.Quote(e.ending.name), e.ending.result)
	}
}

func (s *State) checkRoute(r *validate.Report) {
	impossible := func(pointer string, value any) {
		r.Addf(pointer, "cannot be %v in status %s"+sendItBack, value, s.Status)
	}
	idle := s.in(StatusUnavailable, StatusReset)
	// A named ending can spare from any status.
	met := s.Ending == "" && s.in(StatusConditionComplete, StatusChoiceOffered, StatusChoiceCommitted, StatusResolving, StatusSpared)
	if idle && s.Progress != 0 || met && s.Progress != fixed.One {
		impossible("/progress", s.Progress)
	}
	if idle && s.StartedAt != never || s.StartedAt == never && s.in(StatusTracking, StatusConditionComplete, StatusChoiceOffered) {
		impossible("/started_at", s.StartedAt)
	}
	if s.Timer == never && s.in(StatusReset, StatusConditionComplete, StatusChoiceCommitted, StatusResolving) ||
		s.Timer != never && s.in(StatusTracking, StatusSpared, StatusFailed, StatusEncounterReset) {
		impossible("/timer", s.Timer)
	}
	if s.Disqualifier == "" && s.in(StatusReset, StatusFailed) {
		impossible("/disqualifier", "empty")
	}
	if s.Locked && s.Ending == "" && !s.in(StatusFailed, StatusEncounterReset) {
		impossible("/locked", true)
	}

	if s.Timer != never && s.Timer < s.Clock {
		r.Addf("/timer", "is before the route's clock"+sendItBack)
	}
	// A result can lie ahead: Overrule gives it to a save from before it.
	if s.Result == "" && s.Now < max(s.Clock, s.StartedAt, s.DisqualifiedAt) {
		r.Addf("/now", "is before something that the snapshot has already seen"+sendItBack)
	}
}

func (s *State) checkVotes(r *validate.Report, status Status) {
	for i := range s.Players {
		r.Item("/players", i, func() { s.Players[i].checkVote(r, status, s.Clock) })
	}
}

func (p *Player) checkVote(r *validate.Report, status Status, clock fixed.Milli) {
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
		checkMoment(r, "/buffered_at", p.BufferedAt, maxTimer)
	}
}

func (e *encounter) checkLeaves(r *validate.Report) {
	route, wanted := &e.route, 0
	if e.condition == nil && e.ending.result == "" && route.status != StatusFailed && (route.status != StatusUnavailable || route.timer != never) {
		r.Addf("/status", "cannot be %s, or on its way to tracking, under rules with no condition"+sendItBack+", with the same overrides", route.status)
		return
	}
	// A snapshot of format 2 has the leaves of a met condition only if it has a holds.
	if e.keepsLeaves(route.status) && (len(route.leaves) > 0 || route.status == StatusTracking || e.condition.lapses) {
		wanted = len(e.leaves)
		validate.Range(r, "/milestones_passed", route.milestonesPassed, 0, len(e.milestones))
	}
	switch {
	case len(route.leaves) != wanted:
		r.Addf("/nodes", "has %d entries, where %s has %d in status %s"+sendItBack+", with the same overrides",
			len(route.leaves), names.Quote(e.origin.Rules), wanted, route.status)
	case wanted > 0:
		tracker{route.leaves, moment{clock: e.clock}}.check(r, e.condition, true)
	}
}

// check looks at the leaves under n. They hold nothing until n's turn is reached.
func (t tracker) check(r *validate.Report, n *node, reached bool) {
	for _, child := range n.children {
		t.check(r, child, reached)
		reached = reached && (n.join != joinThen || t.met(child))
	}
	if n.leaf == nil {
		return
	}
	r.Item("/nodes", n.slot, func() {
		switch state := t.states[n.slot]; {
		case state != leafState{} && (!reached || !state.started):
			r.Addf("", "has progress before its turn"+sendItBack)
		case !n.leaf.allows(state.value):
			r.Addf("/value", "cannot be %v for this node of the condition"+sendItBack+", with the same overrides", state.value)
		default:
			validate.Range(r, "/since", state.since, 0, t.at.clock)
		}
	})
}
