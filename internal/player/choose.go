package player

import (
	"math"
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// Which way is best depends on who plays: a long wait suits the slow, and a short scramble the clumsy.
// So the player practises each, on dice that no fight has.

const (
	practiceAttempts = 400
	practiceSeed     = "practice"
	// Each quicker way takes three quarters of the time at most, and each slower one twice the time between moves.
	maxQuicker, maxSlower = 10, 2
)

// score is how practice went.
type score struct {
	failures int
	// time is the mean of the successes.
	time fixed.Milli
}

// beats goes by time where luck could explain the difference in failures. It wants a clearly shorter one, since earlier plans are the plainer.
func (s score) beats(other score) bool {
	if luck := leeway(min(s.failures, other.failures)); s.failures > other.failures+luck || other.failures > s.failures+luck {
		return s.failures < other.failures
	}
	return s.failures < practiceAttempts && s.time < other.time*9/10
}

// leeway is the standard error of the difference between two such counts.
func leeway(failures int) int {
	return int(math.Sqrt(float64(2*failures*(practiceAttempts-failures)) / practiceAttempts))
}

// choose gives the best plan for the start of an attempt, or nil and whether the search gave up.
func (b *planBook) choose(state *pacifist.State) (best *plan, gaveUp bool) {
	ways, gaveUp := b.guide.Choices(state)
	var plans []*plan
	for _, way := range ways {
		plans = append(plans, b.plansLike(state, way)...)
	}
	if len(plans) == 0 {
		return nil, gaveUp || len(ways) > 0
	}
	mayGainByCare := b.player.core.HasDriftingVariable() && !b.player.core.InTurns()
	if len(plans) == 1 && !mayGainByCare {
		return plans[0], false
	}

	// The understudy has a fight of its own, so that the player's steps do not count its practice.
	understudy := *b.player
	understudy.live, understudy.attempt, understudy.isReplay = b.player.playedCore.NewLive(b.player.stop), attempt{}, false
	best, record := plans[0], understudy.practise(plans[0], *state, practiceAttempts)
	try := func(p *plan) {
		if s := understudy.practise(p, *state, record.failures+leeway(record.failures)); s.beats(record) {
			best, record = p, s
		}
	}
	for _, p := range plans[1:] {
		try(p)
	}
	for way, i := ways[0], 0; mayGainByCare && record.failures > 0 && i < maxSlower; i++ {
		way = b.guide.Slower(state, way.Style)
		if way == nil {
			break
		}
		if p := b.planOf(way); p != nil {
			try(p)
		}
	}
	return best, false
}

// plansLike gives the plan of a way, and the two quickest that it finds like it.
func (b *planBook) plansLike(state *pacifist.State, way *check.Directions) (plans []*plan) {
	shortest := never
	keep := func(p *plan) {
		if p == nil || p.time >= shortest {
			return
		}
		shortest = p.time
		if !slices.ContainsFunc(plans, p.playsLike) {
			plans = append(plans, p)
		}
	}
	for tries := 0; way != nil; tries++ {
		keep(b.planOf(way))
		if b.player.live.Foes() > 1 {
			keep(b.planOnAll(way))
		}
		if plans == nil || shortest == 0 || tries == maxQuicker {
			break
		}
		way = b.guide.Quicker(state, way.Style, shortest*3/4)
	}
	if len(plans) > 3 {
		plans = slices.Delete(plans, 1, len(plans)-2)
	}
	return plans
}

// practise stops once it has had more than so many failures.
func (p *Player) practise(first *plan, state pacifist.State, mostFailures int) (s score) {
	for n := 1; n <= practiceAttempts && s.failures <= mostFailures && p.stop() == nil; n++ {
		state.Seed, state.Rolls = practiceSeed+"/"+strconv.Itoa(n), 0
		p.lastEvent = state.Now - 1
		if p.live.Open(&pacifist.Request{State: state}) == nil {
			p.attempt.play(p, dice.New(state.Seed), first)
		}
		if p.hasReached(p.live) {
			s.time += p.live.Now() - state.Now
		} else {
			s.failures++
		}
	}
	s.time /= fixed.Milli(max(1, practiceAttempts-s.failures))
	return s
}
