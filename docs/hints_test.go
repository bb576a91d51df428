package docs_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/test/manual"
)

func TestTheHintsPageHasEveryPhrase(t *testing.T) {
	source, err := os.ReadFile("../pacifist/phrases.go")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, phrase := range regexp.MustCompile(`newPhrase\("(.+?)", "(.+?)"\)`).FindAllStringSubmatch(string(source), -1) {
		want = append(want, fmt.Sprintf("| `%s` | `%s` |", phrase[1], strings.TrimSpace(phrase[2])))
	}
	rows := regexp.MustCompile("(?m)^\\| `hint.*$").FindAllString(manual.Pages(t)["docs/hints.md"], -1)
	slices.Sort(want)
	slices.Sort(rows)
	if diff := cmp.Diff(want, rows); diff != "" || len(rows) == 0 {
		t.Errorf("(-phrases +page)\n%s", diff)
	}
}
