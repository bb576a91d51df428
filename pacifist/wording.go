package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/validate"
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
	// Escaped, Mixed and Lost are for those results.
	Escaped string `json:"escaped,omitzero"`
	Mixed   string `json:"mixed,omitzero"`
	Lost    string `json:"lost,omitzero"`
}

// style is how a status is shown, or a result whose status is failed. In the fallback, % stands for the boss.
type style struct {
	status                           Status
	shape, sound                     string
	caption, fallback, groupFallback string
}

func (c *Captions) styles() []style {
	return []style{
		{StatusUnavailable, "dot", "", c.Unavailable, "% cannot be spared yet.", ""},
		{StatusTracking, "ring", "", c.Tracking, "A way to spare % is opening.", "The fight is on."},
		{StatusReset, "broken_ring", "reset", c.Reset, "Progress toward sparing % is broken.", ""},
		{StatusConditionComplete, "full_ring", "", c.ConditionComplete, "% wavers.", ""},
		{StatusChoiceOffered, "diamond", "offer", c.ChoiceOffered, "% can be spared.", "A foe can be spared."},
		{StatusChoiceCommitted, "full_diamond", "", c.ChoiceCommitted, "% will live.", ""},
		{StatusResolving, "full_diamond", "", c.Resolving, "% stands down.", "The fight is ending."},
		{StatusSpared, "star", "spared", c.Spared, "% is spared.", "Every foe is spared."},
		{StatusFailed, "cross", "lock", c.Failed, "% can no longer be spared.", ""},
		{Status(Defeated), "square", "defeated", c.Defeated, "% is defeated.", "Every foe is defeated."},
		{Status(Escaped), "chevron", "escaped", c.Escaped, "The fight with % ends in an escape.", "The fight ends in an escape."},
		{Status(Mixed), "half_star", "mixed", c.Mixed, "", "The foes meet different ends."},
		{Status(Lost), "triangle", "lost", c.Lost, "The fight with % is lost.", "The fight is lost."},
		{StatusEncounterReset, "arrow", "reset", c.EncounterReset, "The encounter resets.", "The encounter resets."},
	}
}

func (c *Captions) validate(r *validate.Report) {
	for _, style := range c.styles() {
		r.Text("/"+strings.ReplaceAll(string(style.status), "-", "_"), style.caption)
	}
}

// wording is the text that depends on the rules alone, made once.
type wording struct {
	looks map[Status]*look
	// hopeless has the looks of two statuses for a foe who will make no offer, whose stock captions would promise one.
	hopeless map[Status]*look
	boss     word
	// These are the actions and sources that undo the route, before the condition is met and after.
	resets, locks               []word
	resetsOnceMet, locksOnceMet []word
}

type look struct {
	signal Signal
	shape  string
}

func (c *foeRules) compileWording() wording {
	w := wording{looks: map[Status]*look{}, boss: word{c.rules.Boss.Name, c.rules.Boss.Name}, resets: c.inputWords(Reset), locks: c.inputWords(Close)}
	w.locksOnceMet = w.locks
	switch c.rules.AfterComplete {
	case Close:
		w.locksOnceMet = c.inputWords(Reset, Close)
	case Reset:
		w.resetsOnceMet = w.resets
	}
	for _, style := range c.rules.Captions.styles() {
		fallback := strings.Replace(style.fallback, "%", c.rules.Boss.Name, 1)
		if len(c.rules.Foes) > 0 {
			fallback = style.groupFallback
		}
		w.looks[style.status] = &look{shape: style.shape, signal: Signal{
			Type: SignalStatus, Name: string(style.status), Key: "status." + string(style.status), Sound: style.sound, Caption: cmp.Or(style.caption, fallback),
		}}
	}
	for _, result := range []Result{Defeated, Escaped, Mixed, Lost} {
		w.looks[Status(result)].signal.Name = string(StatusFailed)
	}
	w.hopeless = map[Status]*look{}
	for status, caption := range map[Status]string{StatusUnavailable: c.rules.Captions.Unavailable, StatusTracking: c.rules.Captions.Tracking} {
		w.hopeless[status] = new(*w.looks[status])
		w.hopeless[status].signal.Caption = cmp.Or(caption, c.rules.Boss.Name+" fights on.")
	}
	return w
}

// inputWords leaves out a source that has its effect from default_damage.
func (c *foeRules) inputWords(effects ...Effect) []word {
	var words []word
	for _, in := range slices.Concat(sortedInputs(c.actions), sortedInputs(c.sources)) {
		if effect := in.sureEffect(); slices.Contains(effects, effect) && (!in.isImplied || effect != in.effect) {
			words = append(words, in.word)
		}
	}
	return words
}

// look is how the foe's present status is shown.
func (f *foe) look() *look {
	if (f.condition == nil || len(f.askedStory.names) > 0) && f.in(StatusUnavailable, StatusTracking) && !f.mayOffer() {
		return f.wording.hopeless[f.Status]
	}
	return f.wording.look(f.Status, f.Result)
}

// mayOffer is false if the foe has no condition, or if the story rules it out.
func (f *foe) mayOffer() bool {
	if !f.prospects.known && f.condition != nil {
		work := f.fight.work // Once a call is free, so that a caption never costs a call its reply.
		f.prospects = prospects{known: true, mayOpen: f.canTurn(f.opensWhen, true), mayMeet: f.mayMeet(f.condition)}
		f.fight.work = work
	}
	return f.prospects.mayMeet && (f.prospects.mayOpen || f.Status != StatusUnavailable)
}

// prospects are what the story leaves possible, which is the same throughout a call.
type prospects struct{ known, mayOpen, mayMeet bool }

func (f *foe) mayMeet(n *node) bool {
	switch {
	case n.leaf != nil:
		return f.canTurn(n.leaf.describe().asks, true)
	case n.join == joinAny:
		return slices.ContainsFunc(n.children, f.mayMeet)
	}
	return every(n.children, f.mayMeet)
}

func (w *wording) look(status Status, result Result) *look {
	if status == StatusFailed && result != "" {
		status = Status(result)
	}
	return w.looks[status]
}
