package rules

import (
	"cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
)

// merge lays a patch over the document's section, or over the defaults if it
// has none yet. The old section is left as it was.
func (d *Document) merge(system System, patch decode.Raw) (err error) {
	if decode.IsEmpty(patch) {
		patch = decode.Raw("{}")
	}
	if system == Mercy {
		d.Mercy, err = mergeMercy(patch, d.Mercy)
	} else {
		d.Pacifist, err = mergePacifist(patch, d.Pacifist)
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
	// An outcome that can never be given need not be written, but a stored document always has both.
	if len(merged.Foes) > 0 {
		merged.Outcomes.Defeated = cmp.Or(merged.Outcomes.Defeated, new(pacifist.Outcome))
	}
	if len(merged.Foes) > 0 || len(merged.Endings) > 0 && decode.IsEmpty(encode.JSON(&merged.Condition)) {
		merged.Outcomes.Spared = cmp.Or(merged.Outcomes.Spared, new(pacifist.Outcome))
	}
	return &merged, err
}

var pacifistDefaults = pacifist.Rules{
	Damage: map[string]pacifist.Effect{
		// What the player means to do.
		"attack": pacifist.Reset, "projectile": pacifist.Reset, "mercy_strike": pacifist.Reset,
		"dot": pacifist.Reset, "counter": pacifist.Reset, "summon": pacifist.Reset,
		// What happens without them.
		"auto_attack": pacifist.Neutral, "companion": pacifist.Neutral, "reflect": pacifist.Neutral,
		"thorns": pacifist.Neutral, "aura": pacifist.Neutral, "hazard": pacifist.Neutral,
	},
	InFlight:      pacifist.InFlightNeutral,
	AfterComplete: pacifist.Reset,
	Choice: pacifist.Choice{
		Mode: pacifist.ModePrompt, OnExpiry: pacifist.Reset, Agreement: pacifist.AgreementFirst, Tie: pacifist.TieSpare,
	},
}
