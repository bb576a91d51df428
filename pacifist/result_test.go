package pacifist_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// Stored records are found by this id, so its recipe can never change.
func TestResolutionID(t *testing.T) {
	reply := play(t, load(t, "kern"), "start playthrough=p encounter=e players=ada;"+sheathed+"3.46 spare | now 9")
	sum := sha256.Sum256([]byte("p\x00e\x00kern@1\x00spared\x00ada\x003.46"))
	expect(t, &reply, fmt.Sprintf("resolution_id=enc_%x", sum[:16]))
}

func TestRewardsComeFromTheRules(t *testing.T) {
	core := load(t, "kern")
	state := play(t, core, sheathed+"3 spare").State
	id := state.ResolutionID
	state.Rewards[0], state.StoryFlags, state.ResolutionID = "crown", nil, "mine"
	reply := advance(t, core, pacifist.Request{State: state})
	expect(t, &reply, "rewards=open_rune story_flags=kern_spared resolution_id="+id)
}

func TestADraftStaysADraft(t *testing.T) {
	kern, _ := rules.Builtin("kern")
	changed, err := kern.Override([]byte(`{"restart_after": 9}`))
	if err != nil {
		t.Fatal(err)
	}
	state := play(t, changed.Pacifist(), "start playthrough=p").State
	reply := advance(t, kern.Pacifist(), pacifist.Request{State: state})
	expect(t, &reply, "draft=true")
}

func TestOverrule(t *testing.T) {
	const ended = "orders=stop_attacks@1,settle_projectiles@1,cancel_callbacks@1"
	for _, s := range []example{
		{"an ending that was still playing", "kern", sheathed + "3 spare", "path=spared@1 result=spared " + ended + ",open_exit@1"},
		{"a defeat", "kern", "3 finish", "path=failed@1 result=defeated disqualifier=killed " + ended},
		{"a reloaded defeat", "kern", "3 finish; retry", "path=failed@1 result=defeated " + ended},
	} {
		t.Run(s.name, func(t *testing.T) {
			core := load(t, s.rules)
			recorded := play(t, core, s.script).State
			reply := core.Overrule(&recorded, 1000, 1)
			expect(t, &reply, s.want+" now=1 next_at=-1 rejected=0:already_resolved")
		})
	}
}
