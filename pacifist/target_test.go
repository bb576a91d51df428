package pacifist_test

import (
	"strings"
	"testing"
)

func TestTargets(t *testing.T) {
	guarding := under("protect: {actor: Little Pup, seconds: 5}")
	tell(t, []example{
		{"the boss, loosely", "baby-plum", "damage 1 target=baby_plum; damage 1 target=BABY-PLUM; damage 1 target=Boss", "boss_health=97"},
		{"a protected actor, loosely", guarding, "damage 1 target=little_pup", "last_reset=attack boss_health=100"},
		{"who can be finished", guarding, "finish target=LittlePup", "disqualifier=protected_down result="},
		{"a player, loosely", "plain", "start players=Ada_L; finish target=ada-l", "result="},
		{"an exact name first", "plain", "start players=ogre; damage 1 target=ogre; damage 2 target=Ogre", "boss_health=98"},
		{"anyone else", "plain", "damage 1 target=rat; heal 1 target=rat; finish target=all", "rejected=0:unknown_target,1:unknown_target,2:unknown_target"},
		{"other events of a boss have none", "plain", "flag a target=rat", "flags=a"},
	})
	if message := play(t, load(t, "kern"), "damage 1 target=Kren").Rejected[0].Message; !strings.Contains(message, `did you mean "Kern"?`) {
		t.Errorf("%q does not suggest Kern", message)
	}
}
