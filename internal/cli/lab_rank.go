package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/app/lab"
	"github.com/rulesd/rulesd/internal/app/operations"
	"github.com/rulesd/rulesd/internal/cli/render"
	"github.com/rulesd/rulesd/mercy"
)

func rankCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rank [FILE]",
		Short: "Rank a set's bodies by how often mercy kills or maims them",
		Example: `  rulesd rank my-races.yaml
  rulesd rank rimworld --melee 4 --weapon mace --csv`,
	}
	var attacker fightFlags
	flags := cmd.Flags()
	decimalsFlag(flags, &attacker.melee, "melee", "the attacker's `skill` (default 10)")
	flags.StringVar(&attacker.weapon, "weapon", "", "a weapon's `name`, such as longsword (default none)")
	fights := flags.Int("fights", 0, "how many fights to play against each body (default 1000)")
	maxStrikes := flags.Int("max-strikes", 0, "the strikes after which a fight is unfinished (default 1000)")
	seed := flags.String("seed", "", "the `text` that decides every roll (default a new one)")
	return labCommand[lab.RankRequest, lab.Ranking]{
		amend: func(request *lab.RankRequest) error {
			if len(attacker.melee) > 1 {
				return usageErrorf("a ranking has one attacker; give --melee once")
			}
			request.Attacker = cmp.Or(request.Attacker, &mercy.Attacker{Melee: lab.RankMelee})
			setToLast(&request.Attacker.Melee, attacker.melee)
			attacker.arm(request.Attacker)
			if flags.Changed("fights") {
				request.Fights = fights
			}
			if flags.Changed("max-strikes") {
				request.MaxStrikes = maxStrikes
			}
			request.Seed = cmp.Or(*seed, request.Seed)
			return nil
		},
		subject:   func(request *lab.RankRequest) subject { return subjectOf(&request.Subject) },
		run:       calling(operations.Rank),
		printText: render.Ranking,
		csv:       render.RankingCSV,
	}.build(cmd)
}
