package pacifist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/pacifist"
)

// Kern's health, and its landmarks after sheathed.
const (
	health = 100 * fixed.Unit

	completion fixed.Milli = 2600
	opening    fixed.Milli = 2820
	deadline   fixed.Milli = 3880
)

// trial is one play of a scenario: all of its events at one instant, in one order.
type trial struct {
	at     fixed.Milli
	lethal bool
	tie    pacifist.Tie
	events []string
}

func (r *trial) open() bool { return opening <= r.at && r.at <= deadline }

// before compares the places of two events, each given by how it starts.
func (r *trial) before(a, b string) bool {
	place := func(start string) int {
		return slices.IndexFunc(r.events, func(event string) bool { return strings.HasPrefix(event, start) })
	}
	return place(a) < place(b)
}

// sparesFirst reports whether the offer is open and no other event can get ahead of a spare.
func (r *trial) sparesFirst() bool { return r.open() && r.tie == pacifist.TieSpare }

func resultIf(spared, defeated bool) pacifist.Result {
	switch {
	case spared:
		return pacifist.Spared
	case defeated:
		return pacifist.Defeated
	}
	return ""
}

// blowOrSpare is the end of a race between a spare and a blow that shuts the route.
func blowOrSpare(r *trial) pacifist.Result { return resultIf(r.sparesFirst(), r.lethal) }

// In a scenario's events, HP is the lethal amount or 0.001 less, and REST is 40 less than HP.
var scenarios = []struct {
	name, agreement string
	events          []string
	want            func(*trial) pacifist.Result
}{
	{"a lethal blow and a spare in one frame", "first", []string{"damage HP", "spare bo"}, blowOrSpare},
	{"a delayed projectile", "first", []string{"damage HP source=projectile flight=3.5", "spare bo"},
		func(r *trial) pacifist.Result { return resultIf(r.sparesFirst() || r.open() && !r.lethal, r.lethal) }},
	{"damage over time", "first", []string{"damage 40 source=dot", "damage REST source=dot", "spare bo"}, blowOrSpare},
	{"two players who disagree", "unanimous", []string{"spare ada", "fight bo", "damage HP source=thorns"},
		func(r *trial) pacifist.Result { return resultIf(false, r.lethal) }},
	{"an interruption", "first", []string{"interrupt", "resume", "spare bo", "damage HP source=thorns"},
		func(r *trial) pacifist.Result {
			return resultIf(r.sparesFirst() || r.open() && !r.lethal && r.before("interrupt", "resume"), r.lethal)
		}},
	{"a disconnect", "unanimous", []string{"spare ada", "leave bo", "damage HP"},
		func(r *trial) pacifist.Result {
			return resultIf(r.sparesFirst() && r.before("leave", "damage"), r.lethal)
		}},
	{"a retry after failure", "first", []string{"action swing", "retry", "spare bo", "damage HP"}, blowOrSpare},
	{"a checkpoint reload", "first", []string{"retry", "spare bo", "damage HP", "retry"}, blowOrSpare},
	{"a repeated input", "majority", []string{"spare ada", "spare ada", "damage HP source=thorns"},
		func(r *trial) pacifist.Result { return resultIf(false, r.lethal) }},
}

func orders(events []string) [][]string {
	if len(events) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	for i, last := range events {
		for _, rest := range orders(slices.Concat(events[:i], events[i+1:])) {
			all = append(all, append(rest, last))
		}
	}
	return all
}

// eachTrial plays events in every order, around each landmark and the lethal amount.
func eachTrial(t *testing.T, agreement string, events []string, check func(r *trial, core *pacifist.Core, call pacifist.Request)) {
	for _, tie := range []pacifist.Tie{pacifist.TieSpare, pacifist.TieLethal} {
		core := load(t, fmt.Sprintf("kern choice: {agreement: %s, tie: %s}", agreement, tie))
		saved := play(t, core, "start playthrough=p players=ada,bo;"+sheathed+"now 2").State
		for _, landmark := range []fixed.Milli{completion, opening, deadline} {
			for at := landmark - 1; at <= landmark+1; at++ {
				for _, order := range orders(events) {
					for _, amount := range []fixed.Milli{health - 1, health} {
						script := at.String() + " " + strings.Join(order, "; "+at.String()+" ")
						call := parseCall(t, strings.NewReplacer("HP", amount.String(), "REST", (amount-40*fixed.Unit).String()).Replace(script))
						call.State = saved
						check(&trial{at, amount == health, tie, order}, core, call)
					}
				}
			}
		}
	}
}

func TestScenarios(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario.name, func(t *testing.T) {
			eachTrial(t, scenario.agreement, scenario.events, func(r *trial, core *pacifist.Core, call pacifist.Request) {
				reply := advance(t, core, call)
				same(t, fmt.Sprintf("the result of %+v", *r), scenario.want(r), reply.State.Result)

				// However it stands, the rest of the fight leaves exactly one result.
				rest := parseCall(t, "9 finish; 10 retry; 11 spare ada; 12 finish")
				rest.State = reply.State
				end := advance(t, core, rest)
				oneResult(t, []pacifist.Reply{reply, end})
				same(t, "an ending", true, end.State.Result != "")
			})
		})
	}
}

// A game rolls back to a snapshot from before an ending, and plays on from there.
func TestScenarioRollback(t *testing.T) {
	eachTrial(t, "first", []string{"damage HP", "spare bo"}, func(r *trial, core *pacifist.Core, call pacifist.Request) {
		confirmed := parseCall(t, "3.88 spare bo")
		confirmed.State = call.State
		recorded := advance(t, core, confirmed).State

		replayed := advance(t, core, call).State
		agrees := r.sparesFirst() && r.at == deadline
		same(t, fmt.Sprintf("whether %+v finds its record", *r), agrees, replayed.ResolutionID == recorded.ResolutionID)

		overruled := core.Overrule(&recorded, r.at, len(call.Events))
		expect(t, &overruled, fmt.Sprintf("status=spared now=%v claimant=bo boss_health=100 resolution_id=%s "+
			"rejected=0:already_resolved,1:already_resolved", r.at, recorded.ResolutionID))
	})
}
