package cli

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/rules"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List, show, compare, publish and promote rule versions",
		Long:  "List, show, compare, publish and promote rule versions, in a database or on a server.",
		Example: `  rulesd rules list
  rulesd rules publish gentle.yaml --server http://127.0.0.1:8080`,
		RunE: needsSubcommand,
	}
	cmd.AddCommand(listCommand(), showCommand(), diffCommand(), publishCommand(), promoteCommand())
	return cmd
}

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [NAME]",
		Short:   "List the rule sets, or one name's versions",
		Example: "  rulesd rules list\n  rulesd rules list mineuchi",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := addBackendFlags(cmd)
	cmd.RunE = flags.run(func(b backend, args []string) error {
		if len(args) == 0 {
			list, err := call(cmd.Context(), b, operations.ListRules, new(struct{}))
			if err != nil {
				return err
			}
			return output(cmd, flags.asJSON, list, func(out *console.Writer) { render.Names(out, list) })
		}
		if _, _, err := rules.SplitRef(args[0]); err != nil { // In a URL's path, a bad name could be another route.
			return err
		}
		list, err := call(cmd.Context(), b, operations.ListVersions, &operations.NameRequest{Name: args[0]})
		if err != nil {
			return err
		}
		return output(cmd, flags.asJSON, list, func(out *console.Writer) { render.Versions(out, list) })
	})
	return cmd
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show NAME[@VERSION]|FILE",
		Short:   "Print a whole version, as a document to edit and publish",
		Example: "  rulesd rules show kern\n  rulesd rules show mineuchi@1.0.2 --json",
		Args:    cobra.ExactArgs(1),
	}
	flags := addBackendFlags(cmd)
	cmd.RunE = flags.run(func(b backend, args []string) error {
		set, err := findOrLoad(cmd.Context(), b, cmd.InOrStdin(), args[0])
		if err != nil {
			return err
		}
		if flags.asJSON {
			return output(cmd, true, set.Document(), nil)
		}
		return encode.YAML(cmd.OutOrStdout(), set.Document())
	})
	return cmd
}

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "diff FROM TO",
		Short:   "List the parameters that differ between two versions or files",
		Example: "  rulesd rules diff mineuchi@1.0.0 mineuchi@1.1.0\n  rulesd rules diff mineuchi gentle.yaml",
		Args:    cobra.ExactArgs(2),
	}
	flags := addBackendFlags(cmd)
	cmd.RunE = flags.run(func(b backend, args []string) error {
		if args[0] == stdinPath && args[1] == stdinPath {
			return errStdinTwice
		}
		from, err := findToCompare(cmd.Context(), b, cmd.InOrStdin(), args[0])
		if err != nil {
			return err
		}
		to, err := findToCompare(cmd.Context(), b, cmd.InOrStdin(), args[1])
		if err != nil {
			return err
		}
		diff, err := registry.DiffOf(from, to)
		if err != nil {
			return err
		}
		return output(cmd, flags.asJSON, diff, func(out *console.Writer) { render.Diff(out, diff) })
	})
	return cmd
}

func publishCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "publish FILE",
		Short: "Store a document as a version, once its tests pass",
		Long: `Store a document as a version, once its tests pass. A version never changes.
A name's first version becomes current; a later one only with --current, or when promoted.`,
		Example:           "  rulesd rules publish gentle.yaml\n  rulesd rules publish gentle.yaml --current --server http://127.0.0.1:8080",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRuleFiles,
	}
	var options registry.PublishOptions
	cmd.Flags().BoolVar(&options.Current, "current", false, "make it the version that the name alone stands for")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "check and test it, and store nothing")
	flags := addBackendFlags(cmd)
	cmd.RunE = flags.run(func(b backend, args []string) error {
		in, err := readInput(cmd.InOrStdin(), args[0])
		if err != nil {
			return err
		}
		publication, err := call(cmd.Context(), b, author.PublishRules, &author.PublishRequest{PublishOptions: options, Document: in.text})
		if err != nil {
			return in.locate(err)
		}
		return output(cmd, flags.asJSON, publication, func(out *console.Writer) { render.Publication(out, publication) })
	})
	flags.publishes = true
	return cmd
}

func promoteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "promote NAME@VERSION",
		Short: "Make a version current: a newer one, or an older one to roll back",
		Long: `Make a version current: a newer one, or an older one to roll back.
Open encounters keep the version that they began on.`,
		Example: "  rulesd rules promote gentle@2\n  rulesd rules promote gentle@1 --server http://127.0.0.1:8080",
		Args:    cobra.RangeArgs(1, 2),
	}
	flags := addBackendFlags(cmd)
	cmd.RunE = flags.run(func(b backend, args []string) error {
		name, version, _ := strings.Cut(strings.Join(args, "@"), "@")
		if version == "" && isRuleFile(name) {
			return usageErrorf("%s is a file; publish it with --current, or give a published NAME@VERSION", name)
		}
		if version == "" {
			return usageErrorf("say which version to make current, as in %s@2", name)
		}
		if _, _, err := rules.SplitRef(name); err != nil {
			return err
		}
		promotion, err := call(cmd.Context(), b, author.PromoteRules, &author.PromoteRequest{Name: name, Version: version})
		if err != nil {
			return err
		}
		return output(cmd, flags.asJSON, promotion, func(out *console.Writer) { out.Linef("%s is now current.", promotion.Rules) })
	})
	return cmd
}

func findRules(ctx context.Context, b backend, ref string) (*rules.Set, error) {
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	return call(ctx, b, operations.GetRules, &operations.VersionRequest{Name: name, Version: cmp.Or(version, "current")})
}

// findOrLoad takes a rule file, or "-" for standard input, in place of a name.
func findOrLoad(ctx context.Context, b backend, stdin io.Reader, ref string) (*rules.Set, error) {
	if ref != stdinPath && !isRuleFile(ref) {
		return findRules(ctx, b, ref)
	}
	in, err := readInput(stdin, ref)
	if err != nil {
		return nil, err
	}
	set, err := rules.Parse(in.text, func(base string) (*rules.Set, error) { return findRules(ctx, b, base) })
	return set, inFile(in.name, err)
}

// findToCompare calls a file that has no version a draft.
func findToCompare(ctx context.Context, b backend, stdin io.Reader, ref string) (*rules.Set, error) {
	set, err := findOrLoad(ctx, b, stdin, ref)
	if err == nil && set.Version() == "" {
		return set.WithVersion("draft")
	}
	return set, err
}
