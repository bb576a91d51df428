package pacifist

import (
	"slices"
	"strconv"

	"github.com/rulesd/rulesd/base/fixed"
)

// This file decides what a cue's hint says, and phrases.go has the words.

// HintPart is a sentence or a clause of a hint, for a game that shows it in its own words.
type HintPart struct {
	Key string `json:"key"`
	// Values are names as the rules and the game spell them, and numbers.
	Values []string `json:"values"`
	// Text is the English phrase, in which {0} stands for the first value. It and the fields below are texts to translate.
	Text string `json:"text"`
	// Words has the English for each of Values, or "" for one that is shown as it is: a number or a player's name.
	Words []string `json:"words"`
	// Joins make one list of the last values. Each adds the next value, {1}, to the list so far, {0}.
	Joins []string `json:"joins"`
	// Frame adds the phrase, {1}, to the hint so far, {0}, with any space and full stop.
	Frame string `json:"frame"`
}

func (f *foe) hint(h *hint, eligible []string, open []OpenEnding) {
	switch {
	case f.Result != "" && !f.fight.core.lone:
		h.say(sayFoeIsOut, f.wording.boss)
		return
	case f.Result != "":
		h.say(sayOver)
		return
	case !f.fight.running():
		h.say(sayPaused)
	}
	resets, locks := f.wording.resets, f.wording.locks
	switch f.Status {
	case StatusUnavailable:
		f.openingHint(h)
		resets = nil
	case StatusTracking:
		h.say(sayGoal, f.wording.boss)
		f.conditionHint(h, f.tracker(), f.condition)
		h.endSentence()
	case StatusReset:
		f.disqualifierHint(h)
		h.say(either(f.inTurns, sayRestartTurn, sayRestart))
	case StatusFailed:
		f.failedHint(h)
		resets, locks = nil, nil
	default:
		f.choiceHint(h, eligible)
		resets, locks = f.wording.resetsOnceMet, f.wording.locksOnceMet
	}
	survives := f.survivalHint(h)
	told := f.endingsHint(h, open)
	if !survives && !told && f.condition == nil && f.Status == StatusUnavailable {
		h.say(sayNoWay, f.wording.boss)
	}
	if len(resets) > 0 {
		h.say(sayResets, resets...)
	}
	if len(locks) > 0 {
		h.say(sayLocks, locks...)
	}
	if f.lockWhen != nil && f.Status != StatusFailed && f.canTurn(f.lockWhen, true) {
		h.say(sayAvoid)
		f.checkHint(h, f.lockWhen, true)
		h.endSentence()
	}
}

// endingsHint reports whether there was any ending to tell of.
func (c *foeRules) endingsHint(h *hint, open []OpenEnding) (told bool) {
	var certain, chancy []word
	for _, end := range open {
		if end.Chance == fixed.One {
			certain = append(certain, c.wordFor(end.By))
		} else if end.Chance > 0 {
			chancy = append(chancy, c.wordFor(end.By))
		}
	}
	if len(certain) > 0 {
		h.say(sayEndings, certain...)
	}
	if len(chancy) > 0 {
		h.say(sayChances, chancy...)
	}
	return len(certain)+len(chancy) > 0
}

// survivalHint tells of the blows that would empty the boss's health and not kill, and reports whether there are any.
func (f *foe) survivalHint(h *hint) bool {
	if len(f.killEndings) == 0 {
		return false
	}
	f.inHand.actor = f.players.actorOrHost("") // The blows are the host's, as in the stakes.
	defer func() { f.inHand = noEvent }()
	survives := func(blow *input) bool {
		end := f.firstShown(f.killEndings, blow)
		return end != nil && end.Result != Defeated
	}
	var gentle []word
	for _, source := range f.askedSources {
		if survives(source) {
			gentle = append(gentle, source.word)
		}
	}
	switch others := survives(nil); {
	case others && len(gentle) == len(f.askedSources):
		h.say(saySurvives, f.wording.boss)
	case others:
		deadly := slices.DeleteFunc(slices.Clone(f.askedSources), survives)
		h.say(saySurvivesUnless, append([]word{f.wording.boss}, convert(deadly, func(t *input) word { return t.word })...)...)
	case len(gentle) > 0:
		h.say(saySurvivesOnly, append([]word{f.wording.boss}, gentle...)...)
	default:
		return false
	}
	return true
}

func (f *foe) choiceHint(h *hint, eligible []string) {
	switch {
	case f.rules.Choice.Mode == ModeAutomatic:
		h.say(sayAutomatic, f.wording.boss)
		return
	case len(eligible) == 0:
		h.say(sayEarned, f.wording.boss)
	case len(f.players) == 1:
		h.say(saySpare, f.wording.boss)
	default:
		h.say(sayVoters, append([]word{f.wording.boss}, convert(eligible, verbatim)...)...)
	}
	if len(f.players) > 1 {
		h.say(sayAgreement[f.rules.Choice.Agreement])
	}
}

func (f *foe) openingHint(h *hint) {
	switch {
	case f.condition == nil:
		return
	case f.Timer != never:
		h.say(sayGetReady)
		return
	}
	h.say(sayNeeds, f.wording.boss)
	needs := h.clauses(sayAnd)
	for i, key := range f.requiredFlags {
		if !f.hasFlag(key) {
			needs.next().say(sayFlag, f.wordFor(f.rules.Requires.Flags[i]))
		}
	}
	if phase := f.rules.Requires.Phase; phase != 0 && phase != f.Phase {
		needs.next().say(sayPhase, verbatim(strconv.Itoa(phase)))
	}
	if !f.holds(f.opensWhen, nil) {
		f.checkHint(needs.next(), f.opensWhen, true)
	}
	if f.startAction != nil {
		needs.next().say(sayAction, f.startAction.word)
	}
	h.endSentence()
}

// conditionHint says what is left to do of a node that is not met.
func (f *foe) conditionHint(h *hint, t tracker, n *node) {
	if n.leaf != nil {
		n.leaf.hint(h, &t.states[n.slot], t.at)
		return
	}
	left := h.clauses(either(n.join == joinAny, sayOr, sayAnd))
	for _, child := range n.children {
		if !t.met(child) {
			f.conditionHint(left.next(), t, child)
			if n.join == joinThen {
				return
			}
		}
	}
}

func (f *foe) failedHint(h *hint) {
	if f.players.partyIsDown() {
		h.say(sayPartyIsDown)
	} else {
		f.disqualifierHint(h)
		h.say(sayFightGoesOn)
	}
	switch {
	case f.lockedByCheck(): // Whether a retry helps depends on what the game does next.
	case f.Locked && f.rules.Retry.KeepLock:
		h.say(sayRetryIsLocked)
	case f.fight.Attempt >= f.fight.core.attempts:
		h.say(sayNoRetries)
	case f.Locked && f.DisqualifiedBy == "": // A trigger's check may still hold after one.
	default:
		h.say(sayRetry)
	}
}

func (f *foe) disqualifierHint(h *hint) {
	cause, actor := f.Disqualifier, f.DisqualifiedBy
	byYou := len(f.players) == 1 && actor == f.players[0].Name
	switch {
	case cause == causeExpired:
		h.say(sayExpired)
	case cause == causeLocked:
		h.say(sayLocked, f.wording.boss)
	case cause == causePartyDown:
		h.say(sayPartyFell)
	case cause == causeProtectedDown:
		h.say(sayFallen, f.wordFor(actor))
	case cause == causeRefused && byYou:
		h.say(sayRefused)
	case cause == causeRefused:
		h.say(sayRefusedBy, verbatim(actor))
	case actor == "" && cause == causeTriggered:
		h.say(saySpoiled)
	case byYou || actor == "":
		h.say(sayBroken, f.wordFor(cause))
	default:
		h.say(sayBrokenBy, f.wordFor(cause), verbatim(actor))
	}
}

// hint names the foes, and leaves what each of them asks to its own cue.
func (g *fight) hint(h *hint, foes []FoeState, open []OpenEnding) {
	if g.Result != "" {
		h.say(sayOver)
		return
	}
	var offered, others []word
	for i := range foes {
		switch f := &foes[i]; {
		case len(f.Eligible) > 0:
			offered = append(offered, g.core.own.wordFor(f.Name))
		case f.Result == "":
			others = append(others, g.core.own.wordFor(f.Name))
		}
	}
	if !g.running() {
		h.say(sayPaused)
	}
	if g.players.partyIsDown() {
		h.say(sayPartyIsDown)
		return
	}
	if len(offered) > 0 {
		h.say(saySpare, offered...)
	}
	if len(others) > 0 {
		h.say(sayFoesLeft, others...)
	}
	g.core.own.endingsHint(h, open)
}
