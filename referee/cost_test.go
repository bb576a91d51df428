package referee_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

func TestAnEndingsRecordDoesNotGrowWithTheTimeThatPassed(t *testing.T) {
	looping := document(t, "name: looping; version: 1; extends: kern; pacifist: {choice: {on_expiry: reset}}")
	for request, abridged := range map[string]bool{
		"rules: fajar; events: [{at: 3000, type: finish}]":                                     true,
		"rules: looping; events: [{type: action, name: sheathe}, {at: 1e6, type: finish}]":     true,
		"rules: kern; events: [{at: 0.42, type: action, name: sheathe}, {at: 3, type: spare}]": false,
	} {
		results := new(ledger.Memory)
		reply := advance(t, referee.New(referee.Sets(looping), results), "start: {playthrough: a}; "+request)
		record, _, _ := results.Record(t.Context(), reply.State.ResolutionID)
		if size := len(record.Request) + len(record.Reply); size > 8000 || !strings.Contains(string(record.Reply), strings.TrimSpace(string(encode.JSON(reply.State)))) {
			t.Errorf("%s: the record takes %d bytes, or lacks the state: %.500s", request, size, record.Reply)
		}
		equal(t, "whether the record says that it is abridged", strings.Contains(string(record.Reply), `"abridged":true`), abridged)
		equal(t, "whether it is the whole reply", slices.Equal(record.Reply, encode.JSON(reply)), !abridged)
	}
}

func TestAnAbridgedRecordKeepsTheLastEntriesAndTheFirstLateEvents(t *testing.T) {
	results := new(ledger.Memory)
	request := parse[referee.AdvanceRequest](t, "rules: kern; start: {playthrough: a}; events: [{type: finish}]")
	for i := range 500 {
		request.Events = append(request.Events, pacifist.Event{Type: pacifist.EventAction, Name: fmt.Sprintf("late-%03d", i)})
	}
	reply := ask(t, referee.New(referee.Sets(), results).Advance, request)
	record, _, _ := results.Record(t.Context(), reply.State.ResolutionID)
	var keptRequest referee.AdvanceRequest
	var keptReply referee.AdvanceReply
	if err := errors.Join(stored.ReadBody(record.Request, &keptRequest), stored.ReadBody(record.Reply, &keptReply)); err != nil {
		t.Fatal(err)
	}
	equal(t, "the last 24 of 500 rejections", keptReply.Rejected, reply.Rejected[476:])
	lateEventsThatFit := 7000 / len(encode.JSON(&request.Events[1]))
	equal(t, "the kill and 7,000 bytes of what followed", keptRequest.Events, request.Events[:1+lateEventsThatFit])
}

// leaving is a caller who hangs up once the referee has asked after them so often.
type leaving struct {
	context.Context
	asked, after int
}

func (c *leaving) Err() error {
	c.asked++
	if c.asked > c.after {
		return context.Canceled
	}
	return nil
}

func TestLongCallsStopWhenTheCallerLeaves(t *testing.T) {
	list := func(n int, format string) (items string) {
		for i := range n {
			items += fmt.Sprintf(format+", ", i+1)
		}
		return items
	}
	odds := parse[referee.StrikeRequest](t, "attacker: {melee: 10, tools: [{id: a, type: blunt, power: 9, extra: ["+list(10, "{type: fire, amount: %d}")+"]}]}; "+
		"target: {kind: human, parts: [{id: root, max_hp: 40}, "+list(999, "{id: p%d, parent: root, max_hp: %[1]d}")+"]}")
	fight := parse[referee.AdvanceRequest](t, "rules: kern; overrides: {condition: {all: ["+list(99, "{restraint: {seconds: 99%d}}")+"]}}; "+
		"events: [{type: action, name: sheathe}, "+list(2000, "{at: %d, type: action, name: dodge}")+"]")
	patched := parse[referee.StrikeRequest](t, raider+"overrides: {force_blunt: false}")

	ref := referee.New(referee.Sets(), new(ledger.Memory))
	for name, c := range map[string]struct {
		after int
		call  func(context.Context) error
	}{
		"odds":      {2, func(ctx context.Context) error { _, err := ref.Odds(ctx, odds); return err }},
		"advance":   {4, func(ctx context.Context) error { _, err := ref.Advance(ctx, fight); return err }},
		"overrides": {0, func(ctx context.Context) error { _, err := ref.Strike(ctx, patched); return err }},
	} {
		caller := &leaving{Context: t.Context(), after: c.after}
		if err := c.call(caller); !fault.Is(err, fault.Busy) || caller.asked != c.after+1 {
			t.Errorf("%s: asked %d times, and gave %v", name, caller.asked, err)
		}
	}
}
