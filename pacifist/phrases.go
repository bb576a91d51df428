package pacifist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/validate"
)

// phrase is a hint part's key, and its English. Each {} stands for a value. The
// last takes all that are left, as a list with "and", or with "or" if it is {or}.
type phrase struct{ key, english string }

// Sentences.
var (
	sayOver          = &phrase{"hint.over", " The fight is over."}
	sayPaused        = &phrase{"hint.paused", " The fight is paused."}
	sayNoWay         = &phrase{"hint.no_way", " There is no way to spare {} yet."}
	sayGetReady      = &phrase{"hint.get_ready", " Get ready."}
	sayFoeIsOut      = &phrase{"hint.foe_out", " {} is out of the fight."}
	sayEndings       = &phrase{"hint.endings", " You can end the fight with {or}."}
	sayChances       = &phrase{"hint.chances", " With luck, you can end the fight with {or}."}
	saySurvives      = &phrase{"hint.survives", " {} will survive your last blow."}
	saySurvivesOnly  = &phrase{"hint.survives_only", " {} will survive a last blow from {or}."}
	sayResets        = &phrase{"hint.resets", " You start over after {or}."}
	sayLocks         = &phrase{"hint.locks", " You lose your chance after {or}."}
	sayRestart       = &phrase{"hint.restart", " You can try again in a moment."}
	sayAutomatic     = &phrase{"hint.automatic", " {} will stand down without being asked."}
	sayEarned        = &phrase{"hint.earned", " {} is ready to yield."}
	saySpare         = &phrase{"hint.spare", " You can spare {} now."}
	sayVoters        = &phrase{"hint.voters", " {} can be spared now, by {}."}
	sayFoesLeft      = &phrase{"hint.foes_left", " You still face {}."}
	sayExpired       = &phrase{"hint.expired", " The moment has passed."}
	sayLocked        = &phrase{"hint.locked", " It is too late to spare {}."}
	sayFallen        = &phrase{"hint.fallen", " You have lost {}."}
	sayRefused       = &phrase{"hint.refused", " You chose to fight."}
	sayRefusedBy     = &phrase{"hint.refused_by", " {} chose to fight."}
	sayBroken        = &phrase{"hint.broken", " Spoiled by {}."}
	sayBrokenBy      = &phrase{"hint.broken_by", " Spoiled by {} from {}."}
	sayPartyIsDown   = &phrase{"hint.party_down", " Everyone is down."}
	sayPartyFell     = &phrase{"hint.party_fell", " You lost your chance when everyone fell."}
	sayFightGoesOn   = &phrase{"hint.fight_goes_on", " The fight goes on."}
	sayRetry         = &phrase{"hint.retry", " A retry gives you another chance."}
	sayRetryIsLocked = &phrase{"hint.retry_locked", " A retry will not give you another chance."}
	sayNoRetries     = &phrase{"hint.no_retries", " No retries are left."}

	sayAgreement = map[Agreement]*phrase{
		AgreementFirst:     {"hint.first", " The first vote decides."},
		AgreementHost:      {"hint.host", " The host decides."},
		AgreementUnanimous: {"hint.unanimous", " Everyone must agree."},
		AgreementMajority:  {"hint.majority", " Over half must agree."},
	}
)

// The starts of sentences, and the clauses that follow them.
var (
	sayNeeds = &phrase{"hint.needs", " Before you can spare {}:"}
	sayGoal  = &phrase{"hint.goal", " To spare {}:"}

	sayAnd           = &phrase{"hint.and", ", and"}
	sayOr            = &phrase{"hint.or", ", or"}
	sayButFirst      = &phrase{"hint.but_first", ", but first"}
	sayAction        = &phrase{"hint.action", " {}"}
	sayRestraint     = &phrase{"hint.restraint", " hold back for {} s"}
	sayProtect       = &phrase{"hint.protect", " keep {} unharmed for {} s"}
	sayCount         = &phrase{"hint.count", " {} ({} of {})"}
	sayOncePer       = &phrase{"hint.once_per", ", once per {}"}
	saySequence      = &phrase{"hint.sequence", " {} (step {} of {})"}
	sayMeter         = &phrase{"hint.meter", " bring {} to {}"}
	sayUnnamedMeter  = &phrase{"hint.unnamed_meter", " bring the meter to {}"}
	sayWith          = &phrase{"hint.with", " with {or}"}
	sayFlag          = &phrase{"hint.flag", " {}"}
	sayNotFlag       = &phrase{"hint.not_flag", " no longer {}"}
	sayPhase         = &phrase{"hint.phase", " reach phase {}"}
	sayNotPhase      = &phrase{"hint.not_phase", " leave phase {}"}
	sayAlone         = &phrase{"hint.alone", " deal with the other foes"}
	sayNotAlone      = &phrase{"hint.not_alone", " keep another foe in the fight"}
	sayHealthAtMost  = &phrase{"hint.health_at_most", " bring {} down to {}% health"}
	sayHealthAtLeast = &phrase{"hint.health_at_least", " let {} recover to {}% health"}
	sayHealthBelow   = &phrase{"hint.health_below", " bring {} below {}% health"}
	sayHealthAbove   = &phrase{"hint.health_above", " let {} recover past {}% health"}
)

// word is a value of a hint, and how its English shows it.
type word struct{ value, shown string }

func verbatim(value string) word { return word{value, value} }

func (c *Core) compileLabels(r *validate.Report) {
	r.Length("/labels", len(c.rules.Labels), maxNames)
	c.labels = validate.Entries(r, "/labels", c.rules.Labels, func(_, label string) string {
		r.Name("", label)
		return label
	})
}

// wordFor gives a name of the rules its label.
func (c *Core) wordFor(name string) word {
	if label, labelled := names.Find(c.labels, name); labelled {
		return word{name, label}
	}
	return word{name, strings.ReplaceAll(name, "_", " ")}
}

// hint is a hint being written, in English and in parts.
type hint struct {
	english []byte
	parts   []HintPart
	// values is room for the parts' values, so that they need not be allocated one by one.
	values []string
}

func newHint() *hint {
	return &hint{english: make([]byte, 0, 192), parts: make([]HintPart, 0, 4), values: make([]string, 0, 12)}
}

func (h *hint) say(p *phrase, words ...word) {
	first := len(h.values)
	for _, w := range words {
		h.values = append(h.values, w.value)
	}
	h.parts = append(h.parts, HintPart{p.key, slices.Clip(h.values[first:])})

	rest := p.english
	for len(words) > 0 {
		before, slot, _ := strings.Cut(rest, "{")
		slot, rest, _ = strings.Cut(slot, "}")
		h.english = append(append(h.english, before...), words[0].shown...)
		if words = words[1:]; strings.Contains(rest, "{") {
			continue
		}
		for ; len(words) > 1; words = words[1:] {
			h.english = append(append(h.english, ", "...), words[0].shown...)
		}
		if len(words) == 1 {
			h.english = append(append(append(append(h.english, ' '), cmp.Or(slot, "and")...), ' '), words[0].shown...)
			break
		}
	}
	h.english = append(h.english, rest...)
}

func (h *hint) endSentence() { h.english = append(h.english, '.') }

func (h *hint) text() string { return strings.TrimPrefix(string(h.english), " ") }

// clauseList puts a joining phrase between clauses.
type clauseList struct {
	hint  *hint
	join  *phrase
	begun bool
}

func (h *hint) clauses(join *phrase) *clauseList { return &clauseList{hint: h, join: join} }

func (l *clauseList) next() *hint {
	if l.begun {
		l.hint.say(l.join)
	}
	l.begun = true
	return l.hint
}
