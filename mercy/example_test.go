package mercy_test

import (
	"fmt"
	"log"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

// A game keeps the snapshot and sends it back with each blow. The rolls are
// pinned here so that every blow lands on a leg and adds 0.2 of suppression.
func Example() {
	set, _ := rules.Builtin("mineuchi@1.1.0")
	request := mercy.StrikeRequest{
		Attacker: mercy.Attacker{Melee: 20 * fixed.Unit, Weapon: "longsword"},
		Target:   mercy.Target{Body: "human"},
		Rolls:    []mercy.Roll{{Name: "hit"}, {Name: "mobility"}, {Name: "healthiest"}, {Name: "suppress"}, {Name: "gain"}},
	}
	for request.Target.Cause == "" {
		result, err := set.Mercy().Strike(&request)
		if err != nil {
			log.Fatal(err)
		}
		request.Target = result.Target
		fmt.Println(result.Tool, result.Part, result.Damage, result.Target.Suppression, result.Target.Status)
	}
	// Output:
	// handle left_leg 5 0.2 standing
	// handle right_leg 5 0.4 standing
	// handle left_leg 5 0.6 downed
}

func ExampleCore_Odds() {
	set, _ := rules.Builtin("mineuchi@1.1.0")
	odds, err := set.Mercy().Odds(&mercy.StrikeRequest{
		Attacker: mercy.Attacker{Melee: 10 * fixed.Unit},
		Target:   mercy.Target{Body: "human"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("hit:", odds.HitChance, "kill:", odds.KillChance, "parts:", len(odds.Parts))
	// Output: hit: 0.6 kill: 0 parts: 30
}
