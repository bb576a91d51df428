package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/pacifist"
)

// encounterFlags say who plays a pacifist encounter, and for what.
type encounterFlags struct {
	flags                      *pflag.FlagSet
	like, reaction, slip, goal string
	slipsPerMinute             []fixed.Milli
	slipChance, hitChance      []fixed.Micro
	hits, attempts             int
	assists                    []string
}

func addEncounterFlags(cmd *cobra.Command) *encounterFlags {
	flags := cmd.Flags()
	f := &encounterFlags{flags: flags}
	flags.StringVar(&f.like, "player", "", "the `name` of a player to start from: "+strings.Join(player.Named(), ", ")+" (default typical)")
	flags.StringVar(&f.reaction, "reaction", "", "the seconds that a move takes, as `median,p95` or the median alone")
	decimalsFlag(flags, &f.slipsPerMinute, "slips-per-minute", "the `number` of mistakes in a minute")
	decimalsFlag(flags, &f.slipChance, "slip-chance", "the `chance` of a mistake in each turn, under clock: turns")
	flags.StringVar(&f.slip, "slip", "", "the `action` or source of damage that a mistake is (default attack)")
	decimalsFlag(flags, &f.hitChance, "hit-chance", "the `chance` that each attack of the pattern lands")
	flags.IntVar(&f.hits, "hits", 0, "how many hits fell the player (default 3)")
	flags.IntVar(&f.attempts, "attempts", 0, "how many attempts the player makes at most (default 1)")
	flags.StringVar(&f.goal, "goal", "", "the `ending` to play for (default sparing)")
	flags.StringArrayVar(&f.assists, "assist", nil, "an assist, as `name=value`, such as choice_scale=1.5; repeatable")
	return f
}

func (f *encounterFlags) amend(s *player.Setup) error {
	t := &s.Player
	t.Like, t.Slip, s.Goal = cmp.Or(f.like, t.Like), cmp.Or(f.slip, t.Slip), cmp.Or(f.goal, s.Goal)
	pointToLast(&t.SlipsPerMinute, f.slipsPerMinute)
	pointToLast(&t.SlipChance, f.slipChance)
	pointToLast(&t.HitChance, f.hitChance)
	if f.flags.Changed("hits") {
		t.Hits = &f.hits
	}
	if f.flags.Changed("attempts") {
		s.Attempts = &f.attempts
	}
	return cmp.Or(f.amendReaction(&t.Reaction), f.amendAssists(&s.Assists))
}

func (f *encounterFlags) amendReaction(reaction *player.Reaction) error {
	if !f.flags.Changed("reaction") {
		return nil
	}
	*reaction = player.Reaction{}
	fields := []**fixed.Milli{&reaction.Median, &reaction.P95}
	for i, text := range strings.SplitN(f.reaction, ",", len(fields)) {
		seconds, err := parseDecimal[fixed.Milli](strings.TrimSpace(text))
		if err != nil {
			return usageErrorf("--reaction is %s; write the median and the 95th percentile in seconds, as 0.8,1.6", names.Quote(f.reaction))
		}
		*fields[i] = &seconds
	}
	return nil
}

func (f *encounterFlags) amendAssists(assists *pacifist.Assists) error {
	for _, assist := range f.assists {
		name, value, found := strings.Cut(assist, "=")
		if !found || name == "" {
			return usageErrorf("--assist is %s; write a name and a value, such as choice_scale=1.5", names.Quote(assist))
		}
		if err := decode.Merge(withValue(nil, []string{name}, flagValue(value)), assists, new(pacifist.Assists)); err != nil {
			return inFile("--assist", err)
		}
	}
	return nil
}
