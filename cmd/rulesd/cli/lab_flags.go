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

// fightFlags say who strikes whom.
type fightFlags struct {
	melee          []fixed.Milli
	weapon, target string
	noMercy        bool
	deathOnDowned  []fixed.Micro
}

func addFightFlags(cmd *cobra.Command, meleeUsage string) *fightFlags {
	f, flags := new(fightFlags), cmd.Flags()
	decimalsFlag(flags, &f.melee, "melee", meleeUsage)
	flags.StringVar(&f.weapon, "weapon", "", "a weapon's `name`, such as longsword")
	flags.BoolVar(&f.noMercy, "no-mercy", false, "strike with mercy turned off")
	flags.StringVar(&f.target, "target", "", "the target's `body`, such as human")
	decimalsFlag(flags, &f.deathOnDowned, "death-on-downed", "the `chance` that a target felled by pain or mobility dies")
	return f
}

func (f *fightFlags) arm(attacker *mercy.Attacker) {
	if f.weapon != "" {
		attacker.Weapon, attacker.Tools = f.weapon, nil
	}
	if f.noMercy {
		attacker.Mercy = new(false)
	}
}

func (f *fightFlags) amendTarget(target *mercy.Target, deathOnDowned *fixed.Micro) {
	if f.target != "" {
		target.Body, target.Kind, target.Parts = f.target, "", nil
	}
	setToLast(deathOnDowned, f.deathOnDowned)
}

// experimentFlags say how often a fight is played, and what varies.
type experimentFlags struct {
	*fightFlags
	flags              *pflag.FlagSet
	fights, maxStrikes int
	hoursBetween       []fixed.Milli
	seed, sweep, svg   string
	defenderMelee      []fixed.Milli
	defenderWeapon     string
}

func addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	flags := cmd.Flags()
	f := &experimentFlags{flags: flags, fightFlags: addFightFlags(cmd, "an attacker's `skill`; repeat it for attackers who take turns")}
	decimalsFlag(flags, &f.defenderMelee, "defender-melee", "the target's `skill`, with which it hits back")
	flags.StringVar(&f.defenderWeapon, "defender-weapon", "", "the `name` of the weapon that it hits back with (default its natural tools)")
	flags.IntVar(&f.fights, "fights", 0, "how many fights to play (default 10000)")
	flags.IntVar(&f.maxStrikes, "max-strikes", 0, "the strikes after which a fight is unfinished (default 200)")
	decimalsFlag(flags, &f.hoursBetween, "hours-between", "the in-game `hours` between two strikes")
	flags.StringVar(&f.seed, "seed", "", "the `text` that decides every roll (default a new one)")
	flags.StringVar(&f.sweep, "sweep", "", "repeat for each value, as `parameter=from:to:step` or parameter=a,b,c")
	flags.StringVar(&f.svg, "svg", "", "also draw a plot in this `file`")
	return f
}

func (f *experimentFlags) amend(e *simulate.Experiment) (err error) {
	if f.flags.Changed("fights") {
		e.Fights = &f.fights
	}
	if f.flags.Changed("max-strikes") {
		e.MaxStrikes = &f.maxStrikes
	}
	if f.seed != "" {
		e.Seed = f.seed
	}
	setToLast(&e.HoursBetween, f.hoursBetween)
	f.amendTarget(&e.Target.Target, &e.DeathOnDowned)
	if f.sweep != "" {
		e.Sweep, err = parseSweep(f.sweep)
	}
	f.amendAttackers(e)
	return cmp.Or(err, f.amendDefender(e))
}

func (f *experimentFlags) amendDefender(e *simulate.Experiment) error {
	if e.Defender == nil && (len(f.defenderMelee) > 0 || names.Fold(e.Sweep.Parameter) == "defender.melee") {
		e.Defender = new(mercy.Attacker)
	}
	switch {
	case len(f.defenderMelee) > 1:
		return usageErrorf("a fight has one defender; give --defender-melee once")
	case e.Defender == nil && f.defenderWeapon != "":
		return usageErrorf("--defender-weapon needs a defender; give its skill too, as in --defender-melee 6")
	case e.Defender != nil:
		setToLast(&e.Defender.Melee, f.defenderMelee)
		(&fightFlags{weapon: f.defenderWeapon}).arm(e.Defender)
	}
	return nil
}

// amendAttackers gives each --melee an attacker, who is otherwise like the request's first.
func (f *experimentFlags) amendAttackers(e *simulate.Experiment) {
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
	if e.Attacker == nil && len(e.Attackers) == 0 && names.Fold(e.Sweep.Parameter) == "melee" {
		e.Attacker = new(mercy.Attacker) // The sweep gives the skill.
	}
	if e.Attacker != nil {
		f.arm(e.Attacker)
	}
	for i := range e.Attackers {
		f.arm(&e.Attackers[i])
	}
}

func parseSweep(text string) (sweep simulate.Sweep, err error) {
	parameter, values, _ := strings.Cut(text, "=")
	sweep.Parameter = parameter
	bounds, fields := strings.Split(values, ":"), []*fixed.Micro{&sweep.From, &sweep.To, &sweep.Step}
	malformed := values == "" || len(bounds) > len(fields)
	if len(bounds) == 1 {
		for value := range strings.SplitSeq(values, ",") {
			sweep.Values = append(sweep.Values, flagValue(value))
		}
	}
	for i := 0; len(bounds) > 1 && i < len(bounds) && !malformed; i++ {
		*fields[i], err = parseDecimal[fixed.Micro](bounds[i])
		malformed = err != nil
	}
	if malformed {
		return sweep, usageErrorf("--sweep is %s; write it as melee=0:20:5 or target.body=human,wolf", names.Quote(text))
	}
	return sweep, nil
}
