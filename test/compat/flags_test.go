package compat

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func TestReleasedFlagsRemain(t *testing.T) {
	checkListing(t, "testdata/flags.txt", commandListing(t))
}

// commandListing asks the binary itself about a command and those below it.
func commandListing(t *testing.T, path ...string) []string {
	t.Helper()
	ask := func(args ...string) string {
		output, err := testkit.Command(t, args...).Output()
		if err != nil {
			t.Fatalf("rulesd %s: %v", args, err)
		}
		return string(output)
	}
	help := ask(append(path, "--help")...)
	listing := flagListing(strings.Join(append([]string{"rulesd"}, path...), " "), help)
	if !strings.Contains(help, " [command]\n") {
		return listing
	}
	for line := range strings.Lines(ask(slices.Concat([]string{"__complete"}, path, []string{""})...)) {
		if name, _, isCommand := strings.Cut(line, "\t"); isCommand {
			listing = append(listing, commandListing(t, slices.Concat(path, []string{name})...)...)
		}
	}
	return listing
}

var (
	exitCode = regexp.MustCompile(`(?m)^ {2}(\d+) {2}\w`)
	flagLine = regexp.MustCompile(`(?m)^ {2}(?:(-\w),| {3}) (--[\w-]+)( \S+)? {2,}(.*)$`)
	// A flag's variable and its default are promised. The rest of its help is not.
	flagDetail = regexp.MustCompile(`\[\$\w+\]|\(default [^)]*\)`)
)

func flagListing(command, help string) []string {
	listing := []string{command}
	for _, match := range exitCode.FindAllStringSubmatch(help, -1) {
		listing = append(listing, command+" may exit with "+match[1])
	}
	if _, usage, found := strings.Cut(help, "Usage:\n  "+command); found {
		usage, _, _ = strings.Cut(usage, "\n")
		for argument := range strings.FieldsSeq(strings.TrimSuffix(usage, "[flags]")) {
			listing = append(listing, command+" takes "+argument)
		}
	}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		name := command + " " + match[2]
		if match[3] != "" {
			name += " VALUE"
		}
		listing = append(listing, name)
		if match[1] != "" {
			listing = append(listing, name+" "+match[1])
		}
		if !strings.Contains(match[4], "(default ") {
			listing = append(listing, name+" (no default)")
		}
		for _, detail := range flagDetail.FindAllString(match[4], -1) {
			listing = append(listing, name+" "+detail)
		}
	}
	return listing
}

func TestTheFlagCheckTellsBreaksFromAdditions(t *testing.T) {
	const help = `Exit codes:
  5  no tests

Usage:
  rulesd [NAME] [flags]

Flags:
      --db file   a database [$RULESD_DB] (default "rulesd.db")
  -o, --open      with no key
`
	checkEdits(t, help, []edit{
		{"a renamed flag", "--db", "--database", true},
		{"another default", `"rulesd.db"`, `"other.db"`, true},
		{"a switch that is now on", "with no key", "with no key (default true)", true},
		{"a lost argument", "[NAME] ", "", true},
		{"another exit code", "5  no", "6  no", true},
		{"a lost variable", " [$RULESD_DB]", "", true},
		{"a lost shorthand", "-o,", "   ", true},
		{"a switch that needs a value", "--open ", "--open host", true},
		{"a new flag", "Flags:\n", "Flags:\n      --new   a switch\n", false},
		{"other words", "file   a database", "path   the ledger", false},
	}, func(_ *testing.T, edited string) []string {
		return missing(flagListing("rulesd", help), flagListing("rulesd", edited))
	})
}
