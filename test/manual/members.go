package manual

import (
	"regexp"
	"strings"
	"testing"
)

var (
	classTable  = regexp.MustCompile(`(?m)^\| Class \| Members .*\n(\|.*\n)+`)
	classRow    = regexp.MustCompile("(?m)^\\|[^|`]*`(\\w+)` \\|(.*)")
	signalTable = regexp.MustCompile(`(?m)^\| Listen for .*\n(\|.*\n)+`)
	firstCell   = regexp.MustCompile("(?m)^\\| `[^|]*")
	member      = regexp.MustCompile("`(\\w+)`")
)

// Members returns "Class.member" for each name in a page's table of classes.
func Members(t testing.TB, page string) (members []string) {
	t.Helper()
	for _, row := range classRow.FindAllStringSubmatch(classTable.FindString(readAll(t, page)[page]), -1) {
		members = append(members, namesIn(row[1], row[2])...)
	}
	if len(members) == 0 {
		t.Fatalf("%s has no table of classes", page)
	}
	return members
}

// Signals returns "signal.name" for each that every client's encounter raises.
func Signals(t testing.TB) []string {
	t.Helper()
	const page = "clients/README.md"
	table := signalTable.FindString(readAll(t, page)[page])
	if table == "" {
		t.Fatalf("%s has no table of what to listen for", page)
	}
	return namesIn("signal", firstColumn(table))
}

func firstColumn(table string) string { return strings.Join(firstCell.FindAllString(table, -1), "") }

func namesIn(owner, text string) (names []string) {
	for _, match := range member.FindAllStringSubmatch(text, -1) {
		names = append(names, owner+"."+match[1])
	}
	return names
}
