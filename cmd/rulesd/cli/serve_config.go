package cli

import (
	"cmp"
	"errors"
	"io"
	"net"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/internal/loopback"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/internal/tagcheck"
)

const (
	defaultListen = "127.0.0.1:8080"
	defaultDB     = "rulesd.db"
)

// serveConfig's json tags are its flags' names, for the errors of [tagcheck.Struct].
type serveConfig struct {
	handlers.Options
	Listen   string `json:"listen"`
	LogLevel string `json:"log_level" validate:"oneof=debug info warn error disabled"`

	db, rulesDir, shippedDir                     string
	playKeyFile, authorKeyFile, playerSecretFile string
	exitOnStdinClose, replaceDB                  bool
	keepStrikes                                  age

	ruleFiles []*registry.File
}

func (c *serveConfig) addFlags(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringVar(&c.Listen, "listen", defaultListen, "the `address` to listen on; port 0 picks a free one")
	flags.StringVar(&c.db, "db", defaultDB, "a SQLite `file`, made if there is none, or a postgres:// URL")
	flags.StringVar(&c.rulesDir, "rules", "", "a `folder` of rule documents to publish at start")
	flags.StringVar(&c.shippedDir, "shipped-rules", "", "a game's own `folder` of rule documents, which new fights get exactly; implies --replace-unusable-db")
	flags.BoolVar(&c.replaceDB, "replace-unusable-db", false, "set aside a SQLite file that cannot be used, and start with a new one")
	flags.Var(&c.keepStrikes, "keep-strikes", "erase the record of each strike or round after this `duration`, such as 30d; by default nothing expires")
	flags.StringArrayVar(&c.PlayKeys, "play-key", nil, "a `key` for a game's own server; repeatable")
	flags.StringVar(&c.playKeyFile, "play-key-file", "", "a `file` of play keys, one on each line")
	flags.StringArrayVar(&c.AuthorKeys, "author-key", nil, "a `key` for every route; repeatable")
	flags.StringVar(&c.authorKeyFile, "author-key-file", "", "a `file` of author keys, one on each line")
	addPlayerFlags(flags, &c.Players, &c.playerSecretFile)
	flags.StringVar(&c.Players.JWKS, "player-jwks", "", "accept players' tokens signed with the public keys at this `URL`, or in this file")
	c.PlayerRateLimit = flags.Int("player-rate-limit", handlers.DefaultPlayerRateLimit, "how many `requests` a second each player may make; 0 for no limit")
	flags.BoolVar(&c.Open, "open", false, "with no key, serve on any address and under any host name")
	flags.StringArrayVar(&c.AllowOrigins, "allow-origin", nil, "an `origin` whose pages may call, or * for all; repeatable")
	flags.IntVar(&c.MaxInFlight, "max-in-flight", handlers.DefaultMaxInFlight, "how many `requests` to serve at once")
	flags.IntVar(&c.RateLimit, "rate-limit", 0, "how many `requests` a second each address may make; 0 for no limit")
	flags.BoolVar(&c.CheckContract, "check-contract", false, "log requests and replies that depart from the contract (slow)")
	flags.BoolVar(&c.exitOnStdinClose, "exit-on-stdin-close", false, "stop when standard input closes, as it does when a parent game exits")
	flags.StringVar(&c.LogLevel, "log-level", "info", "the least `level` to log: debug, info, warn, error or disabled")
	flags.VisitAll(func(flag *pflag.Flag) { allowEnvironment(flags, flag.Name) })
}

// chooseRules lets a flag outrank the other's variable, which a game may have inherited.
func (c *serveConfig) chooseRules(flags *pflag.FlagSet) error {
	switch hosted, shipped := flags.Changed("rules"), flags.Changed("shipped-rules"); {
	case hosted && shipped:
		return usageErrorf("--rules and --shipped-rules are both set; keep --rules on a host, and --shipped-rules in a game")
	case hosted:
		c.shippedDir = ""
	case c.shippedDir != "":
		c.rulesDir = ""
	}
	return nil
}

// complete reads the key files and the rules, and refuses a setting that is wrong or unsafe.
func (c *serveConfig) complete(stdin io.Reader) (err error) {
	if err := errors.Join(addKeys(&c.PlayKeys, c.playKeyFile), addKeys(&c.AuthorKeys, c.authorKeyFile)); err != nil {
		return err
	}
	if c.Players.Secret, err = readSecret(c.playerSecretFile); err != nil {
		return err
	}
	if c.Players.IsEmpty() && *c.PlayerRateLimit != handlers.DefaultPlayerRateLimit {
		return usageErrorf("--player-rate-limit would do nothing; add --player-secret-file or --player-jwks, or use --rate-limit")
	}
	if c.MaxInFlight < 1 {
		return usageErrorf("--max-in-flight is %d; use at least 1", c.MaxInFlight)
	}
	if err := cmp.Or(tagcheck.Struct(c), c.Players.Check()); err != nil {
		return asFlagError(err)
	}
	if _, _, err := splitListen(c.Listen); err != nil {
		return err
	}
	if len(c.PlayKeys)+len(c.AuthorKeys) == 0 && c.Players.IsEmpty() && !c.Open && !loopback.Is(c.Listen) {
		return usageErrorf("--listen %s would let anyone on the network in; set --play-key and --author-key, accept players' tokens, or add --open", c.Listen)
	}
	if c.rulesDir == stdinPath && c.exitOnStdinClose {
		return usageErrorf("--rules - reads standard input to its end, so --exit-on-stdin-close would stop the server at once; name a file or a folder")
	}
	switch {
	case c.shippedDir == stdinPath:
		return usageErrorf("--shipped-rules cannot read standard input; name a folder")
	case c.shippedDir != "":
		c.ruleFiles, c.replaceDB = gatherRuleFiles(nil, c.shippedDir), true
	case c.rulesDir != "":
		c.ruleFiles, err = readRuleFiles(stdin, c.rulesDir)
	}
	return err
}

func splitListen(address string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(address); err != nil {
		return "", "", usageErrorf("--listen is %s; give a host and a port, such as %s", names.Quote(address), defaultListen)
	}
	return host, port, nil
}

// addKeys refuses a file with none, which would leave the server open in silence.
func addKeys(keys *[]string, path string) error {
	if path == "" {
		return nil
	}
	text, err := readText(path)
	if err != nil {
		return err
	}
	before := len(*keys)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			*keys = append(*keys, line)
		}
	}
	if len(*keys) == before {
		return inFile(path, errors.New("the file has no key; write one on each line"))
	}
	return nil
}

func readText(path string) (string, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return "", explainUnread(path, err)
	}
	text, err := decode.Text(file)
	if err != nil {
		return "", inFile(path, err)
	}
	return text, nil
}

// asFlagError names the flag in an option's error.
func asFlagError(err error) error {
	if !fault.Is(err, fault.InvalidRequest) {
		return err
	}
	field := fault.From(err).Fields[0]
	name, _, _ := strings.Cut(field.Pointer[1:], "/")
	return usageErrorf("--%s: %s", strings.ReplaceAll(name, "_", "-"), field.Message)
}

// publicAddress is the host as it was given, with the port that it got.
func (c *serveConfig) publicAddress(bound net.Addr) string {
	host, _, _ := net.SplitHostPort(c.Listen)
	_, port, _ := net.SplitHostPort(bound.String())
	return net.JoinHostPort(cmp.Or(host, "0.0.0.0"), port)
}
