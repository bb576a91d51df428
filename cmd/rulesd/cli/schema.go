package cli

import (
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/contract"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of rule documents, for editors",
		Long: `Print the JSON Schema of rule documents. A server has the same at /rules.schema.json.
For completion in an editor, save it and start a YAML document with this line:

  # yaml-language-server: $schema=rules.schema.json

In a JSON document, give the field "$schema": "./rules.schema.json".`,
		Example: "  rulesd schema > rules.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			documents, err := contract.Publish()
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(documents.RuleSchema)
			return err
		},
	}
}
