package transcripts_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// savesSteps plays a short game through random saves, loads, crashes and lost calls, offline or on two devices online.
// Then it loads every save on a good network, where each must have been paid for just what it has earned.
func savesSteps(_ *testing.T, luck *rand.Rand) (list steps) {
	options, devices := object{}, []string{"desk"}
	if luck.IntN(2) == 0 {
		options, devices = object{"playthrough": "online"}, []string{"desk", "phone"}
	}
	isOnline := len(devices) > 1
	slots, fights := map[string][]string{}, map[string][]string{}
	var device string
	newSlot := func() string {
		slots[device] = append(slots[device], fmt.Sprint(device, len(slots[device])))
		return slots[device][len(slots[device])-1]
	}
	for _, device = range devices {
		list.add("game", options)
		list.add("as", device)
		list.add("save", newSlot())
	}

	for turn := range 70 {
		if luck.IntN(6) == 0 {
			device = pick(luck, devices...)
		}
		list.add("use", device)
		// An old object keeps its listeners and its calls, as in a game that has forgotten it.
		recent := fights[device][max(0, len(fights[device])-3):]
		choice := luck.IntN(20)
		if len(recent) == 0 || choice < 4 {
			fights[device] = append(fights[device], fmt.Sprint("fight of turn ", turn))
			list.add("rematch", pick(luck, "guard", "rat", "owl"))
			list.add("as", fights[device][len(fights[device])-1])
			list.addListener(luck, device, slots[device][0])
			continue
		}
		list.add("use", pick(luck, recent...))
		switch {
		case choice < 8:
			list.add("send", pick(luck, "finish", "bribe", "feed", "cower"))
			list.add("tick", 0)
		case choice < 13:
			list.add("wait", 1)
			list.add("answer", nil)
		case choice < 15:
			list.add("lose", pick(luck, "request", "reply", "reply"))
		case choice < 17:
			list.add("save", newSlot())
		case choice == 17:
			list.add("load", pick(luck, slots[device]...))
		case choice == 18: // a crash
			list.add("game", options)
			list.add("as", device)
			list.add("load", slots[device][len(slots[device])-1])
		case isOnline:
			list.add(pick(luck, "begin_adoption", "finish_adoption", "adopt"), nil)
			list.add("ignore_error", nil) // a load may have come between
		default:
			list.add("server", pick(luck, "first", "second"))
		}
	}

	for _, device = range devices {
		list.add("use", device)
		list.add("save", newSlot())
		for _, slot := range append(slots[device], device+" in a listener") {
			list.add("game", options)
			list.add("load", slot)
			list.add("resume_all", nil)
			if isOnline {
				list.add("adopt", nil)
				list.add("resume_all", nil)
			}
			list.add("want_paid_once", nil)
		}
	}
	// A listener may never run, so its slot is made at the start.
	first := steps{}
	for _, device := range devices {
		first.add("use", device)
		first.add("save", device+" in a listener")
	}
	return append(append(list[:3*len(devices):3*len(devices)], first...), list[3*len(devices):]...)
}

// addListener sometimes has the fight save or load in the middle of a reply.
func (s *steps) addListener(luck *rand.Rand, device, slot string) {
	var inner steps
	inner.add("use", device)
	switch luck.IntN(6) {
	case 0:
		inner.add("load", slot)
	case 1, 2:
		inner.add("save", device+" in a listener")
	default:
		return
	}
	s.add("when", block{Heard: pick(luck, "status", "stop_attacks", "grant_rewards", "updated", "call_failed"), Steps: inner})
}

// damageable are places in the save that damageSteps makes.
var damageable = []string{
	"format", "id", "playthrough", "online", "owner", "story", "story/0", "story/0/flag", "story/0/count",
	"endings", "endings/0", "endings/0/encounter", "endings/0/ending", "endings/0/result", "open", "open/0", "open/0/encounter", "open/0/save",
	"open/0/save/format", "open/0/save/setup", "open/0/save/setup/rules", "open/0/save/setup/start", "open/0/save/setup/assists",
	"open/0/save/state", "open/0/save/state/now", "open/0/save/state/result", "open/0/save/state/attempt", "open/0/save/state/story",
	"open/0/save/state/players/0", "open/0/save/state/persisted", "open/0/save/state/foes", "open/0/save/state/assists",
	"open/0/save/clock", "open/0/save/carry_ns", "open/0/save/settled", "open/0/save/dry_run", "open/0/save/owed", "open/0/save/granted",
	"open/0/save/events", "open/0/save/events/0", "open/0/save/events/0/at", "open/0/save/events/0/type",
	"open/0/save/raised", "open/0/save/raised/0", "open/0/save/raised/0/at",
	"open/0/save/ready", "open/0/save/ready/0", "open/0/save/ready/0/at", "open/0/save/ready/0/events", "open/0/save/ready/0/events/0/at",
	"open/0/save/ready/1/assists", "open/0/save/ready/1/upgrade",
	"open/0/save/held_assists", "open/0/save/hold_until",
	"open/1/save/as_sent", "open/1/save/as_sent/0", "open/1/save/as_sent/0/events", "open/1/save/as_sent/1/events/0/at",
	"open/2/save/state/clock", "open/2/save/state/variables", "open/2/save/state/variables/0/value", "open/2/save/state/drift_carry",
	"open/2/save/ready/0/at", "open/2/save/events", "open/2/save/as_sent",
}

// damageSteps wants only that the clients agree: on refusing each damaged save, on why, and on how one that they take plays on.
func damageSteps(_ *testing.T, luck *rand.Rand) (list steps) {
	list.add("game", nil)
	list.add("encounter", "guard")
	list.add("play", "bribe")
	list.add("encounter", "kern")
	list.add("play", "sheathe")
	list.add("tick", 1)
	list.add("send", []string{"move", "spare@3"})
	list.add("tick", 0)
	list.add("set_assists", object{"choice_scale": 2})
	list.add("encounter", "two-geese")
	list.add("send", []string{"feed@2", "end_turn@1"})
	list.add("encounter", "owl")
	list.add("play", "hum")
	list.add("send", "end_turn")
	list.add("save", "whole")
	for range 6 {
		junk := pick[any](luck, nil, "", " ", "x", "1", -1, 0, 1, 1.5, 3, 1e10, true, false, object{}, object{"x": 1}, []any{}, []any{nil}, []any{object{}}, []any{"x"})
		list.add("damage", object{"of": "whole", pick(luck, damageable...): junk})
		list.add("load", "damaged")
		list.add("ignore_error", nil)
		list.add("resume_all", nil)
		list.add("want_game", object{})
	}
	return list
}
