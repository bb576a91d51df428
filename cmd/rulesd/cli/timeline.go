package cli

import (
	"context"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee"
)

// tellEncounter prepares the text of an advance.
func tellEncounter(ctx context.Context, ws *workspace, request *referee.AdvanceRequest, reply *referee.AdvanceReply) (func(*console.Writer), error) {
	timeline, err := timelineOf(ctx, ws, request, reply)
	return func(out *console.Writer) { render.Encounter(out, timeline, reply) }, err
}

// timelineOf plays a call under turns again, one event at a time. All of a turn has
// the same time, so nothing in the whole reply says which event raised which signal.
func timelineOf(ctx context.Context, ws *workspace, request *referee.AdvanceRequest, whole *referee.AdvanceReply) (timeline []render.Moment, err error) {
	if whole.State.Clock != fixed.InTurns {
		return render.Timeline(request, whole), nil
	}
	step := *request
	step.Events, step.DryRun = nil, true
	if request.State.Status == "" && request.Start.Playthrough == "" {
		step.Start.Seed = whole.State.Seed // A draft would otherwise get new luck.
	}
	for i := 0; ; i++ {
		reply, err := call(ctx, ws, operations.Advance, &step)
		if err != nil {
			return nil, err
		}
		timeline = append(timeline, render.Step(&step, reply)...)
		if i == len(request.Events) {
			return timeline, nil
		}
		step.Request = pacifist.Request{State: reply.State, Events: request.Events[i : i+1]}
	}
}
