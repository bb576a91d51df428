package pacifist

import (
	"cmp"
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Check is true or false at each moment. Exactly one of its fields is set.
type Check struct {
	Health *HealthBounds `json:"health,omitzero"`
	Flag   string        `json:"flag,omitzero"`
	Phase  *int          `json:"phase,omitzero"`
	Story  *StoryBounds  `json:"story,omitzero"`
	// Alone is whether every other foe of the group has its result.
	Alone *bool `json:"alone,omitzero"`
	// Status, as it was just before the event, and the Source of the blow are only for an ending.
	Status Status `json:"status,omitzero"`
	Source string `json:"source,omitzero"`

	All []Check `json:"all,omitempty"`
	Any []Check `json:"any,omitempty"`
	Not *Check  `json:"not,omitzero"`
}

// HealthBounds are shares of the starting health, and inclusive. At least one is set.
type HealthBounds struct {
	AtLeast *fixed.Micro `json:"at_least,omitzero"`
	AtMost  *fixed.Micro `json:"at_most,omitzero"`
}

type checkKind int

const (
	checkHealth checkKind = iota
	checkFlag
	checkPhase
	checkStory
	checkAlone
	checkStatus
	checkSource
	checkAll
	checkAny
	checkNot
)

// check has the fields that its kind needs.
type check struct {
	kind      checkKind
	low, high fixed.Micro
	flag      word
	flagKey   string
	phase     int
	// least and most bound a count of the story.
	least, most int
	status      Status
	source      *trigger
	children    []*check
}

// checkPlace is where a check stands, which decides what it may ask.
type checkPlace int

const (
	onRoute checkPlace = iota
	inEnding
)

// compileCheck gives nil, which always holds, for nil.
func (c *Core) compileCheck(r *validate.Report, pointer string, rules *Check, place checkPlace) (compiled *check) {
	if rules != nil {
		r.In(pointer, func() { compiled = c.compileKey(r, rules, place) })
	}
	return compiled
}

func (c *Core) compileKey(r *validate.Report, rules *Check, place checkPlace) *check {
	k, keys := new(check), 0
	if c.checks++; c.checks == maxChecks+1 {
		r.Addf("", "is one check too many; a rule set holds at most %d, counting those inside all, any and not", maxChecks)
	}
	has := func(kind checkKind, given bool) bool {
		if given {
			k.kind = kind
			keys++
		}
		return given
	}
	each := func(pointer string, children []Check) {
		for i := range children {
			r.Item(pointer, i, func() { k.children = append(k.children, c.compileKey(r, &children[i], place)) })
		}
	}
	const onlyInEnding = "can be asked only in an ending's when; use a flag here"

	if has(checkHealth, rules.Health != nil) {
		r.In("/health", func() { k.low, k.high = rules.Health.compile(r) })
	}
	if has(checkFlag, rules.Flag != "") {
		r.Name("/flag", rules.Flag)
		k.flag, k.flagKey = c.wordFor(rules.Flag), names.Fold(rules.Flag)
	}
	if has(checkPhase, rules.Phase != nil) {
		k.phase = *rules.Phase
		validate.Range(r, "/phase", k.phase, 1, maxCount)
	}
	if has(checkStory, rules.Story != nil) {
		r.In("/story", func() { k.least, k.most = rules.Story.compile(r) })
		k.flag, k.flagKey = c.wordFor(rules.Story.Flag), names.Fold(rules.Story.Flag)
		c.askStory(rules.Story.Flag)
	}
	if has(checkAlone, rules.Alone != nil) && !*rules.Alone {
		k.kind, k.children = checkNot, []*check{{kind: checkAlone}}
	}
	if has(checkStatus, rules.Status != "") {
		k.status = rules.Status
		if validate.OneOf(r, "/status", k.status); place != inEnding {
			r.Addf("/status", onlyInEnding)
		}
	}
	if has(checkSource, rules.Source != "") {
		if k.source = c.useSource(r, "/source", rules.Source); !slices.Contains(c.askedSources, k.source) {
			c.askedSources = append(c.askedSources, k.source)
		}
		if place != inEnding {
			r.Addf("/source", onlyInEnding)
		}
	}
	if has(checkAll, len(rules.All) > 0) {
		each("/all", rules.All)
	}
	if has(checkAny, len(rules.Any) > 0) {
		each("/any", rules.Any)
	}
	if has(checkNot, rules.Not != nil) {
		k.children = append(k.children, c.compileCheck(r, "/not", rules.Not, place))
	}

	switch {
	case keys == 0:
		r.Addf("", "asks nothing; give one of health, flag, phase, story, alone, status, source or not, or a list of checks under all or any")
	case keys > 1:
		r.Addf("", "has %d keys; to combine checks, list them under all or any", keys)
	}
	return k
}

func (b *HealthBounds) compile(r *validate.Report) (low, high fixed.Micro) {
	low, high = *cmp.Or(b.AtLeast, new(fixed.Micro)), *cmp.Or(b.AtMost, new(fixed.One))
	r.Fraction("/at_least", low)
	r.Fraction("/at_most", high)
	switch {
	case b.AtLeast == nil && b.AtMost == nil:
		r.Addf("", "has no bound; give at_most or at_least, as a share of the starting health")
	case b.AtLeast != nil && b.AtMost != nil && low > high:
		r.Addf("/at_least", "is above at_most, so the check never holds; swap them")
	}
	return low, high
}

// holds answers a check as things stand. blow is the source of the blow in hand, or nil.
func (e *encounter) holds(k *check, blow *trigger) bool {
	if k == nil {
		return true
	}
	e.work++
	switch k.kind {
	case checkHealth:
		return e.compareHealth(k.low) >= 0 && e.compareHealth(k.high) <= 0
	case checkFlag:
		return e.hasFlag(k.flagKey)
	case checkPhase:
		return e.boss.phase == k.phase
	case checkStory:
		return k.admits(e.story)
	case checkAlone:
		return e.group == nil || e.group.standing == 1
	case checkStatus:
		return e.route.status == k.status
	case checkSource:
		return blow == k.source
	case checkAll:
		return !slices.ContainsFunc(k.children, func(child *check) bool { return !e.holds(child, blow) })
	case checkAny:
		return slices.ContainsFunc(k.children, func(child *check) bool { return e.holds(child, blow) })
	}
	return !e.holds(k.children[0], blow)
}

func (k *check) admits(story map[string]int) bool {
	return k.least <= story[k.flagKey] && story[k.flagKey] <= k.most
}

// compareHealth is exact: the largest health in millionths still fits in 64 bits.
func (e *encounter) compareHealth(share fixed.Micro) int {
	return cmp.Compare(int64(e.boss.health)*int64(fixed.One), int64(e.boss.startHealth)*int64(share))
}
