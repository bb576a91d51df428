package compat

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
	"github.com/rulesd/rulesd/storage"
)

func TestReleasedGoNamesRemain(t *testing.T) {
	const module = "github.com/rulesd/rulesd"
	root := testkit.Root(t)
	baseline := filepath.Join(root, "internal/dev/compat/testdata/go.apidiff")
	for line := range strings.Lines(apidiff(t, root, "-incompatible", baseline, module)) {
		if !isMove(line) {
			t.Errorf("released, and now changed or gone: %s", line)
		}
	}
	if recording(t) {
		t.Setenv("GOFLAGS", "-trimpath") // or the baseline would hold the paths of this checkout
		apidiff(t, root, "-w", baseline, module)
	}
}

// aliases are the released types that are now declared in another package. apidiff does not look into those.
var aliases = []reflect.Type{
	reflect.TypeFor[storage.Record](), reflect.TypeFor[storage.Version](), reflect.TypeFor[storage.Filter](), reflect.TypeFor[storage.Tally](),
}

func TestReleasedFieldsOfAliasesRemain(t *testing.T) {
	var listing []string
	for _, alias := range aliases {
		if alias.Comparable() {
			listing = append(listing, alias.Name()+" is comparable")
		}
		for field := range alias.Fields() {
			listing = append(listing, fmt.Sprint(alias.Name(), ".", field.Name, " ", field.Type))
		}
	}
	checkListing(t, "testdata/aliases.txt", listing)
}

// isMove reports whether all that apidiff saw change is where one of the aliases is declared.
func isMove(report string) bool {
	for _, alias := range aliases {
		report = strings.ReplaceAll(report, alias.PkgPath()+"."+alias.Name(), alias.Name())
	}
	_, change, isChange := strings.Cut(strings.TrimSpace(report), ": changed from ")
	from, to, _ := strings.Cut(change, " to ")
	return isChange && from == to && slices.ContainsFunc(aliases, func(alias reflect.Type) bool { return strings.Contains(from, alias.Name()) })
}

func apidiff(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.Command(testkit.Tool(t, "apidiff"), append([]string{"-m"}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &log
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("apidiff: %v\n%s", err, &log)
	}
	return string(output)
}
