package words

import (
	"cmp"

	"github.com/rulesd/rulesd/pacifist"
)

// describedPhrases gives each phrase of a hint its key and a note for translators.
func describedPhrases() []pacifist.Text {
	phrases := pacifist.Phrases()
	for i, phrase := range phrases {
		phrases[i].Use = phrase.Use + ": " + cmp.Or(phraseNotes[phrase.Use], "A sentence of a hint.")
	}
	return phrases
}

const (
	aFoe     = "{0} is a foe."
	aGoal    = "A clause: something to do, or after hint.avoid not to do. "
	aPast    = aGoal + "{0} is something that happened in earlier fights"
	aValue   = aGoal + "{0} is a quantity, such as trust, and {1} a number."
	aHealth  = aGoal + "{0} is a foe, and {1} a number."
	aSetback = "{0} is a list of actions and sources of damage."
	aBlow    = "{0} is a foe, and {1} a list of sources of damage."
	aJoin    = "It comes between two clauses, with no space before it."
)

// phraseNotes has a note for each phrase that is not a whole sentence, or has a placeholder.
var phraseNotes = map[string]string{
	"hint.no_way":          aFoe,
	"hint.foe_out":         aFoe,
	"hint.endings":         "{0} is a list of actions.",
	"hint.chances":         "{0} is a list of actions.",
	"hint.survives":        aFoe,
	"hint.survives_only":   aBlow,
	"hint.survives_unless": aBlow,
	"hint.resets":          aSetback,
	"hint.locks":           aSetback,
	"hint.automatic":       aFoe,
	"hint.earned":          aFoe,
	"hint.spare":           "{0} is a foe, or a list of foes.",
	"hint.voters":          "{0} is a foe, and {1} a list of players.",
	"hint.foes_left":       "{0} is a list of foes.",
	"hint.locked":          aFoe,
	"hint.fallen":          "{0} is an ally who had to be protected.",
	"hint.refused_by":      "{0} is a player.",
	"hint.broken":          "{0} is the action or the source of damage that undid the progress.",
	"hint.broken_by":       "{0} is the action or the source of damage that undid the progress, and {1} is whose it was.",

	"hint.needs":     "Clauses complete this sentence. " + aFoe,
	"hint.goal":      "Clauses complete this sentence. " + aFoe,
	"hint.avoid":     "Clauses complete this sentence.",
	"hint.and":       aJoin,
	"hint.or":        aJoin,
	"hint.but_first": aJoin,
	"hint.once_per":  "It follows a clause, with no space before it. {0} is an action, such as the end of a turn.",
	"hint.with":      "It follows a clause. {0} is a list of the actions and sources of damage that help.",

	"hint.action":          aGoal + "{0} is an action.",
	"hint.restraint":       aGoal + "{0} is a number of seconds.",
	"hint.restraint_turn":  aGoal + "{0} is 1.",
	"hint.restraint_turns": aGoal + "{0} is a number other than 1.",
	"hint.protect":         aGoal + "{0} is an ally, and {1} a number of seconds.",
	"hint.protect_turn":    aGoal + "{0} is an ally, and {1} is 1.",
	"hint.protect_turns":   aGoal + "{0} is an ally, and {1} a number other than 1.",
	"hint.count":           aGoal + "{0} is an action, which has been taken {1} of {2} times.",
	"hint.sequence":        aGoal + "{0} is the next action, which is step {1} of {2}.",
	"hint.meter":           aValue,
	"hint.unnamed_meter":   aGoal + "{0} is a number.",
	"hint.flag":            aGoal + "{0} is a flag of the fight.",
	"hint.not_flag":        aGoal + "{0} is a flag of the fight.",
	"hint.phase":           aGoal + "{0} is a number.",
	"hint.not_phase":       aGoal + "{0} is a number.",
	"hint.story":           aPast + ".",
	"hint.not_story":       aPast + ".",
	"hint.story_at_least":  aPast + ", and {1} a number.",
	"hint.story_at_most":   aPast + ", and {1} a number.",
	"hint.other_story":     aGoal + "Earlier fights would have had to end otherwise.",
	"hint.value_at_least":  aValue,
	"hint.value_at_most":   aValue,
	"hint.value_above":     aValue,
	"hint.value_below":     aValue,
	"hint.actor":           aGoal + "{0} is a player.",
	"hint.not_actor":       aGoal + "{0} is a player.",
	"hint.alone":           aGoal + "This foe must be the last one left.",
	"hint.not_alone":       aGoal + "This foe must not be the last one left.",
	"hint.health_at_most":  aHealth,
	"hint.health_at_least": aHealth,
	"hint.health_below":    aHealth,
	"hint.health_above":    aHealth,
}
