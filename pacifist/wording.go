package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/internal/support/validate"
)

// Captions is the rule set's own words for each status. An empty one gets a plain default.
type Captions struct {
	Unavailable       string `json:"unavailable,omitzero"`
	Tracking          string `json:"tracking,omitzero"`
	Reset             string `json:"reset,omitzero"`
	ConditionComplete string `json:"condition_complete,omitzero"`
	ChoiceOffered     string `json:"choice_offered,omitzero"`
	ChoiceCommitted   string `json:"choice_committed,omitzero"`
	Resolving         string `json:"resolving,omitzero"`
	Spared            string `json:"spared,omitzero"`
	// Failed is for a route that is shut, and Defeated for a boss that is dead.
	Failed         string `json:"failed,omitzero"`
	Defeated       string `json:"defeated,omitzero"`
	EncounterReset string `json:"encounter_reset,omitzero"`
}

// statusDefeated is how StatusFailed looks once the boss is dead. No state has it.
const statusDefeated Status = "defeated"

// style is how a status is shown. In the fallback, % stands for the boss.
type style struct {
	status            Status
	shape, sound      string
	caption, fallback string
}

func (c *Captions) styles() []style {
	return []style{
		{StatusUnavailable, "dot", "", c.Unavailable, "% cannot be spared yet."},
		{StatusTracking, "ring", "", c.Tracking, "A way to spare % is opening."},
		{StatusReset, "broken_ring", "reset", c.Reset, "Progress toward sparing % is broken."},
		{StatusConditionComplete, "full_ring", "", c.ConditionComplete, "% wavers."},
		{StatusChoiceOffered, "diamond", "offer", c.ChoiceOffered, "% can be spared."},
		{StatusChoiceCommitted, "full_diamond", "", c.ChoiceCommitted, "% will live."},
		{StatusResolving, "full_diamond", "", c.Resolving, "% stands down."},
		{StatusSpared, "star", "spared", c.Spared, "% is spared."},
		{StatusFailed, "cross", "lock", c.Failed, "% can no longer be spared."},
		{statusDefeated, "square", "defeated", c.Defeated, "% is defeated."},
		{StatusEncounterReset, "arrow", "reset", c.EncounterReset, "The encounter resets."},
	}
}

func (c *Captions) check(r *validate.Report) {
	for _, style := range c.styles() {
		r.Text("/"+strings.ReplaceAll(string(style.status), "-", "_"), style.caption)
	}
}

// wording is the text that depends on the rules alone, made once.
type wording struct {
	looks map[Status]*look
	// These are sentences, or empty.
	resets, locks string
	// onceMet is what can still undo the route after the condition is met.
	onceMet string
}

type look struct {
	signal Signal
	shape  string
}

func (c *Core) compileWording() wording {
	const shutBy = " The route is shut by: "
	w := wording{
		looks:  map[Status]*look{},
		resets: c.listTriggers(" Progress is reset by: ", Reset),
		locks:  c.listTriggers(shutBy, Close),
	}
	switch c.rules.AfterComplete {
	case Close:
		w.onceMet = c.listTriggers(shutBy, Reset, Close)
	case Reset:
		w.onceMet = w.resets + w.locks
	default:
		w.onceMet = w.locks
	}
	for _, style := range c.rules.Captions.styles() {
		w.looks[style.status] = &look{shape: style.shape, signal: Signal{
			Type: SignalStatus, Name: string(style.status), Key: "status." + string(style.status), Sound: style.sound,
			Caption: cmp.Or(style.caption, strings.Replace(style.fallback, "%", c.rules.Boss.Name, 1)),
		}}
	}
	w.looks[statusDefeated].signal.Name = string(StatusFailed)
	return w
}

func (c *Core) listTriggers(lead string, effects ...Effect) string {
	list := slices.Concat(triggerNames(c.actions, effects...), triggerNames(c.sources, effects...))
	if len(list) == 0 {
		return ""
	}
	return lead + strings.Join(list, ", ") + "."
}

func (e *encounter) look() *look {
	if e.route.status == StatusFailed && e.ending.result == Defeated {
		return e.wording.looks[statusDefeated]
	}
	return e.wording.looks[e.route.status]
}
