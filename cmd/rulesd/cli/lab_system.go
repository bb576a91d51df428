package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/player"
	"github.com/rulesd/rulesd/rules"
)

// systemFlags are those of a command that plays either system, as its rules decide.
type systemFlags struct {
	*labFlags
	plan   *planFlags
	mercy  *mercyFlags
	player *encounterFlags
	// systemOf has the flags that only one system takes.
	systemOf map[string]rules.System
}

func addSystemFlags(cmd *cobra.Command) *systemFlags {
	f := &systemFlags{systemOf: map[string]rules.System{}}
	claimNewFlags := func(system rules.System) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if f.systemOf[flag.Name] == "" {
				f.systemOf[flag.Name], flag.Usage = system, string(system)+": "+flag.Usage
			}
		})
	}
	f.mercy = addMercyFlags(cmd)
	claimNewFlags(rules.Mercy)
	f.player = addEncounterFlags(cmd)
	claimNewFlags(rules.Pacifist)
	f.labFlags, f.plan = addLabFlags(cmd), addPlanFlags(cmd)
	return f
}

func (f *systemFlags) build(cmd *cobra.Command, forMercy, forPacifist labRunner) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := findLabRequest(cmd, args, f.rules, f.against)
		if err != nil {
			return err
		}
		if err := f.open(cmd); err != nil {
			return err
		}
		defer f.ws.close()
		system, err := f.chooseSystem(cmd, in)
		if err != nil {
			return err
		}
		if system == rules.Pacifist {
			return forPacifist.answer(cmd, f.labFlags, in)
		}
		return forMercy.answer(cmd, f.labFlags, in)
	}
	return cmd
}

// chooseSystem refuses a flag of the other system.
func (f *systemFlags) chooseSystem(cmd *cobra.Command, in input) (rules.System, error) {
	given := map[rules.System]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) { given[f.systemOf[flag.Name]] = flag.Name })
	var request struct {
		lab.Subject
		Target decode.Raw `json:"target"`
	}
	_ = decode.Read(in.text, &request) // Other fields are mistakes here, and leave these filled.

	set, isNamed := f.peek(cmd.Context(), request.Subject)
	switch {
	case set != nil && set.System() != rules.Campaign:
		for _, system := range []rules.System{rules.Mercy, rules.Pacifist} {
			if system != set.System() && given[system] != "" {
				return "", usageErrorf("--%s is for %s rules, and %s is %s; leave it out, or name %s", given[system], system, set, set.System().Noun(), system.Noun())
			}
		}
		return set.System(), nil
	case !isNamed && given[rules.Pacifist] != "":
		return "", usageErrorf("--%s is for pacifist rules; name a set or its file, such as kern", given[rules.Pacifist])
	case !isNamed && !hasPlayerSetup(in.text) || given[rules.Mercy] != "" || request.Target != nil:
		return rules.Mercy, nil
	}
	return rules.Pacifist, nil // It needs nothing but rules, so it goes on to say what is wrong with them.
}

// hasPlayerSetup reports whether a request has a field that only pacifist rules take.
func hasPlayerSetup(text []byte) bool {
	var fields map[string]decode.Raw
	_ = decode.Read(text, &fields) // The command reads it again, and says what is wrong.
	for name := range fields {
		if _, found := experiment.FieldsOf[player.Setup](name); found {
			return true
		}
	}
	return false
}

// peek finds the rules. If it cannot, the command will come to them again, and say why.
func (f *systemFlags) peek(ctx context.Context, request lab.Subject) (set *rules.Set, isNamed bool) {
	ref := cmp.Or(f.rules.ref, request.Rules)
	set, err := f.rules.load(ctx, f.ws, ref)
	switch {
	case set != nil || err != nil:
	case ref != "":
		set, _ = f.ws.Registry.Find(ctx, ref)
	case request.Document != "":
		set, _ = f.ws.Registry.Load(ctx, []byte(request.Document))
	}
	return set, ref != "" || request.Document != ""
}
