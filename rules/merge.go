package rules

import (
	"cmp"
	"maps"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
)

// merge lays a patch over the document's section, or over the defaults if it
// has none yet. The old section is left as it was.
func (d *Document) merge(system System, patch decode.Raw) (err error) {
	if decode.IsEmpty(patch) {
		patch = decode.Raw("{}")
	}
	switch system {
	case Mercy:
		d.Mercy, err = mergeMercy(patch, d.Mercy)
	case Pacifist:
		d.Pacifist, err = mergePacifist(patch, d.Pacifist)
	case Campaign:
		d.Campaign, err = mergeCampaign(patch, d.Campaign)
	}
	return err
}

// mergeMercy takes the default kinds, bodies and weapons whole or not at all.
// Merged entry by entry, a fetched version would get back what it had deleted.
// The default bodies need the default kinds, though, so those come with them.
func mergeMercy(patch decode.Raw, base *mercy.Rules) (*mercy.Rules, error) {
	stock := mercyDefaults()
	figures := *stock
	figures.Kinds, figures.Bodies, figures.Weapons = nil, nil, nil

	merged := *cmp.Or(base, &figures)
	err := decode.Merge(patch, &merged, &figures)
	if base == nil && merged.Bodies == nil {
		merged = figures
		merged.Kinds = stock.Kinds
		err = decode.Merge(patch, &merged, &figures)
	}
	if merged.Kinds == nil {
		merged.Kinds = stock.Kinds
	}
	if merged.Bodies == nil {
		merged.Bodies = stock.Bodies
	}
	if merged.Weapons == nil {
		merged.Weapons = stock.Weapons
	}
	return &merged, err
}

func mergePacifist(patch decode.Raw, base *pacifist.Rules) (*pacifist.Rules, error) {
	merged := *cmp.Or(base, &pacifistDefaults)
	err := decode.Merge(patch, &merged, &pacifistDefaults)
	switch {
	case merged.DefaultDamage != "":
		merged.Damage = listedDamage(patch, cmp.Or(base, &pacifistDefaults))
	case base != nil && base.DefaultDamage != "":
		merged.Damage = withBuiltinDamage(merged.Damage)
	}
	// An outcome that can never be given need not be written, but a stored document always has both.
	if len(merged.Foes) > 0 {
		merged.Outcomes.Defeated = cmp.Or(merged.Outcomes.Defeated, new(pacifist.Outcome))
	}
	if len(merged.Foes) > 0 || len(merged.Endings) > 0 && decode.IsEmpty(encode.JSON(&merged.Condition)) {
		merged.Outcomes.Spared = cmp.Or(merged.Outcomes.Spared, new(pacifist.Outcome))
	}
	return &merged, err
}

// listedDamage is the damage of a set that has a default_damage. Of the built-in sources, it keeps only those that
// the patch lists, or that the base listed beside a default_damage of its own. The core supplies the rest.
func listedDamage(patch decode.Raw, base *pacifist.Rules) map[string]pacifist.Effect {
	listed := *base
	if base.DefaultDamage == "" {
		listed.Damage = maps.Clone(base.Damage)
		maps.DeleteFunc(listed.Damage, func(source string, _ pacifist.Effect) bool { return pacifistDefaults.Damage[source] != "" })
	}
	_ = decode.Merge(patch, &listed, new(pacifist.Rules)) // The first merge has reported any mistakes.
	return listed.Damage
}

// withBuiltinDamage is for a set that drops the default_damage of its base.
func withBuiltinDamage(listed map[string]pacifist.Effect) map[string]pacifist.Effect {
	all := pacifist.BuiltinDamage()
	for source, effect := range listed {
		delete(all, names.Fold(source))
		all[source] = effect
	}
	return all
}

var pacifistDefaults = pacifist.Rules{
	Damage:        pacifist.BuiltinDamage(),
	InFlight:      pacifist.InFlightNeutral,
	AfterComplete: pacifist.Reset,
	Choice: pacifist.Choice{
		Mode: pacifist.ModePrompt, OnExpiry: pacifist.Reset, Agreement: pacifist.AgreementFirst, Tie: pacifist.TieSpare,
	},
}
