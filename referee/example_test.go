package referee_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// One player kills the boss. Another, whose game has not heard yet, waits to spare it.
// There is one result and one record, and both are told the same.
func Example() {
	ref := referee.New(referee.Sets(), new(ledger.Memory))
	kill := pacifist.Request{Start: pacifist.Start{Playthrough: "save-1"}, Events: []pacifist.Event{{Type: pacifist.EventFinish}}}
	wait := pacifist.Request{Start: pacifist.Start{Playthrough: "save-1"}, Now: 30 * fixed.Unit}
	for _, request := range []pacifist.Request{kill, wait, kill} {
		reply, err := ref.Advance(context.Background(), &referee.AdvanceRequest{Rules: "baby-plum", Request: request})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply.State.Result, reply.Record)
	}
	// Output:
	// defeated written
	// defeated overruled
	// defeated found
}

func ExampleSets() {
	patient, err := rules.Parse([]byte("name: patient\nversion: 1\nextends: kern\npacifist: {boss: {health: 250}}"), nil)
	if err != nil {
		log.Fatal(err)
	}
	ref := referee.New(referee.Sets(patient), new(ledger.Memory))
	reply, err := ref.Advance(context.Background(), &referee.AdvanceRequest{Rules: "patient"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.State.Rules, reply.State.BossHealth)
	// Output: patient@1 250
}
