package cli

import (
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/words"
)

func stringsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "strings FILE...",
		Short:             "List the texts of rule documents, for translation",
		Long:              "List the consequences of rule documents as CSV. A folder stands for the documents in it.",
		Example:           "  rulesd strings ./rules",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(documentExtensions, cobra.ShellCompDirectiveFilterFileExt),
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files, err := readRuleFiles(cmd.InOrStdin(), paths...)
		if err != nil {
			return err
		}
		registry.InMemory().LoadAll(cmd.Context(), files)
		if err := errorsOf(files); err != nil {
			return err
		}
		var catalog words.Catalog
		for _, file := range files {
			catalog.Add(file.Draft.Set)
		}
		return catalog.WriteCSV(cmd.OutOrStdout())
	}
	return cmd
}
