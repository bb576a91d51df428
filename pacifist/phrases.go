package pacifist

// The hints' keys and their English, by which games look up translations: to reword one is to lose those.
// {0}, {1} and {2} stand for the values, and come in that order. The last takes all that are left, as a list.

// The patterns that make a list of values.
const (
	listComma = "{0}, {1}"
	listAnd   = "{0} and {1}"
	listOr    = "{0} or {1}"
)

// The patterns that add a phrase to the hint so far.
const (
	frameClose      = "{0}{1}"
	frameSpaced     = "{0} {1}"
	frameCloseStop  = "{0}{1}."
	frameSpacedStop = "{0} {1}."
)

// Sentences.
var (
	sayOver           = newPhrase("hint.over", "The fight is over.")
	sayPaused         = newPhrase("hint.paused", "The fight is paused.")
	sayNoWay          = newPhrase("hint.no_way", "There is no way to spare {0} yet.")
	sayGetReady       = newPhrase("hint.get_ready", "Get ready.")
	sayFoeIsOut       = newPhrase("hint.foe_out", "{0} is out of the fight.")
	sayEndings        = newPhrase("hint.endings", "You can end the fight with {0}.").withOr()
	sayChances        = newPhrase("hint.chances", "With luck, you can end the fight with {0}.").withOr()
	saySurvives       = newPhrase("hint.survives", "{0} will survive your last blow.")
	saySurvivesOnly   = newPhrase("hint.survives_only", "{0} will survive a last blow from {1}.").withOr()
	saySurvivesUnless = newPhrase("hint.survives_unless", "{0} will survive a last blow from anything but {1}.").withOr()
	sayResets         = newPhrase("hint.resets", "You start over after {0}.").withOr()
	sayLocks          = newPhrase("hint.locks", "You lose your chance after {0}.").withOr()
	sayRestart        = newPhrase("hint.restart", "You can try again in a moment.")
	sayRestartTurn    = newPhrase("hint.restart_turn", "You can try again in a later turn.")
	sayAutomatic      = newPhrase("hint.automatic", "{0} will stand down without being asked.")
	sayEarned         = newPhrase("hint.earned", "{0} is ready to yield.")
	saySpare          = newPhrase("hint.spare", "You can spare {0} now.")
	sayVoters         = newPhrase("hint.voters", "{0} can be spared now, by {1}.")
	sayFoesLeft       = newPhrase("hint.foes_left", "You still face {0}.")
	sayExpired        = newPhrase("hint.expired", "The moment has passed.")
	sayLocked         = newPhrase("hint.locked", "It is too late to spare {0}.")
	sayFallen         = newPhrase("hint.fallen", "You have lost {0}.")
	sayRefused        = newPhrase("hint.refused", "You chose to fight.")
	sayRefusedBy      = newPhrase("hint.refused_by", "{0} chose to fight.")
	sayBroken         = newPhrase("hint.broken", "Spoiled by {0}.")
	sayBrokenBy       = newPhrase("hint.broken_by", "Spoiled by {0} from {1}.")
	saySpoiled        = newPhrase("hint.spoiled", "Something has spoiled it.")
	sayPartyIsDown    = newPhrase("hint.party_down", "Everyone is down.")
	sayPartyFell      = newPhrase("hint.party_fell", "You lost your chance when everyone fell.")
	sayFightGoesOn    = newPhrase("hint.fight_goes_on", "The fight goes on.")
	sayRetry          = newPhrase("hint.retry", "A retry gives you another chance.")
	sayRetryIsLocked  = newPhrase("hint.retry_locked", "A retry will not give you another chance.")
	sayNoRetries      = newPhrase("hint.no_retries", "No retries are left.")

	sayAgreement = map[Agreement]*phrase{
		AgreementFirst:     newPhrase("hint.first", "The first vote decides."),
		AgreementHost:      newPhrase("hint.host", "The host decides."),
		AgreementUnanimous: newPhrase("hint.unanimous", "Everyone must agree."),
		AgreementMajority:  newPhrase("hint.majority", "Over half must agree."),
	}
)

// The starts of sentences, and the clauses that follow them.
var (
	sayNeeds = newPhrase("hint.needs", "Before you can spare {0}:")
	sayGoal  = newPhrase("hint.goal", "To spare {0}:")
	sayAvoid = newPhrase("hint.avoid", "Avoid this:")

	sayAnd            = newPhrase("hint.and", ", and")
	sayOr             = newPhrase("hint.or", ", or")
	sayButFirst       = newPhrase("hint.but_first", ", but first")
	sayAction         = newPhrase("hint.action", "{0}")
	sayRestraint      = newPhrase("hint.restraint", "hold back for {0} s")
	sayProtect        = newPhrase("hint.protect", "keep {0} unharmed for {1} s")
	sayRestraintTurn  = newPhrase("hint.restraint_turn", "hold back for {0} turn")
	sayRestraintTurns = newPhrase("hint.restraint_turns", "hold back for {0} turns")
	sayProtectTurn    = newPhrase("hint.protect_turn", "keep {0} unharmed for {1} turn")
	sayProtectTurns   = newPhrase("hint.protect_turns", "keep {0} unharmed for {1} turns")
	sayCount          = newPhrase("hint.count", "{0} ({1} of {2})")
	sayOncePer        = newPhrase("hint.once_per", ", once per {0}")
	saySequence       = newPhrase("hint.sequence", "{0} (step {1} of {2})")
	sayMeter          = newPhrase("hint.meter", "bring {0} to {1}")
	sayUnnamedMeter   = newPhrase("hint.unnamed_meter", "bring the meter to {0}")
	sayWith           = newPhrase("hint.with", "with {0}").withOr()
	sayFlag           = newPhrase("hint.flag", "{0}")
	sayNotFlag        = newPhrase("hint.not_flag", "no longer {0}")
	sayPhase          = newPhrase("hint.phase", "reach phase {0}")
	sayNotPhase       = newPhrase("hint.not_phase", "leave phase {0}")
	sayStory          = newPhrase("hint.story", "a past with {0}")
	sayNotStory       = newPhrase("hint.not_story", "a past without {0}")
	sayStoryAtLeast   = newPhrase("hint.story_at_least", "a past with {0} at least {1} times")
	sayStoryAtMost    = newPhrase("hint.story_at_most", "a past with {0} at most {1} times")
	sayOtherStory     = newPhrase("hint.other_story", "a different past")
	sayValueAtLeast   = newPhrase("hint.value_at_least", "raise {0} to {1}")
	sayValueAtMost    = newPhrase("hint.value_at_most", "lower {0} to {1}")
	sayValueAbove     = newPhrase("hint.value_above", "raise {0} above {1}")
	sayValueBelow     = newPhrase("hint.value_below", "lower {0} below {1}")
	sayActor          = newPhrase("hint.actor", "hand over to {0}")
	sayNotActor       = newPhrase("hint.not_actor", "hand over to anyone but {0}")
	sayAlone          = newPhrase("hint.alone", "deal with the other foes")
	sayNotAlone       = newPhrase("hint.not_alone", "keep another foe in the fight")
	sayHealthAtMost   = newPhrase("hint.health_at_most", "bring {0} down to {1}% health")
	sayHealthAtLeast  = newPhrase("hint.health_at_least", "let {0} recover to {1}% health")
	sayHealthBelow    = newPhrase("hint.health_below", "bring {0} below {1}% health")
	sayHealthAbove    = newPhrase("hint.health_above", "let {0} recover past {1}% health")
)
