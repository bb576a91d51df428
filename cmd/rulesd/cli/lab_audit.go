package cli

import (
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/check"
	"github.com/rulesd/rulesd/internal/operations"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [FILE]",
		Short: "Say what a loadout does to a boss's route",
		Example: `  rulesd audit baby-plum --source thorns --source companion
  rulesd audit --rules warden.yaml loadout.json`,
	}
	sources := cmd.Flags().StringArray("source", nil, "add an item with this `source` of damage, which cannot be turned off; repeatable")
	actions := cmd.Flags().StringArray("action", nil, "add an item that takes this `action`, and cannot be turned off; repeatable")
	flags := cmd.Flags().StringArray("flag", nil, "add a `flag` that is set on entry, which a story check does not see; repeatable")
	return labCommand[check.AuditRequest, check.AuditReport]{
		amend: func(request *check.AuditRequest) error {
			for _, source := range *sources {
				request.Loadout = append(request.Loadout, check.Item{Source: source})
			}
			for _, action := range *actions {
				request.Loadout = append(request.Loadout, check.Item{Action: action})
			}
			request.Flags = append(request.Flags, *flags...)
			return nil
		},
		subject:   func(request *check.AuditRequest) subject { return subjectOf(&request.Subject) },
		run:       calling(operations.Audit),
		printText: render.Audit,
		csv:       render.AuditCSV,
	}.build(cmd)
}
