package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/words"
	"github.com/rulesd/rulesd/referee/lookup"
)

func stringsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "strings FILE...",
		Short: "List the texts that players are shown, for translation",
		Long: `Print every caption, consequence, label and phrase of a hint as a gettext template.
A folder stands for the documents in it. They may extend each other and the built-in sets.
A campaign brings in the sets that it fights, from the files beside it or the built-in ones.

A translation may reorder {0} and {1}, and patterns such as "{0} or {1}" set a hint's spaces, full
stops and lists. A name has one form wherever it stands, a number is written as in English, and only
turns have a singular and a plural.

With --csv the columns are Key, en and _notes. Add one for each language: fr for Godot, or French(fr)
for Unity's Localization package. Godot 4.6 imports such a file, but in either format it misreads a
backslash before an n. Unity has not been tried. In a spreadsheet, import every column as text, or
one that starts with =, +, - or @ is run as a formula.`,
		Example:           "  rulesd strings ./rules > game.pot\n  rulesd strings ./rules --csv > game.csv",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeRuleFiles,
	}
	asCSV := cmd.Flags().Bool("csv", false, "print CSV, for Godot or Unity to import")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files, err := readRuleFiles(cmd.InOrStdin(), paths...)
		if err != nil {
			return err
		}
		sources, err := loadSources(cmd.Context(), files)
		if err != nil {
			return err
		}
		entries := words.Gather(sources...)
		if len(entries) == 0 {
			return errors.New("these documents have no text for players; name a pacifist set or a campaign")
		}
		if !*asCSV {
			return words.WriteTemplate(cmd.OutOrStdout(), entries)
		}
		warnOfFormulas(console.New(cmd.ErrOrStderr()), entries)
		return words.WriteCSV(cmd.OutOrStdout(), entries)
	}
	return cmd
}

// loadSources gives the files' sets, and the others that their campaigns fight.
func loadSources(ctx context.Context, files []*registry.File) (sources []words.Source, err error) {
	beside := besideCampaigns(files)
	folder := registry.InMemory().LoadAll(ctx, files, beside...)
	files = append(files, beside...)
	var fought []string
	for _, file := range files {
		if file.Err != nil || file.Draft == nil { // A file beside a campaign is read only if it is needed.
			continue
		}
		file.Err = words.Check(file.Draft.Set)
		sources = append(sources, words.Source{Place: filepath.ToSlash(file.Path), Set: file.Draft.Set})
		if game := file.Draft.Document().Campaign; game != nil {
			for _, fight := range game.Fights {
				fought = append(fought, fight.Rules)
			}
		}
	}
	if err := errorsOf(files); err != nil {
		return nil, err
	}
	for _, ref := range fought {
		if slices.ContainsFunc(sources, func(s words.Source) bool { return lookup.Matches(ref, s.Set) }) {
			continue
		}
		set, err := folder.Find(ctx, ref)
		if err != nil {
			return nil, err
		}
		sources = append(sources, words.Source{Place: set.String(), Set: set})
	}
	return sources, nil
}

// warnOfFormulas stands in for the apostrophe that other CSV has, which would change a key here.
func warnOfFormulas(out *console.Writer, entries []*words.Entry) {
	for _, entry := range entries {
		if strings.IndexAny(strings.TrimSpace(entry.English), "=+-@") == 0 {
			out.Linef("note: a spreadsheet would run %s as a formula; import every column as text", names.Quote(entry.English))
		}
	}
}
