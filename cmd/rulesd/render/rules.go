package render

import (
	"time"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/registry"
)

// Names lists the rule sets.
func Names(out *console.Writer, list *registry.Names) {
	rows := heading("NAME", "SYSTEM", "CURRENT")
	for _, name := range list.Rules {
		rows = append(rows, []any{name.Name, name.System, name.Current, mark(name.Builtin, "built in")})
	}
	out.Table(rows)
}

// Versions lists one name's versions.
func Versions(out *console.Writer, list *registry.Versions) {
	rows := heading("VERSION", "HASH", "PUBLISHED")
	for _, v := range list.Versions {
		published := v.PublishedAt.Format(time.RFC3339)
		if list.Builtin {
			published = "built in"
		}
		rows = append(rows, []any{v.Version, v.Hash, published, mark(v.Current, "current")})
	}
	out.Table(rows)
}

// Diff sets each changed parameter's old value beside its new one.
func Diff(out *console.Writer, diff *registry.Diff) {
	if len(diff.Changes) == 0 {
		out.Linef("%s and %s have the same parameters.", diff.From, diff.To)
		return
	}
	rows := heading("PARAMETER", diff.From, diff.To)
	for _, change := range diff.Changes {
		rows = append(rows, []any{change.Parameter, parameterValue(change.From), parameterValue(change.To)})
	}
	out.Table(rows)
}

// parameterValue clips a whole body or condition, which --json gives in full.
func parameterValue(raw decode.Raw) string {
	const maxRunes = 60
	if raw.Kind() == 'n' {
		return "(none)"
	}
	return names.Shorten(string(raw), maxRunes)
}

// Publication prints what publishing did, and what to do next.
func Publication(out *console.Writer, p *registry.Publication) {
	dryRun := p.Document != nil
	switch {
	case dryRun:
		out.Linef("%s is valid. Tests passed: %d. Nothing was stored.", console.Bold(p.Rules), p.TestsPassed)
	case p.Created:
		out.Linef("Published %s. Tests passed: %d.", console.Bold(p.Rules), p.TestsPassed)
	default:
		out.Linef("%s was already published. Tests passed: %d.", console.Bold(p.Rules), p.TestsPassed)
	}
	for _, note := range p.Notes {
		out.Linef("Note: %s.", note)
	}
	switch {
	case p.Diff != nil:
		Diff(out, p.Diff)
	case dryRun:
	case p.Current:
		out.Linef("It is the current version.")
	default:
		out.Linef("It is not current. To make it so: rulesd rules promote %s", p.Rules)
	}
}
