package registry

import (
	"context"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/referee/lookup"
	"github.com/rulesd/rulesd/rules"
)

// Names is every rule set's name, the built-in ones first.
type Names struct {
	Rules []Name `json:"rules"`
}

// Name is what a rule set's versions share.
type Name struct {
	Name   string `json:"name"`
	System string `json:"system"`
	// Current is the version that the name alone stands for.
	Current string `json:"current"`
	Builtin bool   `json:"builtin"`
}

// Versions is a name and its versions, oldest first.
type Versions struct {
	Name
	Versions []Version `json:"versions"`
}

// Version is one version of a rule set.
type Version struct {
	Version string `json:"version"`
	Hash    string `json:"hash"`
	Current bool   `json:"current"`
	// PublishedAt is zero for a built-in version.
	PublishedAt time.Time `json:"published_at,omitzero"`
}

// Names lists the rule sets.
func (r *Registry) Names(ctx context.Context) (*Names, error) {
	currents, err := r.currentVersions(ctx)
	if err != nil {
		return nil, err
	}
	list := new(Names)
	for _, current := range currents {
		list.Rules = append(list.Rules, r.nameOf(current))
	}
	return list, nil
}

func (r *Registry) nameOf(current stored.Version) Name {
	return Name{Name: current.Name, System: current.System, Current: current.Version, Builtin: r.isBuiltin(current.Name)}
}

// Versions lists a name's versions.
func (r *Registry) Versions(ctx context.Context, name string) (*Versions, error) {
	name, err := bareName(name)
	if err != nil {
		return nil, err
	}
	versions, err := r.versionsOf(ctx, name)
	if err != nil {
		return nil, err
	}
	if len(versions) == 0 {
		return nil, r.unknown(ctx, name, "")
	}
	list := new(Versions)
	for _, v := range versions {
		if v.Current {
			list.Name = r.nameOf(v)
		}
		list.Versions = append(list.Versions, Version{Version: v.Version, Hash: v.Hash, Current: v.Current, PublishedAt: v.PublishedAt.UTC()})
	}
	return list, nil
}

// FindVersion is [Registry.Find] for a name and a version given apart, where the version may be "current".
func (r *Registry) FindVersion(ctx context.Context, name, version string) (*rules.Set, error) {
	ref, err := bareName(name)
	if err != nil {
		return nil, err
	}
	if version != "current" {
		ref += "@" + version
	}
	return r.Find(ctx, ref)
}

func bareName(text string) (string, error) {
	name, version, err := rules.SplitRef(text)
	if version != "" {
		return "", fault.New(fault.InvalidRequest, "%s@%s is one version, and a name alone belongs here; use %s", name, version, name)
	}
	return name, err
}

// DiffRequest names two versions of one system.
type DiffRequest struct {
	From string `json:"from" read:"required"`
	To   string `json:"to" read:"required"`
}

// Diff is the parameters that differ between two versions.
type Diff struct {
	From    string         `json:"from"`
	To      string         `json:"to"`
	Changes []rules.Change `json:"changes"`
}

// Diff compares two versions.
func (r *Registry) Diff(ctx context.Context, request *DiffRequest) (*Diff, error) {
	from, err := r.Find(ctx, request.From)
	if err != nil {
		return nil, lookup.At("/from", err)
	}
	to, err := r.Find(ctx, request.To)
	if err != nil {
		return nil, lookup.At("/to", err)
	}
	diff, err := DiffOf(from, to)
	return diff, lookup.At("/to", err)
}

// DiffOf compares two sets, published or not.
func DiffOf(from, to *rules.Set) (*Diff, error) {
	changes, err := rules.Diff(from, to)
	if err != nil {
		return nil, err
	}
	return &Diff{From: from.String(), To: to.String(), Changes: changes}, nil
}
