package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/remote"
	"github.com/rulesd/rulesd/internal/operations"
)

// backend runs operations: in this process, or on a server.
type backend interface {
	Run(ctx context.Context, op operations.Any, request any) (reply any, err error)
}

// call is a backend's Run, with the operation's own types.
func call[Request, Reply any](ctx context.Context, b backend, op *operations.Operation[Request, Reply], request *Request) (*Reply, error) {
	reply, err := b.Run(ctx, op, request)
	if err != nil {
		return nil, err
	}
	return reply.(*Reply), nil
}

// backendFlags choose a backend, and how to print its answers.
type backendFlags struct {
	ws          *workspace
	server, key string
	asJSON      bool
	// publishes is set for a command that makes a database which is not there.
	publishes bool
}

func addBackendFlags(cmd *cobra.Command) *backendFlags {
	f := &backendFlags{ws: newWorkspace(cmd)}
	f.ws.needsDatabase = true
	cmd.Flags().StringVar(&f.server, "server", "", "the `URL` of a running rulesd, in place of --db")
	cmd.Flags().StringVar(&f.key, "key", "", "the `key` to send to --server")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, jsonUsage)
	allowEnvironment(cmd.Flags(), "server", "key")
	cmd.MarkFlagsMutuallyExclusive("db", "server")
	return f
}

// run does a command's work on the backend that the flags choose.
func (f *backendFlags) run(work func(b backend, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		b, err := f.open(cmd)
		if err != nil {
			return err
		}
		defer f.ws.close()
		return work(b, args)
	}
}

func (f *backendFlags) open(cmd *cobra.Command) (backend, error) {
	switch {
	case f.server != "" && !cmd.Flags().Changed("db"):
		server, err := remote.New(f.server, f.key)
		if err != nil {
			return nil, usageErrorf("--server: %w", err)
		}
		return server, nil
	case f.key != "" && cmd.Flags().Changed("key"):
		return nil, usageErrorf("--key is for a server; add --server URL, or leave --key out to work on a database")
	case f.publishes:
		return f.ws, f.ws.openOrEmpty(cmd.Context())
	}
	return f.ws, f.ws.open(cmd.Context())
}
