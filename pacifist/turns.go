package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Under turns, a turn stands where a second would, and the clock moves only after an end_turn.

// EndTurn is the action that moves a clock of turns.
const EndTurn = "end_turn"

// turnPart is where in a turn the fight is. It decides whether that turn counts toward what starts now.
type turnPart int

const (
	duringTurn turnPart = iota
	// endingTurn is while the foes take the end_turn as an action, and betweenTurns while the clock then moves.
	endingTurn
	betweenTurns
)

var turnEnders = map[string]bool{EndTurn: true}

// EndsTurn reports whether the event is the action [EndTurn], in any case.
func (event *Event) EndsTurn() bool {
	if event.Type != EventAction {
		return false
	}
	_, ends := names.Find(turnEnders, event.Name)
	return ends
}

// playTurns takes events as listed, each by itself.
func (g *fight) playTurns(events []Event) {
	queue := make([]delivery, len(events))
	for i := 0; i < len(queue) && g.mayGoOn(); i++ {
		g.takeAlone(&events[i], queue[i:i+1], i)
	}
}

// takeAlone makes an event an instant of its own, in a list with room for one.
func (g *fight) takeAlone(event *Event, instant []delivery, index int) {
	instant[0] = delivery{Event: event, index: index, waiting: everyFoe}
	g.inTurn(event, func() bool {
		g.takeInstant(instant)
		return instant[0].taken
	}, g.runUntil)
}

// inTurn has an event taken. If it is taken and ends a turn, it then has the clock run on.
func (g *fight) inTurn(event *Event, take func() (taken bool), runUntil func(fixed.Milli)) {
	if g.core.inTurns && event.EndsTurn() {
		g.turnPart = endingTurn
	}
	taken := take()
	if taken && g.turnPart == endingTurn {
		g.turnPart = betweenTurns
		runUntil(max(g.Now, min(g.Now+fixed.Unit, maxTurns*fixed.Unit)))
	}
	g.turnPart = duringTurn
}

// onTheClock rounds a time up to one that the clock can show.
func (c *foeRules) onTheClock(time fixed.Milli) fixed.Milli {
	if !c.inTurns || time == never {
		return time
	}
	return (time + fixed.Unit - 1) / fixed.Unit * fixed.Unit
}

// restOfTurn is one turn if the fight is in one of these parts of one. Otherwise it is 0.
func (f *foe) restOfTurn(parts ...turnPart) fixed.Milli {
	if f.inTurns && slices.Contains(parts, f.fight.turnPart) {
		return fixed.Unit
	}
	return 0
}

// compileClock takes the clock of the group, which is empty for a lone boss.
func (c *foeRules) compileClock(r *validate.Report, ofGroup Clock) {
	rules := c.rules
	validate.OptionalOneOf(r, "/clock", rules.Clock)
	c.inTurns = cmp.Or(rules.Clock, ofGroup) == ClockTurns
	if !c.inTurns {
		return
	}
	c.useAction(r, "/clock", EndTurn)
	rules.Resolve = Resolve{} // An ending plays at once.
	wholeTurns(r, "/start/delay", rules.Start.Delay)
	wholeTurns(r, "/restart_after", rules.RestartAfter)
	wholeTurns(r, "/choice/delay", rules.Choice.Delay)
	wholeTurns(r, "/choice/window", rules.Choice.Window)
	wholeTurns(r, "/choice/buffer", rules.Choice.Buffer)
	wholeTurns(r, "/pattern/every", rules.Pattern.Every)
	for i, attack := range rules.Pattern.Attacks {
		r.Item("/pattern/attacks", i, func() {
			wholeTurns(r, "/at", attack.At)
			wholeTurns(r, "/until", attack.Until)
		})
	}
}

func wholeTurns(r *validate.Report, pointer string, time fixed.Milli) {
	if time%fixed.Unit != 0 {
		r.Addf(pointer, "is %v, but under clock: turns it counts turns; give a whole number", time)
	}
}

// compileWait gives the length of a node that has both seconds and turns, of which only the clock's unit may be given.
func (c *foeRules) compileWait(r *validate.Report, seconds fixed.Milli, turns *int) fixed.Milli {
	switch {
	case c.rules.Clock != "" && !slices.Contains(clocks, string(c.rules.Clock)): // That has been reported, and either unit may be meant.
	case !c.inTurns && turns != nil:
		r.Addf("/turns", "needs clock: turns; set that, or give seconds")
	case c.inTurns && seconds != 0:
		r.Addf("/seconds", "means nothing under clock: turns; give turns")
	case turns != nil:
		validate.Range(r, "/turns", *turns, 0, maxCount)
		return fixed.Milli(*turns) * fixed.Unit
	default:
		r.Time("/seconds", seconds)
	}
	return seconds
}
