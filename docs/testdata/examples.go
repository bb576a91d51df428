// The harness of the manual's Go examples. It compiles only once they are filled in.
package main

import (
	"context"
	"fmt"
	"reflect"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
	"github.com/rulesd/rulesd/storage"
)

var ctx = context.Background()

func main() {
	play()
	open()
	fmt.Println("a ledger has", reflect.TypeFor[ledger.Ledger]().NumMethod(), "methods")
}

func play() {
	// example: docs/library.md#using-it-from-go
	fmt.Println(reply.State.Result, err)
	reply, err = ref.Advance(ctx, &referee.AdvanceRequest{Rules: "kern", Request: pacifist.Request{Start: pacifist.Start{Playthrough: "save-1"}}})
	fmt.Println("still", reply.State.Result, err)
}

func open() {
	// example: CONTRIBUTING.md#storage
	fmt.Println("opened", err, store.Close())

	// What the table of uses says may go together.
	_ = []ledger.Eraser{store, new(ledger.Memory)}
	_ = referee.New(referee.Sets(), store)
}

// The test adds a line here for each name in the prose. The parameters are the variables that those use.
func _(reply *referee.AdvanceReply, set, v1, v2 *rules.Set) {
	// names
}
