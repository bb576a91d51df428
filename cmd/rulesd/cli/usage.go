package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/names"
)

// errStrayWord does not repeat the word, which may be a key.
var errStrayWord = errors.New("a word belongs to no flag; repeat a flag for each of its values, as in --play-key A --play-key B")

// explainArguments has every command answer a wrong count of arguments with its usage line.
func explainArguments(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			switch {
			case check(cmd, args) == nil:
				return nil
			case len(args) == 0 || check(cmd, append(slices.Clone(args), "")) == nil:
				return fmt.Errorf("an argument is missing; write: %s", cmd.UseLine())
			case cmd.Flags().Lookup("play-key") != nil:
				return errStrayWord
			}
			return fmt.Errorf("there are too many arguments; write: %s", cmd.UseLine())
		}
	}
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
}

// needsSubcommand is the work of a command that only groups others.
func needsSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	var known []string
	for _, sub := range cmd.Commands() {
		known = append(known, sub.Name())
	}
	return usageErrorf("%s", names.Unknown("command", args[0], known))
}

// explainUnknownCommand improves on cobra's err, which repeats the word that it took for a command.
func explainUnknownCommand(root *cobra.Command, args []string, err error) error {
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--") && strings.Contains(arg, "key") }) {
		err = errStrayWord
	}
	for _, group := range root.Commands() {
		for _, sub := range group.Commands() {
			if sub.Name() == args[0] {
				return fmt.Errorf("unknown command %q; did you mean %q?", sub.Name(), sub.CommandPath())
			}
		}
	}
	return err
}

// refuseEmptyFlags keeps a shell variable that is not set, as in --server "$URL", from
// choosing the default in silence. An empty --key is no key, which a server may want.
func refuseEmptyFlags(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" && flag.Name != "key" {
			err = fmt.Errorf("--%s is empty; give it a value, or leave it out", flag.Name)
		}
	})
	return err
}
