package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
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
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s roll %v", roll.Garment, roll.Name, roll.Value)))
	}
	return strings.Join(parts, "; ")
}

// Round prints a line for each strike, and then for each target.
func Round(out *console.Writer, request *referee.RoundRequest, reply *referee.RoundReply) {
	out.Linef("%s, seed %s", console.Bold(reply.Rules), reply.Seed)
	var strikes, targets [][]any
	for i, strike := range reply.Strikes {
		what := string(strike.Outcome)
		if strike.Outcome == mercy.Hit {
			what = fmt.Sprintf("%s takes %s from %s", strike.Tool, strike.Damage, strike.Part)
		}
		strikes = append(strikes, []any{fmt.Sprint("Strike ", i+1), request.Strikes[i].TargetName, what, console.Bad(strings.Join(codesOf(strike.Warnings), ", "))})
	}
	for _, named := range reply.Targets {
		t := &named.Target
		targets = append(targets, []any{console.Bold(named.Name), qualified(t.Status, t.Cause), fmt.Sprintf("pain %s, suppression %s", t.Pain, t.Suppression)})
	}
	for _, rows := range [][][]any{strikes, targets} {
		if len(rows) > 0 {
			out.Linef("")
			out.Table(rows)
		}
	}
}

// Recovery prints how a target stands after some hours.
func Recovery(out *console.Writer, request *referee.RecoverRequest, reply *referee.RecoverReply) {
	out.Linef("%s, after %s hours", console.Bold(reply.Rules), request.ElapsedHours)
	printTarget(out, &reply.Target)
	page{out}.warnings(reply.Warnings)
}

func printTarget(out *console.Writer, t *mercy.Target) {
	var wounds []string
	for _, wound := range t.Wounds {
		wounds = append(wounds, fmt.Sprintf("%s at %v HP", wound.Part, wound.HP))
	}
	out.Linef("%s %s. Pain %s, suppression %s, bleeding %s, consciousness %s, moving %s.",
		console.Bold("Target:"), qualified(t.Status, t.Cause), t.Pain, t.Suppression, t.Bleeding, t.Consciousness, t.Moving)
	out.Linef("%s %s.", console.Bold("Wounds:"), listed(wounds))
	if gear := gearOf(t); len(gear) > 0 {
		out.Linef("%s %s.", console.Bold("Has:"), listed(gear))
	}
}

func gearOf(t *mercy.Target) []string {
	gear := slices.Clone(t.Apparel)
	for _, added := range t.AddedParts {
		gear = append(gear, added.Type+" for "+added.Part)
	}
	if t.PainFactor != nil {
		gear = append(gear, fmt.Sprint("pain × ", *t.PainFactor))
	}
	if t.DamageFactor != nil {
		gear = append(gear, fmt.Sprint("damage × ", *t.DamageFactor))
	}
	return gear
}
