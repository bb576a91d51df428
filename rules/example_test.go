package rules_test

import (
	"fmt"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

func ExampleParse() {
	set, err := rules.Parse([]byte(`
name: gentle
version: "1"
extends: mineuchi@1.1.0
mercy:
  kinds: {human: {damage_cap: 3}}
`), nil)
	if err != nil {
		panic(err)
	}
	result, err := set.Mercy().Strike(&mercy.StrikeRequest{
		Attacker: mercy.Attacker{Melee: 10 * fixed.Unit},
		Target:   mercy.Target{Body: "human"},
		Rolls:    []mercy.Roll{{Name: "hit", Value: 0}},
	})
	fmt.Println(set, result.Outcome, result.Damage, err)
	// Output: gentle@1 hit 3 <nil>
}
