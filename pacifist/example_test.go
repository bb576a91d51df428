package pacifist_test

import (
	"fmt"
	"log"

	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// A player sheathes their weapon, waits for the offer, and spares Kern.
// Times are in milliseconds.
func Example() {
	kern, _ := rules.Builtin("kern")
	core := kern.Pacifist()

	reply, err := core.Advance(&pacifist.Request{
		Start:  pacifist.Start{Players: []string{"tavi"}},
		Events: []pacifist.Event{{At: 420, Type: pacifist.EventAction, Name: "sheathe"}},
		Now:    3000,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.State.Eligible, "may spare until", reply.State.Deadline)

	reply, err = core.Advance(&pacifist.Request{
		State:  reply.State,
		Events: []pacifist.Event{{At: 3460, Type: pacifist.EventSpare}},
		Now:    4000,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, transition := range reply.Transitions {
		fmt.Println(transition.At, transition.Status)
	}
	fmt.Println(reply.State.Rewards)
	// Output:
	// [tavi] may spare until 3.88
	// 3.46 choice-committed
	// 3.58 resolving
	// 3.88 spared
	// [open_rune]
}
