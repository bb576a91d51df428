package cli

import (
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/referee"
)

func oddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds [FILE]",
		Short: "Give one attack's exact chances",
		Example: `  rulesd odds --melee 10 --weapon longsword --target human
  rulesd odds --rules gentle.yaml request.json`,
	}
	fight := addFightFlags(cmd, "the attacker's `skill`")
	return labCommand[referee.StrikeRequest, referee.OddsReply]{
		amend: func(request *referee.StrikeRequest) error {
			if len(fight.melee) > 1 {
				return usageErrorf("odds are for one attack; give --melee once")
			}
			setToLast(&request.Attacker.Melee, fight.melee)
			fight.arm(&request.Attacker)
			fight.target.amend(&request.Target)
			setToLast(&request.DeathOnDowned, fight.deathOnDowned)
			return fight.weapon.checkHeld(request.Attacker)
		},
		subject: func(request *referee.StrikeRequest) subject {
			if cmd.Flags().Changed("rules") {
				request.Document = ""
			}
			return subject{rules: &request.Rules, overrides: &request.Overrides}
		},
		run:       calling(operations.Odds),
		printText: render.Odds,
		csv:       render.OddsCSV,
	}.build(cmd)
}
