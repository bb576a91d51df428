// Package lookup works out which rules or records a request means. The referee
// and the services above it share it, so that they refuse the same mistakes in the same words.
package lookup

import (
	"cmp"
	"context"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
	"github.com/rulesd/rulesd/rules"
)

// DefaultMercyRules is for a mercy request that names no rules.
const DefaultMercyRules = "mineuchi"

// AnySystem is for a request that takes rules of any system.
const AnySystem rules.System = ""

// Source finds the set that "name@version" or "name" stands for.
type Source interface {
	Find(ctx context.Context, ref string) (*rules.Set, error)
}

// WithDraft returns a source in which an unpublished set hides a published one of its name.
func WithDraft(published Source, draft *rules.Set) Source { return overlay{published, draft} }

type overlay struct {
	published Source
	draft     *rules.Set
}

func (o overlay) Find(ctx context.Context, ref string) (*rules.Set, error) {
	if Matches(ref, o.draft) {
		return o.draft, nil
	}
	return o.published.Find(ctx, ref)
}

// Matches reports whether ref is the set's name, alone or with its version.
func Matches(ref string, set *rules.Set) bool {
	name, version, err := rules.SplitRef(ref)
	return err == nil && name == set.Name() && (version == "" || version == set.Version())
}

// At points a failure to find rules at the field that named them. Other errors pass through.
func At(pointer string, err error) error {
	if fault.Is(err, fault.UnknownRules) || fault.Is(err, fault.InvalidRequest) {
		known := fault.From(err)
		return fault.At(known.Code, pointer, "%s", known.Message)
	}
	return err
}

// Pointers are the places in a request of the fields that chose a set and overrode it.
type Pointers struct{ Rules, Overrides string }

// wanted describes a set of each system.
var wanted = map[rules.System]string{
	rules.Mercy: "a mercy set, such as " + DefaultMercyRules, rules.Pacifist: "a pacifist set, such as kern", rules.Campaign: "a campaign, which lists a game's fights",
}

// Prepare refuses a set of the wrong system, and applies a request's overrides to it.
// Reading, overriding and playing may each take a while, so it stops between them if ctx has ended.
func Prepare(ctx context.Context, set *rules.Set, system rules.System, overrides decode.Raw, at Pointers) (*rules.Set, error) {
	if system != AnySystem && set.System() != system {
		return nil, fault.At(fault.InvalidRequest, at.Rules, "%s is %s; give %s", set, set.System().Noun(), wanted[system])
	}
	if decode.IsEmpty(overrides) {
		return set, nil
	}
	if err := Stopped(ctx); err != nil {
		return nil, err
	}
	set, err := set.Override(overrides)
	return set, cmp.Or(decode.Under(at.Overrides, err), Stopped(ctx))
}

// HasOwnRules reports whether a call is an experiment, with rules that have not been published.
func HasOwnRules(document string, overrides decode.Raw) bool {
	return document != "" || !decode.IsEmpty(overrides)
}

// NeedsSeed reports whether a call starts a draft that has luck to roll, and no playthrough to make a seed from.
func NeedsSeed(set *rules.Set, call *pacifist.Request) bool {
	return set.Pacifist().HasChance() && call.State.Rules == "" && call.Start.Playthrough == ""
}

// Stopped is nil until ctx has ended.
func Stopped(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return &fault.Error{Code: fault.Busy, Message: "the call was stopped before it finished; try again", Cause: err}
	}
	return nil
}
