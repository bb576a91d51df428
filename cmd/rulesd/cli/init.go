package cli

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/rules"
)

//go:embed starters/*.yaml
var starters embed.FS

var systems = []string{string(rules.Mercy), string(rules.Pacifist), string(rules.Campaign)}

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init mercy|pacifist [FILE]\n  rulesd init campaign [FILE]",
		Short: "Write a commented rule document to start from",
		Long: `Write a commented rule document to start from, with tests that pass.
The rule set takes its name from the file's. With - for FILE, it goes to standard output.`,
		Example:   "  rulesd init mercy gentle.yaml\n  rulesd init pacifist warden.yaml\n  rulesd init campaign pilgrimage.yaml",
		ValidArgs: systems,
		Args:      cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			args = append(args, "", "")
			system, known := names.Among(args[0], systems)
			if !known {
				return usageErrorf("say which system to start from: rulesd init mercy, rulesd init pacifist or rulesd init campaign")
			}
			return writeStarter(cmd, system, cmp.Or(args[1], "my-"+system+".yaml"))
		},
	}
}

func writeStarter(cmd *cobra.Command, system, path string) error {
	text, err := starters.ReadFile("starters/" + system + ".yaml")
	if err != nil {
		return err
	}
	if path == stdinPath {
		_, err := cmd.OutOrStdout().Write(text)
		return err
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
	case ".json":
		return usageErrorf("the starting file is YAML, for its comments; give it a name that ends in .yaml")
	default:
		path += ".yaml"
	}

	text = bytes.Replace(text, []byte("name: my-"+system), []byte("name: "+nameFor(path, system)), 1)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	switch {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s is already there, and is left as it is; name another file", path)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no folder %s; make it first, or name another file", filepath.Dir(path))
	case err != nil:
		return err
	}
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	out := console.New(cmd.OutOrStdout())
	out.Linef("Wrote %s. Edit it, then run: rulesd test %[1]s", path)
	return out.Err()
}

var (
	notOfNames = regexp.MustCompile(`[^a-z0-9._-]+`)
	// notText is what YAML would read as something other than a name.
	notText = regexp.MustCompile(`^([0-9].*|true|false|null)$`)
)

// nameFor gives, as YAML, a name that can be published.
func nameFor(path, system string) string {
	name := publishableName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), system)
	if notText.MatchString(name) {
		return strconv.Quote(name)
	}
	return name
}

// publishableName makes a name of text, or else one such as my-noun.
func publishableName(text, noun string) string {
	name := strings.Trim(notOfNames.ReplaceAllString(strings.ToLower(text), "-"), "._-")
	if _, _, err := rules.SplitRef(name); err != nil {
		return "my-" + noun
	}
	if _, reserved := rules.Builtin(name); reserved {
		return "my-" + name
	}
	return name
}
