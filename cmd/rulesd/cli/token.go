package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/token"
)

func tokenCommand() *cobra.Command {
	var (
		config     token.Config
		player     token.Player
		secretFile string
		lifetime   = age(time.Hour)
	)
	cmd := &cobra.Command{
		Use:   "token PLAYER",
		Short: "Sign a player's token, to try a server with curl",
		Long: `Sign a player's token with the server's secret, and print it.

It reads the same variables as serve. In a real game, the back end gives each player a token.`,
		Example: "  rulesd token ada --player-secret-file player.secret\n  rulesd token bo --player-secret-file player.secret --playthrough raid-7",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			player.Name = args[0]
			switch {
			case secretFile == "":
				return usageErrorf("--player-secret-file is required; give the file that the server has")
			case player.Name == "":
				return usageErrorf("the player's name is empty; give one, such as ada")
			case names.Flaw(player.Name) != "":
				return usageErrorf("the player's name %s", names.Flaw(player.Name))
			}
			if config.Secret, err = readSecret(secretFile); err != nil {
				return err
			}
			text, err := token.Sign(config, player, time.Now().Add(time.Duration(lifetime)))
			if err != nil {
				return asFlagError(err)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
			return err
		},
	}
	addPlayerFlags(cmd.Flags(), &config, &secretFile)
	allowEnvironment(cmd.Flags(), "player-secret-file", "player-claim", "player-issuer", "player-audience")
	cmd.Flags().StringArrayVar(&player.Shared, "playthrough", nil, "the `id` of a playthrough that the player shares with others; repeatable")
	cmd.Flags().Var(&lifetime, "lifetime", "the `duration` after which the token expires")
	return cmd
}

// addPlayerFlags adds those that signing and checking share.
func addPlayerFlags(flags *pflag.FlagSet, config *token.Config, secretFile *string) {
	flags.StringVar(secretFile, "player-secret-file", "", "a `file` with the secret that signs players' tokens, by HS256")
	flags.StringVar(&config.Claim, "player-claim", token.DefaultClaim, "the `claim` of a token that names the player")
	flags.StringVar(&config.Issuer, "player-issuer", "", "the `issuer` of players' tokens, in their claim iss")
	flags.StringVar(&config.Audience, "player-audience", "", "the `audience` of players' tokens, in their claim aud")
}

// readSecret refuses an empty file, which would leave the server open in silence. With no path there is no secret.
func readSecret(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) { // The path is not repeated, since it may be the secret itself.
		return "", usageErrorf("--player-secret-file names no file; give the path of one that holds the secret")
	}
	text, err := readText(path)
	if fault.Is(err, fault.Unreadable) {
		return "", inFile(path, errors.New("the file is not text; write the secret in UTF-8, and random bytes as base64"))
	}
	text = strings.TrimSpace(text)
	if text == "" && err == nil {
		return "", inFile(path, errors.New("the file has no secret; write the one that the game's back end signs tokens with"))
	}
	return text, err
}
