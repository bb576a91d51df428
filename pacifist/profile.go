package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
)

// Profile is what a tool may know of one foe's rules. It is read from their compiled
// form, so that a tool need not know any kind of node or check. Do not change it.
type Profile struct {
	// Name is what an event's target calls the foe. A lone boss has none.
	Name  string
	Rules *Rules
	// Leaves are those of the condition, in the order of a snapshot's Nodes.
	Leaves []Leaf
	// Endings have their By spelt as the rest of the rules spell it, and their Result filled in.
	Endings []Ending
	// SharedFlags has, folded, the story flags that the other foes' results can give it.
	SharedFlags map[string]bool
	// Checks is how many checks it has, and StoryAsked how many flags of the story they ask about.
	Checks, StoryAsked int

	// IsIntricate is set for every foe of a fight that has turns, variables, triggers, formulas, actors, a false offer or a group's own endings, or is [Core.Imagined].
	// A search must then take time and the offer as moves, and may have to try several beginnings.
	IsIntricate bool

	core *Core
	// target is what an event calls it, and members are the foes of an [OwnProfile].
	target  string
	members []*Profile
	// compiled has no pattern or milestones.
	compiled *foeRules
	// blows are the sources of damage by name, with the default first.
	blows []*input
	// opening is what tracking requires, and lock what shuts the route.
	opening, lock *claim
	// gates has the check, if any, under which each leaf makes progress, and whens that of each ending.
	gates []*claim
	whens map[*namedEnding]*claim
	// unless has the opposite of each of whens, which every later ending shares.
	unless map[*namedEnding]*claim

	causes causes
	// reaches is by the index of each variable.
	reaches  []reach
	formulas []*boundFormula
	// horizons is empty unless the core is imagined.
	horizons []horizon
	// rollsMatter is set if one lucky seed, and an amount, may not be enough to make every roll go well.
	rollsMatter bool
}

// Leaf describes one node of a condition, other than all, any or then.
type Leaf struct {
	// Actions are those that it names.
	Actions []string
	// Sources are the sources of damage that move a meter.
	Sources []string
	// Protects is the actor who must not be harmed, if any.
	Protects string
	// Resets is whether it can reset the route itself.
	Resets bool
	// Drains is set on a meter that drifts away from its goal, and Outlasts on a leaf that may be met while others are still awaited.
	Drains, Outlasts bool
	// It takes from WaitFrom to WaitUntil whatever the players do. These count
	// from the start of tracking, for the fastest players, and are equal if it has no wait.
	WaitFrom, WaitUntil fixed.Milli
}

// Profiles has one for each foe of a group, or for a lone boss.
func (c *Core) Profiles() []*Profile {
	quiet := c.Quiet()
	profiles := convert(quiet.foes, quiet.profileOf)
	for _, giver := range profiles {
		for _, p := range profiles {
			if p != giver {
				p.hearOf(giver)
			}
		}
	}
	return profiles
}

func (p *Profile) hearOf(other *Profile) {
	for _, flag := range other.StoryFlags() {
		p.SharedFlags[names.Fold(flag)] = true
	}
}

func (c *Core) isIntricate() bool {
	isFalseOffer := func(end *namedEnding) bool { return end.Result == Lost }
	return c.isImagined || c.inTurns || c.hasFormulaOrTrigger() || !c.lone && len(c.own.endings) > 0 || slices.ContainsFunc(c.foes, func(f *foeRules) bool {
		return len(f.askedActors.names) > 0 || slices.ContainsFunc(f.spareEndings, isFalseOffer)
	})
}

// Quiet returns the core without its patterns and milestones. They cannot change how a fight goes, and would cut a search's waits short.
func (c *Core) Quiet() *Core {
	return c.withFoes(func(rules *foeRules) { rules.pattern, rules.milestones = compilePattern(new(Pattern), ""), nil })
}

// withFoes copies the core, with a change to each foe.
func (c *Core) withFoes(change func(*foeRules)) *Core {
	changed := *c
	changed.foes = convert(c.foes, func(original *foeRules) *foeRules {
		rules := *original
		change(&rules)
		return &rules
	})
	return &changed
}

func (c *Core) profileOf(compiled *foeRules) *Profile {
	p := &Profile{
		Name: compiled.name, Rules: compiled.rules, Leaves: make([]Leaf, len(compiled.leaves)), SharedFlags: map[string]bool{},
		Checks: compiled.checks, StoryAsked: len(compiled.askedStory.names),
		IsIntricate: c.isIntricate(), target: compiled.name,
		core: c, compiled: compiled, blows: sortedInputs(compiled.sources), whens: map[*namedEnding]*claim{}, unless: map[*namedEnding]*claim{},
	}
	if i := slices.Index(p.blows, compiled.sources[DefaultSource]); i > 0 {
		p.blows = slices.Concat(p.blows[i:i+1], p.blows[:i], p.blows[i+1:])
	}
	p.indexTriggers()
	required := allOf(convert(p.Rules.Requires.Flags, flagIsSet)...)
	if phase := p.Rules.Requires.Phase; phase != 0 {
		required.parts = append(required.parts, phaseCheck(phase).claim(p))
	}
	p.opening, p.lock = allOf(required, p.claimOf(compiled.opensWhen, always)), p.claimOf(compiled.lockWhen, impossible)
	p.gates = convert(compiled.leaves, func(n *node) *claim { return p.claimOf(n.leaf.describe().asks, always) })
	if p.HasRoute() {
		compiled.condition.describe(p.Leaves, 0, false)
	}
	for _, end := range compiled.endings {
		p.Endings, p.whens[end] = append(p.Endings, end.Ending), p.claimOf(end.when, always)
		p.unless[end] = p.whens[end].not()
		p.rollsMatter = p.rollsMatter || end.Chance != nil && !c.isImagined && (p.IsIntricate || end.action == nil)
	}
	p.rollsMatter = p.rollsMatter || slices.ContainsFunc(compiled.triggers, func(t *trigger) bool { return len(t.picks) > 0 })
	p.formulas = p.allFormulas()
	if c.isImagined {
		p.horizons = p.findHorizons()
	}
	return p
}

// describe fills in the leaves under n, whose turn comes at start, and returns when n is met at the soonest.
func (n *node) describe(leaves []Leaf, start fixed.Milli, outlasts bool) (end fixed.Milli) {
	if n.leaf != nil {
		d := n.leaf.describe()
		m, isMeter := n.leaf.(*meter)
		leaves[n.slot] = Leaf{
			Actions: d.actions, Sources: d.sources, Protects: d.protects, Resets: d.resets, WaitFrom: start, WaitUntil: start + d.wait,
			Drains: isMeter && m.drift < 0, Outlasts: outlasts,
		}
		return start + d.wait
	}
	ends := make([]fixed.Milli, len(n.children))
	for i, child := range n.children {
		ends[i] = child.describe(leaves, start, outlasts || n.join == joinAll && len(n.children) > 1 || n.join == joinThen && i < len(n.children)-1)
		if n.join == joinThen {
			start = ends[i]
		}
	}
	if n.join == joinAny {
		return slices.Min(ends)
	}
	return slices.Max(ends)
}

// HasRoute reports whether it has a condition, and not only endings.
func (p *Profile) HasRoute() bool { return len(p.Leaves) > 0 }

// CanBeShutOut reports whether it has any way out that a failed route would shut.
func (p *Profile) CanBeShutOut() bool {
	return p.HasRoute() || slices.ContainsFunc(p.compiled.endings, (*namedEnding).needsRoute)
}

// InTurns reports whether its clock counts turns.
func (p *Profile) InTurns() bool { return p.compiled.inTurns }

// IsSearchedWhole reports whether a search that runs out of moves has shown that one attempt has no way.
// It has not if the rules hang on luck, on the start, on the moment of a move or on its amount, of which a search tries only some.
func (p *Profile) IsSearchedWhole() bool {
	c := p.compiled
	readsFreely := func(b *boundFormula) bool {
		return b.reads(ofHealth, ofAmount, ofAttempt) || b.reads(ofStory) && p.core.knownStory == nil ||
			b.soleVariable() == nil && slices.ContainsFunc(b.appendVariables(nil), p.isSetByGame)
	}
	copiesFromGame := func(t *trigger) bool { return slices.ContainsFunc(t.variablesRead(), p.isSetByGame) }
	hasAmounts := asks[hurtFact](p.claims()) || slices.ContainsFunc(p.meters(), func(m *meter) bool { return m != nil })
	readsEntry := slices.ContainsFunc(p.entryClaims(), func(k *claim) bool { return k.has(p.isStartable) }) || len(p.readAtEntry()) > 0
	return !p.rollsMatter && !readsEntry && !c.isGroup && len(c.askedActors.names) == 0 && (c.inTurns || len(c.drifting) == 0) && (len(c.triggers) == 0 || !hasAmounts) &&
		!slices.ContainsFunc(p.formulas, readsFreely) && !slices.ContainsFunc(c.triggers, copiesFromGame)
}

// IsAutomatic reports whether it is spared without anyone being asked.
func (p *Profile) IsAutomatic() bool { return p.Rules.Choice.Mode == ModeAutomatic }

// HasDeadline reports whether its offer can run out.
func (p *Profile) HasDeadline() bool { return !p.IsAutomatic() && p.Rules.Choice.Window > 0 }

// OfferAfter says when the offer opens and ends, for a condition that is met at this time. It ends only if [Profile.HasDeadline].
func (p *Profile) OfferAfter(completion fixed.Milli, assists Assists) (opens, deadline fixed.Milli) {
	opens = completion + p.Rules.Choice.Delay
	return opens, opens + p.compiled.window(assists)
}

// LocksOnceMet reports whether what would reset the route shuts it instead, between the condition being met and the spare.
func (p *Profile) LocksOnceMet() bool {
	instant := p.IsAutomatic() && p.Rules.Choice.Delay == 0
	return p.Rules.AfterComplete == Close && p.HasRoute() && !instant
}

// EndsUnattended reports whether time alone can take it past the point of no return.
func (p *Profile) EndsUnattended() bool {
	c := p.compiled
	if endTurn := p.actionNamed(EndTurn); len(c.watched) > 0 || c.inTurns && endTurn != nil && len(endTurn.triggers)+len(endTurn.endings) > 0 {
		return true
	}
	return p.HasRoute() && p.compiled.startAction == nil && (p.IsAutomatic() || p.HasDeadline() && p.Rules.Choice.OnExpiry == Close)
}

// StoryFlags lists those of all its results.
func (p *Profile) StoryFlags() []string {
	flags := slices.Concat(p.Rules.Outcomes.Spared.StoryFlags, p.Rules.Outcomes.Defeated.StoryFlags)
	for _, end := range p.Endings {
		flags = append(flags, end.StoryFlags...)
	}
	return flags
}

// RouteActions lists, once each, the actions that the start and the condition name.
func (p *Profile) RouteActions() []string {
	named := []string{p.Rules.Start.Action}
	for _, leaf := range p.Leaves {
		named = append(named, leaf.Actions...)
	}
	return names.Distinct(named)
}

// Protected lists, once each, the actors whom the condition says to keep from harm.
func (p *Profile) Protected() []string {
	return names.Distinct(convert(p.Leaves, func(leaf Leaf) string { return leaf.Protects }))
}
