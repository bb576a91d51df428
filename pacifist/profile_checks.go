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
func (p *Profile) AsksAlone() bool { return p.compiled.asksAlone }

// MayNeedWounds reports whether a loss of health can open anything.
func (p *Profile) MayNeedWounds() bool {
	return asks[hurtFact](p.claims()) || p.anyFormulaReads(ofHealth) ||
		slices.ContainsFunc(p.compiled.endings, func(end *namedEnding) bool {
			return end.Chance != nil && end.chance == nil && *end.Chance.FullHealth <= p.core.odds
		})
}

// WoundsLock reports whether a loss of health can shut the route, through lock_when or a trigger.
func (p *Profile) WoundsLock() bool {
	return p.shutting().has(func(b *bound) bool {
		return is[hurtFact](b.fact) && (!b.admits(0) || b.outside && b.high < b.most) || b.value != nil && b.value.of.reads(ofHealth)
	})
}

// OpensLate reports whether tracking requires something that a player can put off.
func (p *Profile) OpensLate() bool {
	return p.opening.has(func(b *bound) bool { return !isFixedInASearch(b.fact) })
}

// LockedOnEntry reports whether lock_when or a trigger shuts the route at a start with these flags, whatever the phase, the story and luck.
func (p *Profile) LockedOnEntry(flags []string) bool {
	isUnknown := func(b *bound) bool {
		return is[phaseFact](b.fact) || is[storyFact](b.fact) || is[actorFact](b.fact) || b.value != nil && b.value.readsStory()
	}
	readsStory := func(t *trigger) bool {
		return slices.ContainsFunc(t.formulas(), func(b *boundFormula) bool { return b.reads(ofStory) })
	}
	if at := p.entered(flags); at != nil && at.fight.Rolls == 0 && !allOf(append(p.entryClaims(), p.lock)...).has(isUnknown) && !slices.ContainsFunc(p.compiled.startTriggers, readsStory) {
		return at.Locked
	}
	entry := p.core.factsAt(Start{Flags: flags})
	return !p.lock.not().allows(func(about fact) (int64, bool) {
		isKnown := is[flagFact](about) || is[hurtFact](about) || is[aloneFact](about) || is[variableFact](about)
		return entry[about], isKnown && len(p.causesOf(about)) == 0
	})
}

// entered is where the foe stands after a start with these flags. It is nil for rules that are not intricate, or that refuse the start.
func (p *Profile) entered(flags []string) *Position {
	if !p.IsIntricate || p.IsGroup() {
		return nil
	}
	reply, err := p.core.Advance(&Request{Start: Start{Flags: flags}})
	if err != nil {
		return nil
	}
	return p.In(&reply.State)
}

// shutting holds where lock_when does, or the check of a trigger that needs no event and may shut the route.
func (p *Profile) shutting() *claim {
	c := anyOf(p.lock)
	for _, t := range p.ownTriggers() {
		if t.worstEffect() == Close {
			c.parts = append(c.parts, p.causes.firing[t.index])
		}
	}
	return c
}

// FlagOutlastsRetry reports whether a trigger can set a flag that shuts the route, and that the next attempt still has.
func (p *Profile) FlagOutlastsRetry() bool {
	return p.shutting().has(func(b *bound) bool {
		flag, isFlag := b.fact.(flagFact)
		return isFlag && !b.outside && p.SetsFlag(flag.key) && !slices.Contains(p.compiled.clearedFlags, flag.key) &&
			!slices.ContainsFunc(p.causes.ofClearing[flag.key], func(c cause) bool { return slices.Contains(p.compiled.startTriggers, c.trigger) })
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
