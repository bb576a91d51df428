package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"
)

const (
	// probeTimeout outlasts the server's own wait for its database, so that the answer names the cause.
	probeTimeout  = 8 * time.Second
	maxProbeBytes = 64 << 10
)

func healthCommand() *cobra.Command {
	var (
		listen string
		ready  bool
	)
	cmd := &cobra.Command{
		Use:   "health",
		Short: "Ask whether a server is up, where there is no curl",
		Long: `Ask a server's /healthz, or with --ready its /readyz, and exit with 0 if all is well.

It reads the same variable as serve, so in a container it needs no flag.`,
		Example: "  rulesd health\n  rulesd health --ready --listen 127.0.0.1:9000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host, port, err := splitListen(listen)
			if err != nil {
				return err
			}
			if host == "" || net.ParseIP(host).IsUnspecified() {
				host = "127.0.0.1"
			}
			target := url.URL{Scheme: "http", Host: net.JoinHostPort(host, port), Path: "/healthz"}
			if ready {
				target.Path = "/readyz"
			}
			if err := probe(cmd.Context(), target.String()); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "ok")
			return err
		},
	}
	cmd.Flags().StringVar(&listen, "listen", defaultListen, "the `address` that the server listens on")
	cmd.Flags().BoolVar(&ready, "ready", false, "also ask whether its database answers and takes writes")
	allowEnvironment(cmd.Flags(), "listen")
	return cmd
}

func probe(ctx context.Context, target string) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return usageErrorf("--listen: %w", err)
	}
	// A bare transport uses no proxy and follows no redirect: only this address may answer.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("%s did not answer; check --listen, and that the server is running: %w", target, err)
	}
	defer response.Body.Close()

	var reply map[string]any
	_ = json.UnmarshalRead(io.LimitReader(response.Body, maxProbeBytes), &reply) // Whatever is not JSON has no status either.
	if response.StatusCode == http.StatusOK && reply["status"] == "ok" {
		return nil
	}
	detail, _ := reply["detail"].(string)
	return fmt.Errorf("%s answered %s: %s", target, response.Status, cmp.Or(detail, "this is not rulesd's reply; check --listen"))
}
