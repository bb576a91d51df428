package rules

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

const maxNameBytes = 64

// SplitRef reads "name@version" or "name", in any case and with any padding.
// The version is empty where the name's current one is meant.
func SplitRef(ref string) (name, version string, err error) {
	name, version, pinned := strings.Cut(ref, "@")
	name, version = names.Fold(name), names.Fold(version)
	if flaw := nameFlaw(name); flaw != "" {
		return "", "", fault.New(fault.InvalidRequest, "the rules' name %s", flaw)
	}
	if flaw := versionFlaw(version); flaw != "" && pinned {
		return "", "", fault.New(fault.InvalidRequest, "the version after @ %s", flaw)
	}
	return name, version, nil
}

// JoinRef is the opposite of [SplitRef].
func JoinRef(name, version string) string {
	if version == "" {
		return name
	}
	return name + "@" + version
}

func nameFlaw(name string) string {
	const fix = "use 1 to 64 of a-z, 0-9, '.', '_' and '-', starting with a letter or digit"
	if name == "" {
		return "is missing; " + fix
	}
	for i, c := range name {
		plain := 'a' <= c && c <= 'z' || '0' <= c && c <= '9'
		if i == maxNameBytes || !plain && (i == 0 || c != '.' && c != '_' && c != '-') {
			return fmt.Sprintf("is %s; %s", names.Quote(name), fix)
		}
	}
	return ""
}

func versionFlaw(version string) string {
	if version == "current" {
		return `is "current", which no version is called; the name alone stands for its current version`
	}
	return nameFlaw(version)
}
