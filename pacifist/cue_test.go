package pacifist_test

import (
	"strings"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
)

func TestEveryStatusCanBeSeenAndHeard(t *testing.T) {
	reply := play(t, load(t, "kern"), sheathed+"1 action swing; 4 action swing; 5 retry; action sheathe; 7.5 spare; now 9")
	seen := map[string]bool{}
	for i, signal := range ofType(pacifist.SignalStatus, reply.Signals) {
		seen[signal.Name] = true
		same(t, "status", reply.Transitions[i].Status, signal.Name)
		if signal.Caption == "" || signal.Key != "status."+signal.Name {
			t.Errorf("%+v needs a caption and its key", signal)
		}
		if (signal.Name == "reset" || signal.Name == "failed") && signal.Sound == "" {
			t.Errorf("%+v needs a sound", signal)
		}
	}
	same(t, "statuses seen", len(pacifist.StatusReset.Values()), len(seen))
}

func TestCue(t *testing.T) {
	tell(t, []example{
		{"tracking", "kern", sheathed + "now 1", "cue.key=status.tracking cue.shape=ring cue.marker=false"},
		{"broken", "kern", sheathed + "1 action swing", "cue.key=status.reset cue.shape=broken_ring cue.progress_per_second=0"},
		{"the rules' own words", "plain captions: {choice_offered: Mercy!}", "now 10", "cue.caption=Mercy! cue.shape=diamond cue.marker=true"},
	})
}

func TestStakes(t *testing.T) {
	core := load(t, "plain outcomes: {spared: {rewards: [key], consequence: It lives.}, defeated: {story_flags: [secret]}}")
	want := pacifist.Stakes{Spared: pacifist.Stake{Rewards: []string{"key"}, Consequence: "It lives."}}
	same(t, "stakes", want, play(t, core, "").Cue.Stakes)
}

func TestNoCaptionPromisesAnOfferThatCannotCome(t *testing.T) {
	const fightsOn, innocent = "Ogre fights on.", "{story: {flag: kill, at_most: 0}}"
	for _, s := range []example{
		{"with no condition", fled + ", condition: null", "", fightsOn},
		{"if the story rules out the requirement", "plain requires: {when: " + innocent + "}", "start story=kill", fightsOn},
		{"or the condition", under("all: [{holds: " + innocent + "}, {restraint: {seconds: 5}}]"), "start story=kill", fightsOn},
		{"but not one way of two", under("any: [{holds: " + innocent + "}, {restraint: {seconds: 5}}]"), "start story=kill", "A way to spare Ogre is opening."},
		{"nor what an event can change", "plain requires: {when: {all: [{flag: a}, " + innocent + "]}}", "", "Ogre cannot be spared yet."},
		{"the rules' own words stay", fled + ", condition: null, captions: {unavailable: Run!}", "", "Run!"},
	} {
		same(t, s.name, s.want, play(t, load(t, s.rules), s.script).Cue.Caption)
	}
}

func TestHint(t *testing.T) {
	const moving = ", triggers: [{by: pat, add: {x: amount}}, {by: dot, add: {x: -1}}, {by: jeer, set: {x: 0}}]"
	for _, s := range []example{
		{"what opens the route", "fajar", "", "Before you can spare Fajar: spare route unlocked, and reach phase 2."},
		{"in the rules' own words", "fajar labels: {spare_route_unlocked: free his sister}", "", ": free his sister, and"},
		{"what locks it", "kern damage: {thorns: close}", "", "You lose your chance after thorns."},
		{"what keeps the condition", "kern", "assists duration_scale=2;" + sheathed + "now 1", "hold back for 4.1 s"},
		{"what is left of it", under("all: [{count: {action: a, times: 1}}, {protect: {actor: pup, seconds: 5}}, {meter: {name: awe, to: 3, changes: {b: 1, c: 1, d: 1}}}]"),
			"action a", "Ogre: keep pup unharmed for 5 s, and bring awe to 3 with b, c or d."},
		{"what is left of a check", holding("all: [{flag: a}, {health: {at_most: 0.25}}, {not: {any: [{phase: 1}, {phase: 2}]}}]"),
			"flag a", "Ogre: bring Ogre down to 25% health, and leave phase 1."},
		{"which way health must go", holding("health: {at_least: 0.4, at_most: 0.5}"), "damage 70", "let Ogre recover to 40% health"},
		{"why an action would not count", under("count: {action: dart, times: 2, when: {flag: in_trap}}"), "", "dart (0 of 2), but first in trap."},
		{"an ending that is open", fled + ", condition: null", "", "You can end the fight with run."},
		{"one that needs luck", netted("full_health: 0.2, no_health: 1"), "", "With luck, you can end the fight with net."},
		{"a knock-out", ending("{name: out, by: kill, when: {flag: gentle}, result: spared}") + ", condition: null", "flag gentle", "Ogre will survive your last blow."},
		{"by one weapon", ending("{name: out, by: kill, when: {source: thorns}, result: spared}"), "", "Ogre will survive a last blow from thorns."},
		{"by all but one", ending("{name: out, by: kill, when: {not: {source: dot}}, result: spared}"), "", "from anything but dot."},
		{"by the ordinary blow alone", ending("{name: out, by: kill, when: {source: attack}, result: spared}"), "", "a last blow from attack."},
		{"no luck is enough", netted("full_health: 0, no_health: 1") + ", condition: null", "", "There is no way to spare Ogre yet."},
		{"a check that would lock it", "plain lock_when: {health: {at_most: 0.5}}", "", "Avoid this: bring Ogre down to 50% health."},
		{"that none is", lulled + ", condition: null", "", "There is no way to spare Ogre yet."},
		{"what broke it", "kern", "start players=ada,bo;" + sheathed + "1 damage 1 source=dot", "Spoiled by dot from ada."},
		{"a lone player's offer", "plain", "now 10", "You can spare Ogre now. You start"},
		{"who may commit", by("unanimous"), offered + "spare bo", "Ogre can be spared now, by ada and cy. Everyone must agree."},
		{"that nobody is asked", "baby-plum choice: {delay: 1}", "now 30", "without being asked"},
		{"a lock that outlasts a retry", "kern retry: {keep_lock: true}", sheathed + "3 damage 1", "will not give you another chance"},
		{"the last attempt", "kern retry: {attempts: 1}", sheathed + "now 4", "The moment has passed. The fight goes on. No retries are left."},
		{"a party wipe", "plain", "down", "Everyone is down. A retry gives you another chance."},
		{"and getting up from it", "plain", "down; join", "when everyone fell. The fight goes on."},
		{"a group", pack("", "", "") + ", labels: {a: the elder}", "action pat target=a", "You can spare the elder now. You still face b and c."},
		{"turns", quiet, "", "hold back for 2 turns."},
		{"one turn", inTurns("protect: {actor: pup, turns: 1}"), "", "keep pup unharmed for 1 turn."},
		{"a restart under turns", quiet, "damage 1", "You can try again in a later turn."},
		{"what raises a variable", watching("", "at_least: 5") + moving, "", "Ogre: raise x to 5 with pat."},
		{"and what lowers it", watching("start: 9", "at_least: 1, at_most: 5") + moving, "", "Ogre: lower x to 5 with jeer or dot."},
		{"what must come before that", watching("", "at_least: 5") + ", triggers: [{by: pat, when: {flag: calm}, add: {x: 1}}]", "", "raise x to 5 with pat, but first calm."},
		{"no answer to a riddle", watching("", "at_least: 5") + ", triggers: [{by: pat, when: {flag: calm}, add: {x: 1}}, {by: hum, add: {x: 1}}]", "", "raise x to 5 with hum or pat."},
		{"a formula of the story", having("") + `, requires: {when: {value: {of: 'story("a") * 2', at_least: 1}}}`, "", "Before you can spare Ogre: a different past."},
		{"a trigger with no name", having("") + ", triggers: [{when: {flag: cross}, effect: close}]", "flag cross", "Something has spoiled it. The fight goes on."},
		{"a value that would lock it", having("") + ", lock_when: {not: {value: {of: x + 1, at_most: 5}}}", "", "Avoid this: raise x + 1 above 5."},
		{"whose action counts", under("count: {action: talk, times: 1, when: {actor: bo}}"), duo, "talk, but first hand over to bo."},
		{"the host's knock-out", ending("{name: out, by: kill, when: {actor: ada}, result: spared}"), duo, "Ogre will survive your last blow."},
		{"what a trigger always does", firing("{by: jeer, effect: close}, {by: hum, when: {flag: a}, effect: close}"), "", "You lose your chance after jeer."},
		{"only the sources that are listed beside a default", "plain default_damage: reset, damage: {dot: reset}", "", "You start over after dot."},
		{"braces in a name", under("count: {action: '{}', times: 2}"), "", "{} (0 of 2)."},
	} {
		if hint := play(t, load(t, s.rules), s.script).Cue.Hint; !strings.Contains(hint, s.want) {
			t.Errorf("%s: %q does not say %q", s.name, hint, s.want)
		}
	}
}

func TestAHintsPartsHaveTheNamesAsTheyAreSpeltAndTheTextsToTranslate(t *testing.T) {
	type list = []string
	core := load(t, under("count: {action: bow, times: 3, once_per: end_turn}")+
		", labels: {end_turn: round}, actions: {jeer: close, spit_at: close, yawn: close}, damage: {}, default_damage: reset")
	same(t, "the parts", []pacifist.HintPart{
		{Key: "hint.goal", Values: list{"Ogre"}, Text: "To spare {0}:", Words: list{"Ogre"}, Joins: list{}, Frame: "{0}{1}"},
		{Key: "hint.count", Values: list{"bow", "1", "3"}, Text: "{0} ({1} of {2})", Words: list{"bow", "", ""}, Joins: list{}, Frame: "{0} {1}"},
		{Key: "hint.once_per", Values: list{"end_turn"}, Text: ", once per {0}", Words: list{"round"}, Joins: list{}, Frame: "{0}{1}."},
		{
			Key: "hint.locks", Values: list{"jeer", "spit_at", "yawn"}, Text: "You lose your chance after {0}.",
			Words: list{"jeer", "spit at", "yawn"}, Joins: list{"{0}, {1}", "{0} or {1}"}, Frame: "{0} {1}",
		},
	}, play(t, core, "action bow").Cue.HintParts)
}

func TestEachFoeHasItsCue(t *testing.T) {
	cue := play(t, load(t, pair), "action pat target=b").Cue
	same(t, "the foes", []any{"a", "status.tracking", false, "b", "status.choice-offered", true},
		[]any{cue.Foes[0].Foe, cue.Foes[0].Key, cue.Foes[0].Marker, cue.Foes[1].Foe, cue.Foes[1].Key, cue.Foes[1].Marker})
	same(t, "the group", []any{"status.choice-offered", true, []string{"gift", "gift"}}, []any{cue.Key, cue.Marker, cue.Stakes.Spared.Rewards})

	cue = play(t, load(t, pair), "finish target=a").Cue
	same(t, "after a kill", []any{"Wolf is out of the fight.", []string{"pelt", "gift"}}, []any{cue.Foes[0].Hint, cue.Stakes.Spared.Rewards})
}
