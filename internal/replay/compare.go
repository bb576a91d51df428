package replay

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
)

const encounterNote = "Replay only re-sends each fight's last call, so it cannot tell whether these rules are harder. Compare can: it plays whole fights under both."

// CompareCommand is a line for a POSIX shell that compares rules, with their overrides, against a recorded version.
func CompareCommand(rules string, overrides decode.Raw, against string, more ...string) string {
	words := []string{"rulesd", "compare", "--rules", rules}
	members := decode.Members(overrides)
	for _, name := range names.Sorted(members) {
		words = appendSettings(words, name, members[name])
	}
	words = slices.Concat(words, []string{"--against", against}, more)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

var (
	plainWord = regexp.MustCompile(`^[\w./@-][\w./@=:-]*$`)
	plainName = regexp.MustCompile(`^[\w-]{1,32}$`)
)

// appendSettings gives an object whole if a path could not name its members, or would repeat much for each.
func appendSettings(words []string, path string, value decode.Raw) []string {
	members := decode.Members(value)
	keys := names.Sorted(members)
	if len(keys) == 0 || len(keys) > 8 || slices.ContainsFunc(keys, func(key string) bool { return !plainName.MatchString(key) }) {
		return append(words, "--set", path+"="+string(encode.Value(value)))
	}
	for _, key := range keys {
		words = appendSettings(words, path+"."+key, members[key])
	}
	return words
}

// pointToCompare is for encounters, whose difficulty a replay says nothing of.
func (report *Report) pointToCompare(request *Request, name string) {
	report.Note, report.RecordedUnder = encounterNote, cmp.Or(report.RecordedUnder, request.Filter.Rules, name)
	rules := report.Rules
	if request.Document != "" {
		rules = "-"
	}
	report.Compare = CompareCommand(rules, request.Overrides, report.RecordedUnder)
}
