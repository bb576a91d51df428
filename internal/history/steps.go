package history

import (
	"context"
	"slices"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// StepsRequest names a pacifist set, or one version of it.
type StepsRequest struct {
	Rules string `json:"rules" read:"required"`
}

// Steps is how often real players entered each status.
type Steps struct {
	Rules string `json:"rules"`
	// Steps adds up all of Versions.
	Steps []pacifist.StepCount `json:"steps"`
	// Versions has those that were played, oldest first.
	Versions []VersionSteps `json:"versions"`
}

// VersionSteps is the steps under one version.
type VersionSteps struct {
	Version string               `json:"version"`
	Steps   []pacifist.StepCount `json:"steps"`
}

// Steps gives the steps of real play under the rules that a request names.
func (s *Search) Steps(ctx context.Context, known *registry.Registry, request *StepsRequest) (*Steps, error) {
	if request.Rules == "" {
		return nil, fault.At(fault.InvalidRequest, "/rules", `is required; name a pacifist set, such as "kern"`)
	}
	name, version, err := rules.SplitRef(request.Rules)
	if err != nil {
		return nil, lookup.At("/rules", err)
	}
	rows, err := s.store.Steps(ctx, name)
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(row stored.StepCount) bool { return version != "" && row.Version != version })
	// Rules that were played need not be known here: a game's shipped folder is never published.
	if len(rows) == 0 {
		if err := checkIsPacifist(ctx, known, request.Rules); err != nil {
			return nil, err
		}
	}

	reply := &Steps{Rules: rules.JoinRef(name, version), Steps: addUp(rows), Versions: byVersion(rows)}
	if err := sortOldestFirst(ctx, known, name, reply.Versions); err != nil {
		return nil, err
	}
	return reply, nil
}

func checkIsPacifist(ctx context.Context, known *registry.Registry, ref string) error {
	set, err := known.Find(ctx, ref)
	if err != nil {
		return lookup.At("/rules", err)
	}
	_, err = lookup.Prepare(ctx, set, rules.Pacifist, nil, lookup.Pointers{Rules: "/rules"})
	return err
}

// byVersion needs each version's rows to be together.
func byVersion(rows []stored.StepCount) []VersionSteps {
	versions, first := []VersionSteps{}, 0
	for i, row := range rows {
		if i == len(rows)-1 || rows[i+1].Version != row.Version {
			versions, first = append(versions, VersionSteps{row.Version, addUp(rows[first : i+1])}), i+1
		}
	}
	return versions
}

func addUp(rows []stored.StepCount) []pacifist.StepCount {
	steps := make([]pacifist.StepCount, len(rows))
	for i, row := range rows {
		steps[i] = pacifist.StepCount{Status: pacifist.Status(row.Status), Cause: row.Cause, Foe: row.Foe, Count: row.Count}
	}
	return pacifist.SumSteps(steps)
}

// sortOldestFirst takes any version that is no longer known to be older than the rest.
func sortOldestFirst(ctx context.Context, known *registry.Registry, name string, versions []VersionSteps) error {
	published, err := known.Versions(ctx, name)
	if fault.Is(err, fault.UnknownRules) {
		return nil
	}
	if err != nil {
		return err
	}
	place := map[string]int{}
	for i, v := range published.Versions {
		place[v.Version] = i + 1
	}
	slices.SortStableFunc(versions, func(a, b VersionSteps) int { return place[a.Version] - place[b.Version] })
	return nil
}
