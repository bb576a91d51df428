package pacifist

import "slices"

// This file has what a tool may ask about a foe's checks.

// claims has every check of the rules, for looking through.
func (p *Profile) claims() *claim {
	c := allOf(p.opening, allOf(p.gates...), p.lock)
	for _, end := range p.compiled.endings {
		c.parts = append(c.parts, p.whens[end])
	}
	c.parts = append(c.parts, p.causes.firing...)
	return c
}

// AskedFlags lists the flag of each requirement and check that asks about one, in order.
func (p *Profile) AskedFlags() (flags []string) {
	for b := range p.claims().bounds() {
		if is[flagFact](b.fact) {
			flags = append(flags, b.flagName)
		}
	}
	return flags
}

// AskedSources lists the sources of damage that its endings ask about.
func (p *Profile) AskedSources() []string { return convert(p.compiled.askedSources, (*input).String) }

// AsksAlone reports whether any check asks about the other foes having their results.
func (p *Profile) AsksAlone() bool { return asks[aloneFact](p.claims()) }

// MayNeedWounds reports whether a loss of health can open anything.
func (p *Profile) MayNeedWounds() bool {
	return asks[hurtFact](p.claims()) || p.anyFormulaReads(ofHealth) ||
		slices.ContainsFunc(p.compiled.endings, func(end *namedEnding) bool {
			return end.Chance != nil && end.chance == nil && *end.Chance.FullHealth == 0
		})
}

// WoundsLock reports whether a loss of health can bring lock_when about.
func (p *Profile) WoundsLock() bool {
	return p.lock.has(func(b *bound) bool {
		return is[hurtFact](b.fact) && (!b.admits(0) || b.outside && b.high < b.most) || b.value != nil && b.value.of.reads(ofHealth)
	})
}

// OpensLate reports whether tracking requires something that a player can put off.
func (p *Profile) OpensLate() bool {
	return p.opening.has(func(b *bound) bool { return !isFixedInASearch(b.fact) })
}

// LockedOnEntry reports whether lock_when holds from a start with these flags, whatever the phase and the story.
func (p *Profile) LockedOnEntry(flags []string) bool {
	entry, first := p.core.factsAt(Start{Flags: flags}), p.compiled.atStart()
	return !p.lock.not().allows(func(about fact) (int64, bool) {
		isOpen := slices.ContainsFunc(p.causesOf(about), func(c cause) bool { return slices.Contains(p.compiled.startTriggers, c.trigger) })
		if k, isFormula := about.(formulaFact); isFormula {
			return bit(k.holds(first, nil)), !isOpen && !k.readsStory()
		}
		return entry[about], !isOpen && !is[phaseFact](about) && !is[storyFact](about)
	})
}

// isShared reports whether a fact is a flag that another foe's result gives.
func (p *Profile) isShared(about fact) bool {
	flag, isFlag := about.(flagFact)
	return isFlag && p.SharedFlags[flag.key]
}

// fromOthers reports whether only the results of other foes can change a fact.
func (p *Profile) fromOthers(about fact) bool { return is[aloneFact](about) || p.isShared(about) }

// routeNeeds is what must hold at some time for the route to be finished.
func (p *Profile) routeNeeds() *claim {
	if !p.HasRoute() {
		return impossible
	}
	return allOf(p.opening, p.gatesUnder(p.compiled.condition, false))
}

// gatesUnder joins the checks under a node. With atOnce, it keeps only those that must hold at the moment that the node is met.
func (p *Profile) gatesUnder(n *node, atOnce bool) *claim {
	switch {
	case n.leaf != nil && atOnce && !n.lapses:
		return always
	case n.leaf != nil:
		return p.gates[n.slot]
	case n.join == joinThen && atOnce:
		return p.gatesUnder(n.children[len(n.children)-1], atOnce)
	}
	return &claim{either: n.join == joinAny, parts: convert(n.children, func(child *node) *claim { return p.gatesUnder(child, atOnce) })}
}

// helpsProgress is the gates, and that the route's actions have no open ending, which would take them instead.
func (p *Profile) helpsProgress() *claim {
	c := allOf(slices.Clone(p.gates)...)
	for _, name := range p.RouteActions() {
		for _, end := range p.actionNamed(name).endings {
			c.parts = append(c.parts, p.unless[end])
		}
	}
	return c
}
