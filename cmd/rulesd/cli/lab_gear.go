package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/internal/simulate"
	"github.com/rulesd/rulesd/mercy"
)

// weaponFlags say what a fighter holds.
type weaponFlags struct{ prefix, name, material, quality string }

// add takes the flags' prefix, such as "defender-".
func (f *weaponFlags) add(flags *pflag.FlagSet, prefix, usage string) {
	f.prefix = prefix
	flags.StringVar(&f.name, prefix+"weapon", "", usage)
	flags.StringVar(&f.material, prefix+"material", "", "the `name` of what --"+prefix+"weapon is made of, such as uranium")
	flags.StringVar(&f.quality, prefix+"quality", "", "the `name` of --"+prefix+"weapon's quality, such as masterwork")
}

func (f *weaponFlags) arm(attacker *mercy.Attacker) {
	if f.name != "" {
		attacker.Weapon, attacker.Tools = f.name, nil
	}
	attacker.Material, attacker.Quality = cmp.Or(f.material, attacker.Material), cmp.Or(f.quality, attacker.Quality)
}

// checkHeld refuses a material or a quality that none of the fighters has a weapon for, since it would do nothing.
func (f *weaponFlags) checkHeld(fighters ...mercy.Attacker) error {
	if f.material+f.quality == "" || slices.ContainsFunc(fighters, simulate.IsArmed) {
		return nil
	}
	return usageErrorf("--%[1]smaterial and --%[1]squality are a weapon's; give one with --%[1]sweapon", f.prefix)
}

// bodyFlags say what a fighter wears, and which of its parts are artificial. A list that is given replaces the request's.
type bodyFlags struct {
	apparel    []string
	addedParts []mercy.AddedPart
}

func (f *bodyFlags) addApparel(flags *pflag.FlagSet, whose, usage string) {
	listFlag(flags, &f.apparel, whose+"-apparel", usage+", as `names` with commas, outermost first", func(name string) (string, error) { return name, nil })
}

func (f *bodyFlags) addParts(flags *pflag.FlagSet, whose string) {
	usage := "a bionic of the " + whose + ", as `part=type`, such as left_arm=bionic_arm; repeatable"
	listFlag(flags, &f.addedParts, whose+"-added-part", usage, simulate.ParseAddedPart)
}

func (f *bodyFlags) dress(apparel *[]string, addedParts *[]mercy.AddedPart) {
	if f.apparel != nil {
		*apparel = f.apparel
	}
	if f.addedParts != nil {
		*addedParts = f.addedParts
	}
}

// listFlag collects the items of each value. It takes them as a sweep does, or with commas.
func listFlag[T any](flags *pflag.FlagSet, list *[]T, name, usage string, parse func(string) (T, error)) {
	flags.Func(name, usage, func(text string) error {
		items, err := simulate.ParseList(strings.ReplaceAll(text, ",", "+"), parse)
		*list = slices.Insert(items, 0, *list...)
		return err
	})
}

// targetFlags say who is struck.
type targetFlags struct {
	bodyFlags
	body                     string
	painFactor, damageFactor []fixed.Micro
}

func (f *targetFlags) add(flags *pflag.FlagSet, usage string) {
	flags.StringVar(&f.body, "target", "", usage)
	f.addApparel(flags, "target", "what the target wears")
	f.addParts(flags, "target")
	decimalsFlag(flags, &f.painFactor, "pain-factor", "the `factor` on the target's pain, such as 0.1 for go-juice")
	decimalsFlag(flags, &f.damageFactor, "damage-factor", "the `factor` on the damage that the target takes, such as 0.5 if it is tough")
}

func (f *targetFlags) amend(target *mercy.Target) {
	if f.body != "" {
		target.Body, target.Kind, target.Parts = f.body, "", nil
	}
	f.dress(&target.Apparel, &target.AddedParts)
	pointToLast(&target.PainFactor, f.painFactor)
	pointToLast(&target.DamageFactor, f.damageFactor)
}
