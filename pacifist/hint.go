package pacifist

import (
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
)

// What a cue's hint says. phrases.go has the words.

// HintPart is a sentence or a clause of a hint, for a game that shows it in its own words.
type HintPart struct {
	Key string `json:"key"`
	// Values are names as the rules and the game spell them, and numbers.
	Values []string `json:"values"`
}

func (e *encounter) hint(h *hint, eligible []string, open []OpenEnding) {
	switch {
	case e.ending.result != "" && e.group != nil:
		h.say(sayFoeIsOut, e.wording.boss)
		return
	case e.ending.result != "":
		h.say(sayOver)
		return
	case !e.running():
		h.say(sayPaused)
	}
	resets, locks := e.wording.resets, e.wording.locks
	switch e.route.status {
	case StatusUnavailable:
		e.openingHint(h)
		resets = nil
	case StatusTracking:
		h.say(sayGoal, e.wording.boss)
		e.conditionHint(h, e.tracker(), e.condition)
		h.endSentence()
	case StatusReset:
		e.disqualifierHint(h)
		h.say(sayRestart)
	case StatusFailed:
		e.failedHint(h)
		resets, locks = nil, nil
	default:
		e.choiceHint(h, eligible)
		resets, locks = e.wording.resetsOnceMet, e.wording.locksOnceMet
	}
	if !e.endingsHint(h, open) && e.condition == nil && e.route.status == StatusUnavailable {
		h.say(sayNoWay, e.wording.boss)
	}
	if len(resets) > 0 {
		h.say(sayResets, resets...)
	}
	if len(locks) > 0 {
		h.say(sayLocks, locks...)
	}
	if e.lockWhen != nil && e.route.status != StatusFailed && e.canTurn(e.lockWhen, true) {
		h.say(sayAvoid)
		e.checkHint(h, e.lockWhen, true)
		h.endSentence()
	}
}

// endingsHint reports whether there was any other way out to tell of.
func (e *encounter) endingsHint(h *hint, open []OpenEnding) (told bool) {
	var certain, chancy []word
	for _, end := range open {
		if end.Chance == fixed.One {
			certain = append(certain, e.wordFor(end.By))
		} else if end.Chance > 0 {
			chancy = append(chancy, e.wordFor(end.By))
		}
	}
	told = e.survivalHint(h)
	if len(certain) > 0 {
		h.say(sayEndings, certain...)
	}
	if len(chancy) > 0 {
		h.say(sayChances, chancy...)
	}
	return told || len(certain)+len(chancy) > 0
}

// survivalHint tells of the blows that would empty the boss's health and not kill, and reports whether there are any.
func (e *encounter) survivalHint(h *hint) bool {
	survives := func(blow *trigger) bool {
		end := e.firstOpen(e.killEndings, blow)
		return end != nil && end.result != Defeated
	}
	var gentle []word
	for _, source := range e.askedSources {
		if survives(source) {
			gentle = append(gentle, source.word)
		}
	}
	switch others := survives(nil); {
	case others && len(gentle) == len(e.askedSources):
		h.say(saySurvives, e.wording.boss)
	case others:
		deadly := slices.DeleteFunc(slices.Clone(e.askedSources), survives)
		h.say(saySurvivesUnless, append([]word{e.wording.boss}, convert(deadly, func(t *trigger) word { return t.word })...)...)
	case len(gentle) > 0:
		h.say(saySurvivesOnly, append([]word{e.wording.boss}, gentle...)...)
	default:
		return false
	}
	return true
}

func (e *encounter) choiceHint(h *hint, eligible []string) {
	switch {
	case e.rules.Choice.Mode == ModeAutomatic:
		h.say(sayAutomatic, e.wording.boss)
		return
	case len(eligible) == 0:
		h.say(sayEarned, e.wording.boss)
	case len(e.players) == 1:
		h.say(saySpare, e.wording.boss)
	default:
		h.say(sayVoters, append([]word{e.wording.boss}, convert(eligible, verbatim)...)...)
	}
	if len(e.players) > 1 {
		h.say(sayAgreement[e.rules.Choice.Agreement])
	}
}

func (e *encounter) openingHint(h *hint) {
	switch {
	case e.condition == nil:
		return
	case e.route.timer != never:
		h.say(sayGetReady)
		return
	}
	h.say(sayNeeds, e.wording.boss)
	needs := h.clauses(sayAnd)
	for i, key := range e.requiredFlags {
		if !e.hasFlag(key) {
			needs.next().say(sayFlag, e.wordFor(e.rules.Requires.Flags[i]))
		}
	}
	if phase := e.rules.Requires.Phase; phase != 0 && phase != e.boss.phase {
		needs.next().say(sayPhase, verbatim(strconv.Itoa(phase)))
	}
	if !e.holds(e.opensWhen, nil) {
		e.checkHint(needs.next(), e.opensWhen, true)
	}
	if e.startAction != nil {
		needs.next().say(sayAction, e.startAction.word)
	}
	h.endSentence()
}

// conditionHint says what is left to do of a node that is not met.
func (e *encounter) conditionHint(h *hint, t tracker, n *node) {
	if n.leaf != nil {
		n.leaf.hint(h, &t.states[n.slot], t.at)
		return
	}
	left := h.clauses(sayAnd)
	if n.join == joinAny {
		left = h.clauses(sayOr)
	}
	for _, child := range n.children {
		if !t.met(child) {
			if e.conditionHint(left.next(), t, child); n.join == joinThen {
				return
			}
		}
	}
}

// checkHint says how to turn a check, which is now the opposite, to what is wanted.
func (e *encounter) checkHint(h *hint, k *check, wanted bool) {
	either := func(toHold, toFail *phrase) *phrase {
		if wanted {
			return toHold
		}
		return toFail
	}
	switch k.kind {
	case checkHealth:
		e.healthHint(h, k, wanted)
	case checkFlag:
		h.say(either(sayFlag, sayNotFlag), k.flag)
	case checkPhase:
		h.say(either(sayPhase, sayNotPhase), verbatim(strconv.Itoa(k.phase)))
	case checkStory:
		e.storyHint(h, k, wanted)
	case checkAlone:
		h.say(either(sayAlone, sayNotAlone))
	case checkNot:
		e.checkHint(h, k.children[0], !wanted)
	case checkAll, checkAny:
		left := h.clauses(either(sayAnd, sayOr))
		if k.kind == checkAny {
			left = h.clauses(either(sayOr, sayAnd))
		}
		possible := e.canTurn(k, wanted) // then a way that the story has shut is not worth telling
		for _, child := range k.children {
			if e.holds(child, nil) != wanted && (!possible || e.canTurn(child, wanted)) {
				e.checkHint(left.next(), child, wanted)
			}
		}
	}
}

func (e *encounter) healthHint(h *hint, k *check, wanted bool) {
	say := func(p *phrase, share fixed.Micro) { h.say(p, e.wording.boss, verbatim((share * 100).String())) }
	switch {
	case wanted && e.compareHealth(k.high) > 0:
		say(sayHealthAtMost, k.high)
	case wanted:
		say(sayHealthAtLeast, k.low)
	case k.low > 0:
		say(sayHealthBelow, k.low)
	default:
		say(sayHealthAbove, k.high)
	}
}

func (e *encounter) storyHint(h *hint, k *check, wanted bool) {
	least, most := k.least, k.most
	switch {
	case wanted:
	case least > 0:
		least, most = 0, least-1
	default:
		least = most + 1
	}
	switch tooFew := e.story[k.flagKey] < least; {
	case tooFew && least == 1:
		h.say(sayStory, k.flag)
	case tooFew:
		h.say(sayStoryAtLeast, k.flag, verbatim(strconv.Itoa(least)))
	case most == 0:
		h.say(sayNotStory, k.flag)
	default:
		h.say(sayStoryAtMost, k.flag, verbatim(strconv.Itoa(most)))
	}
}

func (e *encounter) failedHint(h *hint) {
	if e.partyIsDown() {
		h.say(sayPartyIsDown)
	} else {
		e.disqualifierHint(h)
		h.say(sayFightGoesOn)
	}
	switch {
	case e.route.lockedByCheck(): // whether a retry helps depends on what the game does next
	case e.route.locked && e.rules.Retry.KeepLock:
		h.say(sayRetryIsLocked)
	case e.attempt >= e.attemptLimit():
		h.say(sayNoRetries)
	default:
		h.say(sayRetry)
	}
}

func (e *encounter) disqualifierHint(h *hint) {
	cause, actor := e.route.disqualifier.cause, e.route.disqualifier.actor
	byYou := len(e.players) == 1 && actor == e.players[0].name
	switch {
	case cause == causeExpired:
		h.say(sayExpired)
	case cause == causeLocked:
		h.say(sayLocked, e.wording.boss)
	case cause == causePartyDown:
		h.say(sayPartyFell)
	case cause == causeProtectedDown:
		h.say(sayFallen, e.wordFor(actor))
	case cause == causeRefused && byYou:
		h.say(sayRefused)
	case cause == causeRefused:
		h.say(sayRefusedBy, verbatim(actor))
	case byYou:
		h.say(sayBroken, e.wordFor(cause))
	default:
		h.say(sayBrokenBy, e.wordFor(cause), verbatim(actor))
	}
}

// hint names the foes, and leaves what each of them asks to its own cue.
func (g *group) hint(h *hint, foes []FoeState) {
	if g.whole.ending.result != "" {
		h.say(sayOver)
		return
	}
	var offered, others []word
	for i := range foes {
		switch f := &foes[i]; {
		case len(f.Eligible) > 0:
			offered = append(offered, g.whole.wordFor(f.Name))
		case f.Result == "":
			others = append(others, g.whole.wordFor(f.Name))
		}
	}
	if !g.whole.running() {
		h.say(sayPaused)
	}
	if g.whole.partyIsDown() {
		h.say(sayPartyIsDown)
		return
	}
	if len(offered) > 0 {
		h.say(saySpare, offered...)
	}
	if len(others) > 0 {
		h.say(sayFoesLeft, others...)
	}
}
