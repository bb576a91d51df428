// Command rulesd referees non-lethal combat for games: as an HTTP service, and
// from the command line.
package main

import (
	"context"
	"os"

	"github.com/rulesd/rulesd/cmd/rulesd/cli"
)

// version is set when a release is built.
var version string

func main() {
	os.Exit(cli.Run(context.Background(), version, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
