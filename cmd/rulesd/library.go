package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/internal/remote"
	"github.com/rulesd/rulesd/rules"
)

// library is where rule versions are kept: a database, or a server.
type library interface {
	Names(ctx context.Context) (*referee.Names, error)
	Versions(ctx context.Context, name string) (*referee.Versions, error)
	Find(ctx context.Context, ref string) (*rules.Set, error)
	Publish(ctx context.Context, file []byte, options referee.PublishOptions) (*referee.Publication, error)
	Promote(ctx context.Context, name string, request *referee.PromoteRequest) (*referee.Promotion, error)
}

// libraryFlags choose a library, and how to print its answers.
type libraryFlags struct {
	desk        *desk
	server, key string
	asJSON      bool
	// creates reports whether the command should make a database that is not there.
	creates func() bool
}

func addLibraryFlags(cmd *cobra.Command) *libraryFlags {
	f := &libraryFlags{desk: newDesk(cmd), creates: func() bool { return false }}
	cmd.Flags().StringVar(&f.server, "server", "", "the `URL` of a running rulesd, in place of --db")
	cmd.Flags().StringVar(&f.key, "key", "", "the `key` to send to --server")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the reply as HTTP would give it")
	allowEnvironment(cmd.Flags(), "server", "key")
	cmd.MarkFlagsMutuallyExclusive("db", "server")
	return f
}

// run does a command's work on the library that the flags choose.
func (f *libraryFlags) run(work func(lib library, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if f.server != "" && !cmd.Flags().Changed("db") {
			server, err := remote.New(f.server, f.key)
			if err != nil {
				return usageErrorf("--server: %w", err)
			}
			return work(server, args)
		}
		open := f.desk.open
		if f.creates() {
			open = f.desk.create
		}
		if err := open(cmd.Context()); err != nil {
			return err
		}
		defer f.desk.close()
		return work(f.desk, args)
	}
}

// findOrLoad takes a rule file in place of a name.
func findOrLoad(ctx context.Context, lib library, ref string) (*rules.Set, error) {
	if !isRuleFile(ref) {
		return lib.Find(ctx, ref)
	}
	in, err := readInput(nil, ref)
	if err != nil {
		return nil, err
	}
	set, err := rules.Parse(in.text, func(base string) (*rules.Set, error) { return lib.Find(ctx, base) })
	if err == nil && set.Version() == "" {
		set, err = set.WithVersion("draft")
	}
	return set, inFile(in.name, err)
}
