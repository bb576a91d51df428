package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	stdlog "log"
	"net"
	"net/http"
	"os/signal"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/connections"
	"github.com/rulesd/rulesd/handlers"
)

const (
	headerTimeout = 10 * time.Second
	readTimeout   = 20 * time.Second
	// writeTimeout outlasts the longest lab call.
	writeTimeout = time.Minute
	idleTimeout  = 2 * time.Minute
	// stopTimeout is under the 10 s after which container runtimes kill.
	stopTimeout = 8 * time.Second
)

func serveCommand() *cobra.Command {
	config := new(serveConfig)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the API and the workbench",
		Long: `Serve the API and the workbench.

When ready, it prints one line on standard output: listening on http://HOST:PORT.
Logs go to standard error. A variable for a repeatable flag takes a comma-separated list.

With --rules, it publishes every .yaml, .yml and .json file in and below a folder. They may extend each
other. If one is invalid, fails a test or changes a stored version, none is published and it stops.
A name's highest version there becomes current only when first stored, so a rollback outlasts a restart.
A file with no version becomes the next one whenever it differs from the newest, even if someone else
published that. So publish each name from one place.`,
		Example: `  rulesd serve
  rulesd serve --rules ./rules
  rulesd serve --listen :8080 --play-key-file play.keys --author-key-file author.keys
  rulesd serve --listen :8080 --player-secret-file nakama.secret --player-claim uid
  rulesd serve --listen 127.0.0.1:0 --exit-on-stdin-close --shipped-rules ./rules`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd, config) },
	}
	config.addFlags(cmd.Flags())
	return cmd
}

func serve(cmd *cobra.Command, config *serveConfig) (err error) {
	if err := config.chooseRules(cmd.Flags()); err != nil {
		return err
	}
	if err := config.complete(cmd.InOrStdin()); err != nil {
		return err
	}
	// A parent may close either output, as Godot does. A write there then fails, and does not end the process.
	signal.Ignore(syscall.SIGPIPE)
	log, output := newLogger(cmd.ErrOrStderr(), config.LogLevel)
	defer output.close()
	config.Logger, config.DroppedLogLines = log, output.dropped.Load
	for _, typo := range misspeltVariables(cmd.Flags()) {
		log.Warn().Msg(typo)
	}

	ctx, stop := catchSignals(cmd.Context())
	defer stop()
	if config.exitOnStdinClose {
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // An error ends the input as surely as its end does.
			stop()
		}()
	}

	listener, err := net.Listen("tcp", config.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen, where port 0 picks a free one", err)
	}
	defer listener.Close()
	// Starting up is not cut off: a parent that has gone gets a clean exit, not an error.
	startup := context.WithoutCancel(ctx)
	store, err := config.openStore(startup, log)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, store.Close()) }()
	versions, err := config.openRegistry(startup, store, log)
	if err != nil {
		return err
	}
	handler, err := handlers.NewWithRegistry(startup, versions, store, config.Options)
	if err != nil {
		return asFlagError(err)
	}
	if err := config.publishRules(startup, versions, log); err != nil {
		return err
	}
	stopUpkeep := startUpkeep(ctx, store, config.keepStrikes, log)
	defer stopUpkeep()

	address := config.publicAddress(listener.Addr())
	mostConnections := connections.Most(2 * max(config.MaxInFlight, handlers.DefaultMaxInFlight))
	log.Info().Str("address", address).Int("max_connections", mostConnections).Str("version", cmd.Root().Version).Msg("serving")
	fmt.Fprintf(cmd.OutOrStdout(), "listening on http://%s\n", address)
	return serveUntilDone(ctx, listener, handler, mostConnections, log)
}

// serveUntilDone lets the requests in flight finish before it returns.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, mostConnections int, log zerolog.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: stdlog.New(log, "", 0),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	limited := connections.Limit(server, listener, mostConnections)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(limited) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info().Msg("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Warn().Msg("closing the connections of requests that did not finish in time")
	return server.Close()
}
