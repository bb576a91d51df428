// Package player plays pacifist encounters as a person might: one who knows the way, but takes time to react, slips and is hit.
//
// It plays the real core, and knows no rule. Package check finds it a way, which it keeps as a [plan]: what to do in each
// situation that the way passes through. It asks for another only when a fight leaves those situations.
package player

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// Player plays one fight after another. How each goes depends on its seed alone. It is not safe for concurrent use.
type Player struct {
	setup Setup
	// playedCore is core, without its attacks if they cannot land.
	core, playedCore *pacifist.Core
	// ending is empty for [Sparing].
	ending string
	// spread is the standard deviation of a reaction's logarithm.
	spread float64
	slip   pacifist.Event
	// hurt is the event of being hit, if the rules ask for the host to be protected. falls fell the whole party.
	hurt  *pacifist.Event
	falls []pacifist.Event
	// voters are the players who each answer an offer. It is empty if the plan is to say who does.
	voters []string
	stop   func() error

	noWays  map[Reason]string
	plans   *planBook
	live    *pacifist.Live
	opening pacifist.Request
	attempt attempt
	// events is kept only for a replay.
	events    []pacifist.Event
	isReplay  bool
	lastEvent fixed.Milli
}

// Fight is a request by which [pacifist.Core.Advance] plays a fight again.
type Fight struct {
	Start   pacifist.Start
	Assists pacifist.Assists
	Events  []pacifist.Event
}

// New checks a setup against the rules. The player gives up with the first error of stop.
func New(core *pacifist.Core, s *Setup, stop func() error) (*Player, error) {
	var r validate.Report
	s.Check(&r)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}
	foes := core.Profiles()
	p := &Player{setup: *s, core: core, ending: endingOf(&r, s.Goal, foes), stop: stop, noWays: map[Reason]string{}}
	p.fillSetup(foes)
	if s.Start.Seed != "" && core.HasChance() {
		r.Addf("/start/seed", "would give every fight the same rolls; leave it out, and set the request's own seed to get the same figures again")
	}
	traits := &p.setup.Player
	r.In("/player", func() {
		s.Player.checkClock(&r, core.InTurns())
		if s.Player.Slip != "" || p.slips() {
			p.slip = slipOf(&r, traits.Slip, foes)
		}
	})
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}

	if *traits.HitChance == 0 {
		core = core.Quiet() // The clock then need not stop for attacks.
	}
	p.playedCore, p.live, p.opening = core, core.NewLive(stop), pacifist.Request{Start: p.setup.Start, Assists: s.Assists}
	opened, err := core.AdvanceUntil(stop, &p.opening)
	if err != nil {
		return nil, err
	}
	p.prepareHits(opened.State.Players, foes)
	p.prepareVotes(opened.State.Players, foes)
	median, p95 := *traits.Reaction.Median, *traits.Reaction.P95
	if median > 0 {
		p.spread = math.Log(float64(p95)/float64(median)) / normalQuantile(0.95)
	}
	p.plans = newPlanBook(p, check.NewGuide(core, &p.setup.Start, p.ending, p95, median, stop))
	return p, nil
}

func (p *Player) fillSetup(foes []*pacifist.Profile) {
	s := &p.setup
	s.Attempts, s.Goal, s.Player = new(min(*cmp.Or(s.Attempts, new(1)), p.core.Attempts())), cmp.Or(p.ending, Sparing), s.Player.filled()
	if len(s.Start.Players) == 0 {
		s.Start.Players = pacifist.Roster(foes)
	}
	if p.core.InTurns() {
		s.Player.SlipsPerMinute = new(fixed.Milli)
	} else {
		s.Player.SlipChance = new(fixed.Micro)
	}
}

func (p *Player) slips() bool {
	return *p.setup.Player.SlipsPerMinute > 0 || *p.setup.Player.SlipChance > 0
}

func (p *Player) prepareHits(party []pacifist.Player, foes []*pacifist.Profile) {
	for _, member := range party {
		p.falls = append(p.falls, pacifist.Event{Type: pacifist.EventDown, Actor: member.Name})
	}
	host := party[0].Name
	for _, f := range foes {
		if slices.ContainsFunc(f.Protected(), func(actor string) bool { return names.Fold(actor) == names.Fold(host) }) {
			source, _ := f.LethalSource(pacifist.DefaultSource)
			p.hurt = &pacifist.Event{Type: pacifist.EventDamage, Source: source, Target: host}
		}
	}
}

func (p *Player) prepareVotes(party []pacifist.Player, foes []*pacifist.Profile) {
	asksWhoSpares := func(f *pacifist.Profile) bool {
		return len(f.AskedActors()) > 0 && slices.ContainsFunc(f.Endings, func(end pacifist.Ending) bool { return end.By == string(pacifist.EventSpare) })
	}
	if len(party) == 1 || slices.ContainsFunc(foes, asksWhoSpares) {
		return
	}
	for _, member := range party {
		p.voters = append(p.voters, member.Name)
	}
}

// Setup is the one that it was given, with nothing left out, and with no more attempts than the rules allow.
func (p *Player) Setup() Setup { return p.setup }

// Steps counts the transitions of all the fights that it has played.
func (p *Player) Steps() []pacifist.StepCount { return p.live.Steps() }

// Play plays the fight whose seed is the stem, a slash and n.
func (p *Player) Play(stem string, n int) (Result, error) {
	if p.core.HasChance() {
		p.opening.Start.Seed = stem + "/" + strconv.Itoa(n)
	}
	return p.play(dice.New(stem).Fork(n))
}

// Replay plays the fight with this seed, and gives its events.
func (p *Player) Replay(seed string) (Fight, error) {
	if p.core.HasChance() {
		p.opening.Start.Seed = seed
	}
	p.isReplay, p.events = true, []pacifist.Event{}
	_, err := p.play(dice.New(seed))
	p.isReplay = false
	// A call's clock stops at its last event, so one that changes nothing runs it to the end.
	if now := p.live.Now(); now > p.lastEvent && !p.core.InTurns() {
		p.events = append(p.events, pacifist.Event{At: now, Type: pacifist.EventResume})
	}
	if len(p.events) > pacifist.MaxEvents && err == nil {
		return Fight{}, fault.At(fault.InvalidRequest, "/fight", "has over %d events, more than a call of advance takes; give fewer attempts or slips, or another fight", pacifist.MaxEvents)
	}
	return Fight{p.opening.Start, p.opening.Assists, p.events}, err
}

var retry = pacifist.Event{Type: pacifist.EventRetry}

func (p *Player) play(luck dice.Dice) (result Result, err error) {
	if err := p.live.Open(&p.opening); err != nil {
		return Result{}, err
	}
	began := p.live.Now()
	p.lastEvent = began - 1
	var reason Reason
	var hadWay bool
	for goOn := true; goOn; goOn = result.Attempts < *p.setup.Attempts && p.retry() {
		result.Attempts++
		reason = p.attempt.play(p, luck.Fork(result.Attempts), nil)
		hadWay = hadWay || p.attempt.hadWay
	}
	if p.hasReached(p.live) {
		result.Reached, result.Time = true, p.live.Now()-began
	} else {
		result.Failure = p.failure(reason)
	}
	if !result.Reached && !hadWay {
		result.NoWay = p.noWay(reason)
	}
	p.playEnding()
	return result, cmp.Or(p.attempt.err, p.live.Err())
}

// retry reports whether there is to be another attempt.
func (p *Player) retry() bool {
	if p.attempt.isOver() {
		return false
	}
	p.waitToSend()
	if p.attempt.isOver() { // That millisecond may have ended the fight.
		return false
	}
	p.live.NewAttacks() // They were the last attempt's.
	p.send(&retry)
	return true
}

// playEnding runs the clock on after a result, so that the steps are those of real play.
func (p *Player) playEnding() {
	if p.live.Result() != "" {
		p.runChanges(never)
	}
}

// runChanges runs the clock from one change to the next, up to a time, so that no step is skipped.
func (p *Player) runChanges(until fixed.Milli) {
	for next := p.live.NextChange(); next >= 0 && next <= until && p.live.Err() == nil; next = p.live.NextChange() {
		p.live.RunUntil(next)
	}
}

// waitToSend keeps two events out of one instant, in which a call of advance might take them in another order.
func (p *Player) waitToSend() {
	if !p.core.InTurns() && p.live.Now() <= p.lastEvent {
		p.live.RunUntil(p.lastEvent + 1)
	}
}

func (p *Player) send(event *pacifist.Event) {
	p.waitToSend()
	p.lastEvent = p.live.Now()
	p.live.Take(event)
	if p.isReplay && len(p.events) <= pacifist.MaxEvents {
		sent := *event
		sent.At = 0
		if !p.core.InTurns() {
			sent.At = p.lastEvent
		}
		p.events = append(p.events, sent)
	}
}
