package pacifist

// The hints' keys and their English. Each {} stands for a value. The last takes
// all that are left, as a list with "and", or with "or" if it is {or}.

// Sentences.
var (
	sayOver           = newPhrase("hint.over", " The fight is over.")
	sayPaused         = newPhrase("hint.paused", " The fight is paused.")
	sayNoWay          = newPhrase("hint.no_way", " There is no way to spare {} yet.")
	sayGetReady       = newPhrase("hint.get_ready", " Get ready.")
	sayFoeIsOut       = newPhrase("hint.foe_out", " {} is out of the fight.")
	sayEndings        = newPhrase("hint.endings", " You can end the fight with {or}.")
	sayChances        = newPhrase("hint.chances", " With luck, you can end the fight with {or}.")
	saySurvives       = newPhrase("hint.survives", " {} will survive your last blow.")
	saySurvivesOnly   = newPhrase("hint.survives_only", " {} will survive a last blow from {or}.")
	saySurvivesUnless = newPhrase("hint.survives_unless", " {} will survive a last blow from anything but {or}.")
	sayResets         = newPhrase("hint.resets", " You start over after {or}.")
	sayLocks          = newPhrase("hint.locks", " You lose your chance after {or}.")
	sayRestart        = newPhrase("hint.restart", " You can try again in a moment.")
	sayRestartTurn    = newPhrase("hint.restart_turn", " You can try again in a later turn.")
	sayAutomatic      = newPhrase("hint.automatic", " {} will stand down without being asked.")
	sayEarned         = newPhrase("hint.earned", " {} is ready to yield.")
	saySpare          = newPhrase("hint.spare", " You can spare {} now.")
	sayVoters         = newPhrase("hint.voters", " {} can be spared now, by {}.")
	sayFoesLeft       = newPhrase("hint.foes_left", " You still face {}.")
	sayExpired        = newPhrase("hint.expired", " The moment has passed.")
	sayLocked         = newPhrase("hint.locked", " It is too late to spare {}.")
	sayFallen         = newPhrase("hint.fallen", " You have lost {}.")
	sayRefused        = newPhrase("hint.refused", " You chose to fight.")
	sayRefusedBy      = newPhrase("hint.refused_by", " {} chose to fight.")
	sayBroken         = newPhrase("hint.broken", " Spoiled by {}.")
	sayBrokenBy       = newPhrase("hint.broken_by", " Spoiled by {} from {}.")
	saySpoiled        = newPhrase("hint.spoiled", " Something has spoiled it.")
	sayPartyIsDown    = newPhrase("hint.party_down", " Everyone is down.")
	sayPartyFell      = newPhrase("hint.party_fell", " You lost your chance when everyone fell.")
	sayFightGoesOn    = newPhrase("hint.fight_goes_on", " The fight goes on.")
	sayRetry          = newPhrase("hint.retry", " A retry gives you another chance.")
	sayRetryIsLocked  = newPhrase("hint.retry_locked", " A retry will not give you another chance.")
	sayNoRetries      = newPhrase("hint.no_retries", " No retries are left.")

	sayAgreement = map[Agreement]*phrase{
		AgreementFirst:     newPhrase("hint.first", " The first vote decides."),
		AgreementHost:      newPhrase("hint.host", " The host decides."),
		AgreementUnanimous: newPhrase("hint.unanimous", " Everyone must agree."),
		AgreementMajority:  newPhrase("hint.majority", " Over half must agree."),
	}
)

// The starts of sentences, and the clauses that follow them.
var (
	sayNeeds = newPhrase("hint.needs", " Before you can spare {}:")
	sayGoal  = newPhrase("hint.goal", " To spare {}:")
	sayAvoid = newPhrase("hint.avoid", " Avoid this:")

	sayAnd            = newPhrase("hint.and", ", and")
	sayOr             = newPhrase("hint.or", ", or")
	sayButFirst       = newPhrase("hint.but_first", ", but first")
	sayAction         = newPhrase("hint.action", " {}")
	sayRestraint      = newPhrase("hint.restraint", " hold back for {} s")
	sayProtect        = newPhrase("hint.protect", " keep {} unharmed for {} s")
	sayRestraintTurn  = newPhrase("hint.restraint_turn", " hold back for {} turn")
	sayRestraintTurns = newPhrase("hint.restraint_turns", " hold back for {} turns")
	sayProtectTurn    = newPhrase("hint.protect_turn", " keep {} unharmed for {} turn")
	sayProtectTurns   = newPhrase("hint.protect_turns", " keep {} unharmed for {} turns")
	sayCount          = newPhrase("hint.count", " {} ({} of {})")
	sayOncePer        = newPhrase("hint.once_per", ", once per {}")
	saySequence       = newPhrase("hint.sequence", " {} (step {} of {})")
	sayMeter          = newPhrase("hint.meter", " bring {} to {}")
	sayUnnamedMeter   = newPhrase("hint.unnamed_meter", " bring the meter to {}")
	sayWith           = newPhrase("hint.with", " with {or}")
	sayFlag           = newPhrase("hint.flag", " {}")
	sayNotFlag        = newPhrase("hint.not_flag", " no longer {}")
	sayPhase          = newPhrase("hint.phase", " reach phase {}")
	sayNotPhase       = newPhrase("hint.not_phase", " leave phase {}")
	sayStory          = newPhrase("hint.story", " a past with {}")
	sayNotStory       = newPhrase("hint.not_story", " a past without {}")
	sayStoryAtLeast   = newPhrase("hint.story_at_least", " a past with {} at least {} times")
	sayStoryAtMost    = newPhrase("hint.story_at_most", " a past with {} at most {} times")
	sayOtherStory     = newPhrase("hint.other_story", " a different past")
	sayValueAtLeast   = newPhrase("hint.value_at_least", " raise {} to {}")
	sayValueAtMost    = newPhrase("hint.value_at_most", " lower {} to {}")
	sayValueAbove     = newPhrase("hint.value_above", " raise {} above {}")
	sayValueBelow     = newPhrase("hint.value_below", " lower {} below {}")
	sayActor          = newPhrase("hint.actor", " hand over to {}")
	sayNotActor       = newPhrase("hint.not_actor", " hand over to anyone but {}")
	sayAlone          = newPhrase("hint.alone", " deal with the other foes")
	sayNotAlone       = newPhrase("hint.not_alone", " keep another foe in the fight")
	sayHealthAtMost   = newPhrase("hint.health_at_most", " bring {} down to {}% health")
	sayHealthAtLeast  = newPhrase("hint.health_at_least", " let {} recover to {}% health")
	sayHealthBelow    = newPhrase("hint.health_below", " bring {} below {}% health")
	sayHealthAbove    = newPhrase("hint.health_above", " let {} recover past {}% health")
)
