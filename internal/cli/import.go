package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/internal/rimworld"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/rules"
)

func importCommand() *cobra.Command {
	const example = `  rulesd import rimworld Mods/Tripods > tripods.yaml
  rulesd import rimworld Mods/Framework Mods/Tripods --game RimWorld/Data --name tripods`
	cmd := &cobra.Command{
		Use:   "rimworld MOD...",
		Short: "Print RimWorld mods' races and melee weapons as a rule document",
		Long: `Print RimWorld mods' races and melee weapons as a rule document that extends rimworld@1.
Name the mods' folders in load order. Standard error lists all that was skipped or simplified.`,
		Example: example,
		Args:    cobra.MinimumNArgs(1),
	}
	flags := addModFlags(cmd)
	name := cmd.Flags().String("name", "", "the document's `name` (default from the last mod's folder)")
	cmd.RunE = func(cmd *cobra.Command, mods []string) error {
		if flaw := flawInName(*name); flaw != "" {
			return usageErrorf("--name: %s", flaw)
		}
		document, err := flags.importMods(cmd, mods, names.Fold(*name))
		if err == nil {
			_, err = cmd.OutOrStdout().Write(document)
		}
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

// modFlags say which game a mod is read for.
type modFlags struct{ game, version string }

func addModFlags(cmd *cobra.Command) *modFlags {
	f := new(modFlags)
	cmd.Flags().StringVar(&f.game, "game", "", "RimWorld's Data `folder`, for mods that use the game's bodies")
	cmd.Flags().StringVar(&f.version, "game-version", "1.6", "the `version` of RimWorld whose folders of a mod are read")
	return f
}

// importMods prints its notes on standard error.
func (f *modFlags) importMods(cmd *cobra.Command, mods []string, name string) ([]byte, error) {
	version, ok := rimworld.ParseVersion(f.version)
	if !ok {
		return nil, usageErrorf("--game-version is %s; write it as 1.6", names.Quote(f.version))
	}
	last, err := filepath.Abs(mods[len(mods)-1])
	if err != nil {
		return nil, err
	}
	name = cmp.Or(name, publishableName(filepath.Base(last), "mod"))
	result, err := rimworld.Import(rimworld.Options{Mods: mods, Game: f.game, Version: version, Name: name})
	notices := console.New(cmd.ErrOrStderr())
	for _, note := range result.Notes {
		notices.Linef("%s", note.String())
	}
	if err != nil {
		return nil, err
	}
	notices.Linef("Imported as %s. Races: %d. Melee weapons: %d.", name, result.Races, result.Weapons)
	if _, err := rules.Parse(result.Document, nil); err != nil {
		notices.Linef("It cannot be published as it is: %s. Split it into documents that extend one another.", err)
	}
	return result.Document, nil
}
