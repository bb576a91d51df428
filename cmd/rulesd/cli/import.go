package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/rimworld"
	"github.com/rulesd/rulesd/rules"
)

func importCommand() *cobra.Command {
	const example = `  rulesd import rimworld Mods/Tripods > tripods.yaml
  rulesd import rimworld Mods/Framework Mods/Tripods --game RimWorld/Data --name tripods`
	cmd := &cobra.Command{
		Use:   "rimworld MOD...",
		Short: "Print RimWorld mods' races, weapons and gear as a rule document",
		Long: `Print RimWorld mods' races, weapons, apparel, materials and bionics as a rule document that extends rimworld@2.
Name the mods' folders in load order. Standard error lists all that was skipped or simplified.
It exits with 0 if anything was imported.

Core's body parts, melee damage and usual parents are built in, with 15 of its bodies, Human
among them. A note says when a mod needs more, which --game supplies.

How a mod is read:
  - Its folders are those that LoadFolders.xml gives for the version, the nearest older one, or
    default. Without that file, they are the version's or the nearest older, Common, and the root.
  - MayRequire, IfModActive and FindMod go by the mods that you name, and the expansions.
  - Every XML file below Defs and Patches is read, in UTF-8, or in UTF-16 with a byte order mark.
    Of two with one path, the last in LoadFolders.xml wins, or else the first in the order above.
    A file that does not parse costs only its own definitions.
  - The game's kinds of patch are applied mod by mod, before inheritance. A mod's own are skipped.
  - ParentName and Inherit="False" work as in the game: fields merge, and li items add up.
  - If a patch changes how one of the game's races, weapons or materials fights, that is imported
    too, under its defName: meleeweapon_mace, beside the unchanged mace. Without --game, most of
    those are unknown. An edit that misses them lets its sequence go on, and a test finds no match.
    Each gets a note if it names a field that changes a fight.

What each definition becomes:
  - A race has the kind human if it is Humanlike, animal if its flesh is organic, or else mechanoid.
    A ToolUser, or one whose flesh is neither organic nor Mechanoid, gets death_on_downed: 0.
  - Its health_scale is baseHealthScale times the last life stage's factor. Its armor comes from
    ArmorRating_Blunt and _Sharp, and its down_at_pain from PainShockThreshold.
  - forceDeathOnDowned, overrideDeathOnDownedChance and ignoresPainShock count if all of the
    race's pawn kinds agree.
  - A body is an entry of anatomies. A part's label is its id, numbered if it repeats, and its
    coverage is its weight. An outside part with no coverage is dropped unless life depends on it.
  - A tag that life needs, such as BreathingSource, makes one part vital, or several a vital_group.
    A part is in at most one such group.
  - MovingLimbCore, MovingLimbSegment and MovingLimbDigit are a limb, a segment and a digit.
    The last two need a limb above them.
  - A weapon, even a gun, keeps its melee tools, with its multipliers for damage and cooldown
    applied, and its offsets for hitting and dodging. Power is before material and quality.
  - A tool, or a verb with meleeDamageDef, is blunt, sharp or one of each, by its capacities.
    With neither it is skipped. Its extraMeleeDamages are kept if they take hit points.
  - Apparel with armor is a garment, made of its defaultStuff or its category's usual material.
  - Metal, wood, stone and other stuff with factors for weapons are materials.
  - A hediff that replaces a part is an added part, with its efficiency and tools.

What is left out, with a note that names the definition:
  - A mod's own classes, comps and extensions.
  - Genes, traits, drugs and implants. The note says if a field of a target can stand in.
  - Surprise attacks, and conditions such as venom.
  - A race's own hit chance, dodge chance and incoming damage, and offsets for light and dark.
  - A patch of what every fight uses, such as the curve for hitting or the pain of a bruise.
  - That a part cannot be destroyed, and the spine's and pelvis's share in moving.

Limits:
  - It reads only inside the folders that you name, and follows no link out of them.
  - A file is skipped if it is over 32 MiB, nests over 256 deep, or has over 100 attributes on
    one element.
  - A definition is skipped if its parents loop or are over 64 in a line, or if it has over 1,000
    parts or tools.
  - A patch is skipped if its path is over 32 KiB, or takes over 30 million steps to search.
    A path that picks by defName, @Name or @ParentName takes few steps.
  - Nothing is imported if there are in all over 3,000,000 elements, 50,000 parts and tools,
    100,000 patch operations, 300 million steps or 1,000,000 added elements. A shared body counts once.
  - A document may have 1 MiB, which is about 2,000 races that share their bodies. Past that, import
    warns and rank refuses, so take the mod in parts with --only.`,
		Example: example,
		Args:    cobra.MinimumNArgs(1),
	}
	flags := addModFlags(cmd)
	name := cmd.Flags().String("name", "", "the document's `name` (default from the last mod's folder)")
	cmd.RunE = func(cmd *cobra.Command, mods []string) error {
		if flaw := flawInName(*name); flaw != "" {
			return usageErrorf("--name: %s", flaw)
		}
		result, err := flags.importMods(cmd, mods, names.Fold(*name))
		if err != nil {
			return err
		}
		if err := checkImported(result); err != nil {
			console.New(cmd.ErrOrStderr()).Linef("Warning: %s.", err)
		}
		_, err = cmd.OutOrStdout().Write(result.Document)
		return err
	}

	group := &cobra.Command{Use: "import", Short: "Turn a game's own data into a rule document", Example: example, RunE: needsSubcommand}
	group.AddCommand(cmd)
	return group
}

func flawInName(given string) string {
	name, version, err := rules.SplitRef(given)
	_, reserved := rules.Builtin(name)
	switch {
	case given == "":
	case err != nil:
		return err.Error()
	case version != "":
		return "give the name alone; publishing numbers the version"
	case reserved:
		return names.Quote(name) + " is built in; use a name of your own"
	}
	return ""
}

// modFlags say which game a mod is read for, and how much of it.
type modFlags struct {
	game, version    string
	only, expansions []string
	allNotes         bool
}

func addModFlags(cmd *cobra.Command) *modFlags {
	f := new(modFlags)
	cmd.Flags().StringVar(&f.game, "game", "", "RimWorld's Data `folder`, for mods that need more of the game than is built in")
	cmd.Flags().StringVar(&f.version, "game-version", "1.6", "the `version` of RimWorld whose folders of a mod are read")
	cmd.Flags().StringArrayVar(&f.only, "only", nil, "import only the defNames that match a `pattern`, such as 'Wolf*'; repeatable")
	cmd.Flags().StringSliceVar(&f.expansions, "expansions", nil, "the expansions that the player has: `names` such as royalty,biotech, or none (default all, or all in --game)")
	cmd.Flags().BoolVar(&f.allNotes, "all-notes", false, "also print the notes that bear on nothing imported")
	return f
}

// chosenExpansions is nil for the default.
func (f *modFlags) chosenExpansions() ([]string, error) {
	if f.expansions == nil {
		return nil, nil
	}
	chosen, words := []string{}, append(rimworld.Expansions(), "all", "none")
	for _, given := range f.expansions {
		word, ok := names.Among(strings.TrimPrefix(names.Fold(given), "ludeon.rimworld."), words)
		switch {
		case !ok:
			return nil, usageErrorf("--expansions: %s", names.Unknown("expansion", given, words))
		case word != "all" && word != "none":
			chosen = append(chosen, word)
		case len(f.expansions) > 1:
			return nil, usageErrorf("--expansions: give %s alone", word)
		case word == "all":
			return nil, nil
		}
	}
	return chosen, nil
}

// importMods prints its notes on standard error.
func (f *modFlags) importMods(cmd *cobra.Command, mods []string, name string) (*rimworld.Result, error) {
	version, ok := rimworld.ParseVersion(f.version)
	if !ok {
		return nil, usageErrorf("--game-version is %s; write it as 1.6", names.Quote(f.version))
	}
	expansions, err := f.chosenExpansions()
	if err != nil {
		return nil, err
	}
	last, err := filepath.Abs(mods[len(mods)-1])
	if err != nil {
		return nil, err
	}
	name = cmp.Or(name, publishableName(filepath.Base(last), "mod"))
	result, err := rimworld.Import(rimworld.Options{Mods: mods, Game: f.game, Version: version, Expansions: expansions, Only: f.only, Name: name, AllNotes: f.allNotes})
	notices := console.New(cmd.ErrOrStderr())
	for _, note := range result.Notes {
		notices.Linef("%s", note.String())
	}
	if result.HiddenNotes > 0 {
		notices.Linef("Notes that bear on nothing imported: %d. --all-notes prints them.", result.HiddenNotes)
	}
	if err != nil {
		return nil, err
	}
	notices.Linef("Imported as %s. Races: %d. Melee weapons: %d.%s%s%s", name, len(result.Bodies), len(result.Weapons),
		countIfAny("Apparel", result.Apparel), countIfAny("Materials", result.Materials), countIfAny("Added parts", result.AddedParts))
	return result, nil
}

func countIfAny(what string, imported []string) string {
	if len(imported) == 0 {
		return ""
	}
	return fmt.Sprintf(" %s: %d.", what, len(imported))
}

// checkImported finds a document that is too large. Its races and weapons have each been checked already.
func checkImported(result *rimworld.Result) error {
	if _, err := rules.Parse(result.Document, nil); err != nil {
		return fault.New(fault.TooLarge, "the mod is too much for one document (%s); take it in parts, as with --only '[a-m]*'", err)
	}
	return nil
}
