package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
)

// decimal is a fixed-point number that a flag can hold.
type decimal[N any] interface {
	*N
	UnmarshalJSON([]byte) error
}

func parseDecimal[N any, P decimal[N]](text string) (value N, err error) {
	if text == "null" || P(&value).UnmarshalJSON([]byte(text)) != nil {
		err = errors.New("write one number, with a point for decimals")
	}
	return value, err
}

// decimalsFlag collects each value that a flag is given.
func decimalsFlag[N any, P decimal[N]](flags *pflag.FlagSet, values *[]N, name, usage string) {
	flags.Func(name, usage, func(text string) error {
		value, err := parseDecimal[N, P](text)
		*values = append(*values, value)
		return err
	})
}

func setToLast[N any](field *N, values []N) {
	if len(values) > 0 {
		*field = values[len(values)-1]
	}
}

func pointToLast[N any](field **N, values []N) {
	if len(values) > 0 {
		*field = &values[len(values)-1]
	}
}

// fightFlags say who strikes whom.
type fightFlags struct {
	melee         []fixed.Milli
	weapon        weaponFlags
	attacker      bodyFlags
	target        targetFlags
	noMercy       bool
	deathOnDowned []fixed.Micro
}

func addFightFlags(cmd *cobra.Command, meleeUsage string) *fightFlags {
	f, flags := new(fightFlags), cmd.Flags()
	f.addFighters(flags, meleeUsage, "a weapon's `name`, such as longsword", "the target's `body`, such as human")
	flags.BoolVar(&f.noMercy, "no-mercy", false, "strike with mercy turned off")
	decimalsFlag(flags, &f.deathOnDowned, "death-on-downed", "the `chance` that a target felled by pain or mobility dies")
	return f
}

func (f *fightFlags) addFighters(flags *pflag.FlagSet, meleeUsage, weaponUsage, targetUsage string) {
	decimalsFlag(flags, &f.melee, "melee", meleeUsage)
	f.weapon.add(flags, "", weaponUsage)
	f.attacker.addParts(flags, "attacker")
	f.target.add(flags, targetUsage)
}

func (f *fightFlags) arm(attacker *mercy.Attacker) {
	f.weapon.arm(attacker)
	f.attacker.dress(&attacker.Apparel, &attacker.AddedParts)
	if f.noMercy {
		attacker.Mercy = new(false)
	}
}

// mercyFlags describe a whole fight of mercy strikes.
type mercyFlags struct {
	*fightFlags
	flags          *pflag.FlagSet
	maxStrikes     int
	hoursBetween   []fixed.Milli
	defenderMelee  []fixed.Milli
	defenderWeapon weaponFlags
}

func addMercyFlags(cmd *cobra.Command) *mercyFlags {
	flags := cmd.Flags()
	f := &mercyFlags{flags: flags, fightFlags: addFightFlags(cmd, "an attacker's `skill`; repeat it for attackers who take turns")}
	decimalsFlag(flags, &f.defenderMelee, "defender-melee", "the target's `skill`, with which it hits back")
	f.attacker.addApparel(flags, "attacker", "what attackers wear against a defender")
	f.defenderWeapon.add(flags, "defender-", "the `name` of the weapon that it hits back with (default its natural tools)")
	flags.IntVar(&f.maxStrikes, "max-strikes", 0, "the strikes after which a fight is unfinished (default 200)")
	decimalsFlag(flags, &f.hoursBetween, "hours-between", "the in-game `hours` between two strikes")
	return f
}

// amend is told the parameter that is swept or solved for, if any, which may stand in for a fighter's skill.
func (f *mercyFlags) amend(e *simulate.Experiment, varied string) error {
	if f.flags.Changed("max-strikes") {
		e.MaxStrikes = &f.maxStrikes
	}
	setToLast(&e.HoursBetween, f.hoursBetween)
	setToLast(&e.DeathOnDowned, f.deathOnDowned)
	f.target.amend(&e.Target.Target)
	varied = names.Fold(varied)
	f.amendAttackers(e, varied)
	if err := f.amendDefender(e, varied); err != nil || strings.HasSuffix(varied, ".weapon") {
		return err
	}
	return cmp.Or(f.weapon.checkHeld(e.AllAttackers()...), f.defenderWeapon.checkHeld(*cmp.Or(e.Defender, new(mercy.Attacker))))
}

func (f *mercyFlags) amendDefender(e *simulate.Experiment, varied string) error {
	if e.Defender == nil && (len(f.defenderMelee) > 0 || varied == "defender.melee") {
		e.Defender = new(mercy.Attacker)
	}
	switch {
	case len(f.defenderMelee) > 1:
		return usageErrorf("a fight has one defender; give --defender-melee once")
	case e.Defender != nil:
		setToLast(&e.Defender.Melee, f.defenderMelee)
		f.defenderWeapon.arm(e.Defender)
		return nil
	}
	for _, flag := range []string{"defender-weapon", "defender-material", "defender-quality", "attacker-apparel"} {
		if f.flags.Changed(flag) {
			return usageErrorf("--%s needs a defender; give its skill too, as in --defender-melee 6", flag)
		}
	}
	return nil
}

// amendAttackers gives each --melee an attacker, who is otherwise like the request's first.
func (f *mercyFlags) amendAttackers(e *simulate.Experiment, varied string) {
	if len(f.melee) > 0 {
		var model mercy.Attacker
		if e.Attacker != nil {
			model = *e.Attacker
		} else if len(e.Attackers) > 0 {
			model = e.Attackers[0]
		}
		e.Attacker, e.Attackers = nil, nil
		for _, model.Melee = range f.melee {
			e.Attackers = append(e.Attackers, model)
		}
		if len(f.melee) == 1 {
			e.Attacker, e.Attackers = &model, nil
		}
	}
	if e.Attacker == nil && len(e.Attackers) == 0 && varied == "melee" {
		e.Attacker = new(mercy.Attacker)
	}
	if e.Attacker != nil {
		f.arm(e.Attacker)
	}
	for i := range e.Attackers {
		f.arm(&e.Attackers[i])
	}
}
