package player

import (
	"strconv"

	"github.com/rulesd/rulesd/base/dice"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/pacifist"
)

// Which way is best depends on who plays: a long wait suits the slow, and a short scramble the clumsy.
// So the player practises each, on dice that no fight has.

const (
	practiceAttempts = 200
	practiceSeed     = "practice"
	maxQuicker       = 3
)

// score is how practice went.
type score struct {
	failures int
	// time is that of the successes.
	time fixed.Milli
}

// beats wants a clearly shorter time where the failures are the same, since earlier plans are the plainer ones.
func (s score) beats(other score) bool {
	return s.failures < other.failures || s.failures == other.failures && s.time < other.time/10*9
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
	best = plans[0]
	if len(plans) == 1 {
		return best, false
	}

	// The understudy has a fight of its own, so that the player's steps do not count its practice.
	understudy := *b.player
	understudy.live, understudy.attempt, understudy.isReplay = b.player.playedCore.NewLive(b.player.stop), attempt{}, false
	record := understudy.practise(best, *state, practiceAttempts)
	for _, p := range plans[1:] {
		if s := understudy.practise(p, *state, record.failures); s.beats(record) {
			best, record = p, s
		}
	}
	return best, false
}

// plansLike gives the plan of a way, and then each that is clearly quicker than the last.
func (b *planBook) plansLike(state *pacifist.State, way *check.Directions) (plans []*plan) {
	keep := func(p *plan) {
		if p != nil && (plans == nil || p.time < plans[len(plans)-1].time) {
			plans = append(plans, p)
		}
	}
	for tries := 0; way != nil; tries++ {
		keep(b.planOf(way))
		if b.player.live.Foes() > 1 {
			keep(b.planOnAll(way))
		}
		if plans == nil || plans[len(plans)-1].time == 0 || tries == maxQuicker {
			break
		}
		way = b.guide.Quicker(state, way.Style, plans[len(plans)-1].time*3/4)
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
	return s
}
