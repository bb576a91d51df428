package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/test/testkit"
)

func contentsOf(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	check(t, err)
	digests := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		check(t, err)
		digests[entry.Name()] = digestOf(content)
	}
	return digests
}

func TestACommandThatReadsChangesNoFile(t *testing.T) {
	t.Parallel()
	recipe := filepath.Join(testkit.Root(t), "examples", "recipes", "stamina-bar.yaml")
	for _, format := range testkit.Size([]string{"format-2"}, []string{"format-1", "format-2", "format-3"}) {
		db := databaseOf(t, filepath.Join("testdata", format))
		before := contentsOf(t, filepath.Dir(db))
		replayed := map[string]string{"format-1": "rulesd copy", "format-2": "0 with another", "format-3": "0 with another"}[format]
		for command, want := range map[string]string{
			"check capture --db DB": "capture@2",
			"simulate --rules gentle --melee 5 --target human --fights 9 --db DB": "gentle@2",
			"test RECIPE --db DB":                    "0 failed",
			"rules list --db DB":                     "tripod",
			"rules publish RECIPE --dry-run --db DB": "stamina-bar@1",
			"rules publish DB.absent --db DB":        "there is no file",
			"rules promote gentle@9 --db DB":         "unknown version",
			"replay --rules kern --db DB":            replayed,
			"stats kern --db DB":                     "kern",
			"copy DB DB":                             "already holds",
			"copy DB DB/below/a/file":                "the destination",
			"backup --db DB NEW":                     "checked",
			"copy DB NEW":                            "verified",
		} {
			args := strings.Fields(command)
			for i := range args {
				args[i] = strings.NewReplacer("DB", db, "RECIPE", recipe, "NEW", newFile(t)).Replace(args[i])
			}
			if output, _ := rulesd(t, args...); !strings.Contains(output, want) {
				t.Errorf("%s on %s printed %s\nwant %q", command, format, output, want)
			}
			same(t, "the files after "+command, contentsOf(t, filepath.Dir(db)), before)
		}
	}
}

func TestACommandThatMigratesSaysSo(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"rules promote gentle@1", "prune --keep-strikes 30d"} {
		for _, fixture := range []string{"testdata/format-1", "testdata/format-2"} {
			args := append(strings.Fields(command), "--db", databaseOf(t, fixture))
			wantRun(t, 0, "is now migrated", args...)
			if output, _ := rulesd(t, args...); strings.Contains(output, "migrated") {
				t.Errorf("%s printed, the second time: %s", command, output)
			}
		}
	}
}
