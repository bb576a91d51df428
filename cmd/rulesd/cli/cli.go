// Package cli is the rulesd command line: its commands, their flags, and errors as exit codes.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// catchSignals is for work that must clean up when it is stopped. Any other
// work, such as waiting for input, ends at once, as this does on a second signal.
func catchSignals(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Run is the whole program, and returns its exit code. With no version, the module's is used.
func Run(ctx context.Context, version string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cobra.MousetrapHelpText = "" // On Windows cobra would refuse a double click, which should serve.
	root := rootCommand(version)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && cmd == root && !root.Flags().Parsed() {
		err = explainUnknownCommand(root, args, err)
	}
	return report(cmd, err)
}

func rootCommand(version string) *cobra.Command {
	root := serveCommand()
	root.Use, root.Version = "rulesd", buildVersion(version)
	root.Long = "rulesd referees non-lethal combat for games: mercy strikes, and bosses that can be spared.\nWith no command, it serves.\n\n" + exitCodesHelp
	root.Example = `  rulesd
  rulesd init mercy gentle.yaml
  rulesd test gentle.yaml
  rulesd strike --rules gentle.yaml request.json
  rulesd rules publish gentle.yaml`
	root.Args = nil // This gets a misspelt command a suggestion.
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		return cmp.Or(refuseEmptyFlags(cmd.Flags()), applyEnvironment(cmd.Flags()))
	}

	addGroup(root, "Run a server:", serveCommand(), tokenCommand(), healthCommand(), backupCommand(), copyCommand(), pruneCommand())
	addGroup(root, "Write and ship rules:", initCommand(), importCommand(), testCommand(), stringsCommand(), rulesCommand(), statsCommand(), schemaCommand())
	addGroup(root, "Try rules, with no server:", strikeCommand(), roundCommand(), recoverCommand(), advanceCommand(), progressCommand())
	addGroup(root, "Study rules, with no server:", labCommands()...)
	explainArguments(root)
	markFailures(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

func buildVersion(version string) string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
