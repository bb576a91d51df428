// Package check studies a pacifist rule set: whether its routes and endings can be reached, what a loadout does to them, and what they ask of the players.
package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// Rules looks for a way through the route and to each ending, and from those plays
// races through a real referee, against ledgers in memory.
func Rules(ctx context.Context, l *lab.Lab, request *Request) (*Report, error) {
	set, err := l.Find(ctx, rules.Pacifist, request.Subject)
	if err != nil {
		return nil, err
	}
	if _, err := set.Pacifist().Advance(&pacifist.Request{Assists: request.Assists}); err != nil { // The core judges them.
		return nil, err
	}
	var r validate.Report
	story.Validate(&r, "/story", request.Story, story.MaxFlags)
	if !r.OK() {
		return nil, r.Err(fault.InvalidRequest)
	}
	return run(ctx, l, set, request, scripts, newMemory)
}

func newMemory() ledger.Ledger { return new(ledger.Memory) }

// checker is one check in progress.
type checker struct {
	*planner
	// inCompany is a boss as one foe of two, if its checks ask whether it is alone.
	inCompany  *planner
	newSandbox func() *sandbox
	report     *Report
	hasteLooks int
}

const maxHasteLooks = 8

func run(ctx context.Context, l *lab.Lab, set *rules.Set, request *Request, scripts []script, newLedger func() ledger.Ledger) (*Report, error) {
	c, err := newChecker(set, request, newLedger)
	if err != nil {
		return nil, err
	}
	w, routesOK := c.checkRoutes(&budget{maxMoveWeight * min(2, len(c.foes)), ctx.Err})
	byEnding := c.checkEndings(ctx, &budget{2 * maxMoveWeight, ctx.Err})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report := c.report
	report.OK = routesOK && !slices.ContainsFunc(report.Endings, func(e EndingCheck) bool { return !e.OK })
	c.sumUp(w, byEnding)
	if len(request.Story) > 0 && !report.OK {
		report.blameStory()
	}
	w = preferred(w, byEnding)
	if w == nil || !routesOK {
		return report, nil
	}

	report.Start, report.Witness = w.start, c.shown(w)
	for i := range scripts {
		scenario, err := scripts[i].play(ctx, l.Options, c, w)
		if err != nil {
			return nil, err
		}
		report.Scenarios, report.OK = append(report.Scenarios, scenario), report.OK && scenario.OK
		if l.Options.Progress != nil {
			l.Options.Progress(i+1, len(scripts))
		}
	}
	return report, nil
}

// blameStory qualifies each failure, since the search takes a check that the given story fails for one that can never hold.
func (r *Report) blameStory() {
	const preface = "In the story that was given, which may be the cause: "
	r.Search.Message = preface + r.Search.Message
	for i := range r.Endings {
		if ending := &r.Endings[i]; !ending.OK {
			ending.Message = preface + ending.Message
		}
	}
}

func newChecker(set *rules.Set, request *Request, newLedger func() ledger.Ledger) (*checker, error) {
	// Overrides make drafts, which would never meet the ledger. As a version, the set does.
	set, err := set.WithVersion(set.Version())
	if err != nil {
		return nil, err
	}
	source := referee.Sets(set)
	plannerOf := func(core *pacifist.Core) *planner {
		if len(request.Story) > 0 {
			core = core.InStory(story.TallyOf(request.Story))
		}
		return newPlanner(core, request.Assists)
	}
	c := &checker{planner: plannerOf(set.Pacifist()), newSandbox: func() *sandbox { return sandboxOn(source, set.String(), newLedger()) }}
	if !c.isGroup() && c.asksAlone {
		pair, err := pacifist.Compile(withCompany(c.foes[0].Rules), pacifist.Origin{})
		if err != nil {
			return nil, err
		}
		c.inCompany = plannerOf(pair)
	}
	c.report = &Report{
		Rules: set.String(), Clock: c.core.Clock(), Witness: []pacifist.Event{}, Scenarios: []Scenario{}, Endings: []EndingCheck{}, Warnings: warningsOf(c.encounter),
	}
	return c, nil
}

// withCompany is a group of a boss and another foe, who does nothing.
func withCompany(boss *pacifist.Rules) pacifist.Rules {
	idle := &pacifist.Rules{
		Boss: pacifist.Boss{Name: "Another", Health: 1}, InFlight: boss.InFlight, AfterComplete: boss.AfterComplete, Choice: boss.Choice, Clock: boss.Clock,
		Endings:  []pacifist.Ending{{Name: "gone", By: "kill", Result: pacifist.Defeated}},
		Outcomes: pacifist.Outcomes{Spared: new(pacifist.Outcome), Defeated: new(pacifist.Outcome)},
	}
	return pacifist.Rules{Foes: []pacifist.Foe{{Name: "foe", Pacifist: boss}, {Name: "another", Pacifist: idle}}}
}

// needsGroup reports whether a boss's goal, which it cannot reach by itself, is within reach beside another foe.
func (c *checker) needsGroup(g *pacifist.Goal, b *budget) bool {
	if c.inCompany == nil {
		return false
	}
	if c.isIntricate() { // The search alone may have had no end, and so have left nothing.
		b = &budget{max(b.left, 10*glimpse), b.stop}
	}
	w, _ := c.inCompany.find(c.inCompany.roles[0].goals[slices.Index(c.roles[0].goals, g)], b)
	return w != nil
}

// warn takes nil for a warning about a whole group.
func (c *checker) warn(about *pacifist.Profile, code, message string) {
	warning := Warning{Code: code, Message: message}
	if about != nil {
		warning.Foe, warning.Message = about.Name, naming(about, message)
	}
	c.report.Warnings = append(c.report.Warnings, warning)
}

func (c *checker) warnOfHaste(g *pacifist.Goal, w *witness, aim string, b *budget) {
	// Each look is a search of its own, so a set gets only a few.
	if c.hasteLooks == maxHasteLooks || !w.isHasty() || c.core.InTurns() {
		return
	}
	c.hasteLooks++
	if c.needsHaste(g, w, b.stop) {
		c.warn(g.Foe, "too_fast", aim+" was found only at over ten presses a second, which few players can keep up; slow its drift, or make each press count for more.")
	}
}

func (c *checker) warnOfPassiveBlows(w *witness, f *pacifist.Profile, aim string) {
	for _, event := range w.lead {
		if event.Type == pacifist.EventDamage && event.Amount != nil && event.Target == f.Name && f.IsIncidental(event.Source) {
			c.warn(f, "passive_damage_only", fmt.Sprintf(
				"%s needs the foe hurt, and only passive damage, such as %s, was found to work; make a player's blow neutral under damage.", aim, event.Source))
			return
		}
	}
}
