package check

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/pacifist"
)

// The players of a scenario. The host plays the witness, unless that has players of its own. The first of those is then the host.
const (
	host  = "host"
	guest = "guest"
)

// script is a kind of race: steps that all fall in one instant, in any order.
type script struct {
	name  string
	steps []step
	coop  bool
	// startsOver has the whole route played again after the steps.
	startsOver bool
}

type step struct {
	name string
	take func(*race)
}

var scripts = []script{
	{name: "same_frame", steps: []step{spare, blow(host)}},
	{name: "delayed_projectile", steps: []step{spare, projectile, nextCall}},
	{name: "damage_over_time", steps: []step{spare, firstTick, lastTick}},
	{name: "split_vote", steps: []step{spare, fight, blow(guest)}, coop: true},
	{name: "interruption", steps: []step{spare, event(pacifist.EventInterrupt, host), blow(host), event(pacifist.EventResume, host)}},
	{name: "disconnect", steps: []step{spare, event(pacifist.EventLeave, guest), blow(guest), event(pacifist.EventJoin, guest)}, coop: true},
	{name: "rollback", steps: []step{spare, rollback, blow(host)}},
	{name: "retry_after_failure", steps: []step{event(pacifist.EventDown, host), retry, spare, blow(host)}, startsOver: true},
	{name: "checkpoint_reload", steps: []step{spare, blow(host), retry, oldSave}, startsOver: true},
	{name: "repeated_input", steps: []step{spare, spare, blow(host), resend}},
}

var (
	spare = step{"spare by " + host, (*race).commit}
	fight = step{"fight by " + guest, func(r *race) {
		r.add(pacifist.Event{Type: pacifist.EventFight, Actor: r.named(guest), Target: r.witness.foe.Name})
	}}
	retry = event(pacifist.EventRetry, host)
	// The shot has been in the air since before the encounter's clock began.
	projectile = step{"projectile", func(r *race) {
		shot := r.blow("projectile", r.damage)
		shot.Flight = min(r.at+1, validate.MaxTime)
		r.add(shot)
	}}
	firstTick = tick(func(damage fixed.Milli) fixed.Milli { return damage / 2 })
	lastTick  = tick(func(damage fixed.Milli) fixed.Milli { return damage - damage/2 })
	nextCall  = step{"a new call", (*race).send}
	resend    = step{"the last call sent again", (*race).resend}
	rollback  = step{"a rollback", (*race).rollBack}
	oldSave   = step{"an old save", (*race).loadOldSave}
)

func event(kind pacifist.EventType, actor string) step {
	return step{string(kind) + " by " + actor, func(r *race) { r.add(pacifist.Event{Type: kind, Actor: r.named(actor)}) }}
}

func blow(actor string) step {
	return step{"a blow by " + actor, func(r *race) {
		event := r.blow(pacifist.DefaultSource, r.damage)
		event.Actor = r.named(actor)
		r.add(event)
	}}
}

func tick(part func(damage fixed.Milli) fixed.Milli) step {
	return step{"a tick of damage", func(r *race) { r.add(r.blow("dot", part(r.damage))) }}
}

func (s *script) play(ctx context.Context, options lab.Options, c *checker, w *witness) (Scenario, error) {
	setup, err := s.setUp(ctx, c, w)
	if err != nil {
		return Scenario{}, err
	}
	orders, placings := slices.Collect(permutations(s.steps)), c.placingsOf(w.moments)
	problems := make([]string, len(placings))
	err = options.Each(ctx, len(placings), func(ctx context.Context, i int) (err error) {
		problems[i], err = setup.playEach(ctx, &placings[i], orders)
		return err
	})
	problem := cmp.Or(problems...)
	return Scenario{Name: s.name, OK: problem == "", Problem: problem, Orderings: len(placings) * len(orders), Results: placings}, err
}

// playEach counts the result of each order in the placing, and gives the first problem that any has.
func (setup *raceSetup) playEach(ctx context.Context, placing *Placing, orders [][]step) (firstProblem string, err error) {
	damage, err := setup.damageAt(ctx, placing)
	if err != nil {
		return "", err
	}
	for _, order := range orders {
		result, problem := setup.play(ctx, placing.At, damage, order)
		if err := ctx.Err(); err != nil {
			return "", err
		}
		placing.count(result)
		if problem != "" && firstProblem == "" {
			firstProblem = fmt.Sprintf("At %s, after %s: %s.", setup.when(placing.At), stepNames(order), problem)
		}
	}
	return firstProblem, nil
}

// placingsOf leaves out times that no clock can show.
func (e *encounter) placingsOf(moments []Placing) (placings []Placing) {
	for _, m := range moments {
		for _, offset := range e.offsets() {
			if at := m.At + offset; at >= 0 && at <= validate.MaxTime {
				placings = append(placings, Placing{Moment: m.Moment, Offset: offset, At: at}, Placing{Moment: m.Moment, Offset: offset, At: at, Lethal: true})
			}
		}
	}
	return placings
}

func (c *Counts) count(result pacifist.Result) {
	switch result {
	case pacifist.Spared:
		c.Spared++
	case pacifist.Defeated:
		c.Defeated++
	case pacifist.Escaped:
		c.Escaped++
	case pacifist.Lost:
		c.Lost++
	case pacifist.Mixed:
		c.Mixed++
	default:
		c.Undecided++
	}
}

func permutations(steps []step) iter.Seq[[]step] {
	return func(yield func([]step) bool) {
		if len(steps) == 0 {
			yield(nil)
		}
		for i, first := range steps {
			for rest := range permutations(slices.Concat(steps[:i], steps[i+1:])) {
				if !yield(append([]step{first}, rest...)) {
					return
				}
			}
		}
	}
}

func stepNames(order []step) string {
	words := make([]string, len(order))
	for i, step := range order {
		words[i] = step.name
	}
	return strings.Join(words, ", ")
}
