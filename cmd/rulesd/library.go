package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/internal/cli/console"
	"github.com/rulesd/rulesd/internal/cli/remote"
	"github.com/rulesd/rulesd/internal/referee"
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
	// creates is set for a command that makes a database which is not there.
	creates bool
}

func addLibraryFlags(cmd *cobra.Command) *libraryFlags {
	f := &libraryFlags{desk: newDesk(cmd)}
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
		lib, err := f.open(cmd)
		if err != nil {
			return err
		}
		defer f.desk.close()
		return work(lib, args)
	}
}

// open must be followed by the desk's close.
func (f *libraryFlags) open(cmd *cobra.Command) (library, error) {
	if f.server != "" && !cmd.Flags().Changed("db") {
		server, err := remote.New(f.server, f.key)
		if err != nil {
			return nil, usageErrorf("--server: %w", err)
		}
		return server, nil
	}
	if f.key != "" && cmd.Flags().Changed("key") {
		return nil, usageErrorf("--key is for a server; add --server URL, or leave --key out to work on a database")
	}
	if f.creates && isMissing(f.desk.db) {
		f.desk.Referee = referee.Offline()
		return unmade{f.desk, console.New(cmd.ErrOrStderr())}, nil
	}
	return f.desk, f.desk.open(cmd.Context())
}

// unmade is a database that is made by the first document fit to be published in it.
type unmade struct {
	*desk
	notices *console.Writer
}

func (u unmade) Publish(ctx context.Context, file []byte, options referee.PublishOptions) (*referee.Publication, error) {
	trial := options
	trial.DryRun = true
	if preview, err := u.desk.Publish(ctx, file, trial); err != nil || options.DryRun {
		return preview, err
	}
	if err := u.create(ctx); err != nil {
		return nil, err
	}
	u.notices.Linef("Made a new database, %s. To publish to another, give --db or --server.", u.db)
	return u.desk.Publish(ctx, file, options)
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
	return set, inFile(in.name, err)
}

// findToCompare calls a file that has no version a draft.
func findToCompare(ctx context.Context, lib library, ref string) (*rules.Set, error) {
	set, err := findOrLoad(ctx, lib, ref)
	if err == nil && set.Version() == "" {
		return set.WithVersion("draft")
	}
	return set, err
}
