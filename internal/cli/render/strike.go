package render

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/referee"
)

// Strike prints a blow step by step, from its trace.
func Strike(out *console.Writer, _ *referee.StrikeRequest, reply *referee.StrikeReply) {
	out.Linef("%s, seed %s", console.Bold(reply.Rules), reply.Seed)
	out.Linef("")
	var rows [][]any
	for _, step := range reply.Trace {
		rows = append(rows, []any{console.Bold(step.Name), step.Verdict})
		if working := workingOf(step); working != "" {
			rows = append(rows, []any{"", console.Faint(working)})
		}
	}
	out.Table(rows)
	out.Linef("")
	for _, warning := range reply.Warnings {
		out.Linef("%s %s", console.Bad("Warning:"), warning.Message)
	}
	if reply.Outcome == mercy.Hit {
		out.Linef("%s %s takes %s from %s.", console.Bold("Hit:"), reply.Tool, reply.Damage, reply.Part)
	} else {
		out.Linef("%s %s.", console.Bold("No damage:"), reply.Outcome)
	}
	printTarget(out, &reply.Target)
	if reply.EncounterEvents != nil {
		var events []string
		for _, event := range reply.EncounterEvents {
			events = append(events, describeEvent(event))
		}
		out.Linef("%s %s.", console.Bold("Encounter events:"), listed(events))
	}
}

func workingOf(step mercy.Step) string {
	var parts []string
	if step.Figures != "" {
		parts = append(parts, step.Figures)
	}
	for _, roll := range step.Rolls {
		parts = append(parts, fmt.Sprintf("%s roll %v", roll.Name, roll.Value))
	}
	return strings.Join(parts, "; ")
}

// Recovery prints how a target stands after some hours.
func Recovery(out *console.Writer, request *referee.RecoverRequest, reply *referee.RecoverReply) {
	out.Linef("%s, after %s hours", console.Bold(reply.Rules), request.ElapsedHours)
	printTarget(out, &reply.Target)
}

func printTarget(out *console.Writer, t *mercy.Target) {
	status := string(t.Status)
	if t.Cause != "" {
		status += " (" + string(t.Cause) + ")"
	}
	var wounds []string
	for _, wound := range t.Wounds {
		wounds = append(wounds, fmt.Sprintf("%s at %v HP", wound.Part, wound.HP))
	}
	out.Linef("%s %s. Pain %s, suppression %s, bleeding %s, consciousness %s, moving %s.",
		console.Bold("Target:"), status, t.Pain, t.Suppression, t.Bleeding, t.Consciousness, t.Moving)
	out.Linef("%s %s.", console.Bold("Wounds:"), listed(wounds))
}
