package manual

import (
	"regexp"
	"strings"
	"testing"
)

var (
	// A class's table is headed by its name alone.
	classTable  = regexp.MustCompile("(?m)^\\| \\[?`(\\w+)`\\S* \\| \\|\n((?:\\|.*\n)+)")
	signalTable = regexp.MustCompile(`(?m)^\| Listen for .*\n(\|.*\n)+`)
	firstCell   = regexp.MustCompile("(?m)^\\| `[^|]*")
	// A row may list the fields of an error, as in "`RulesdError`: `status`, `code`".
	fieldList = regexp.MustCompile("`(\\w+)`: ((?:`\\w+`(?:, )?)+)")
	member    = regexp.MustCompile("`(\\w+)[`(]")
)

// Members returns "Class.member" for each name in the first column of a page's tables of classes, and for each field of an error there.
func Members(t testing.TB, page string) (members []string) {
	t.Helper()
	for _, table := range classTable.FindAllStringSubmatch(readAll(t, page)[page], -1) {
		members = append(members, namesIn(table[1], firstColumn(table[2]))...)
		for _, list := range fieldList.FindAllStringSubmatch(table[2], -1) {
			members = append(members, namesIn(list[1], list[2])...)
		}
	}
	if len(members) == 0 {
		t.Fatalf("%s has no table of a class", page)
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
