package rules

import (
	"embed"
	"fmt"
	"slices"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/mercy"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtins returns the sets that ship with rulesd, by name and then oldest
// first. A name's last version is its current one.
func Builtins() []*Set { return slices.Clone(builtins()) }

// Builtin finds a built-in set by "name@version", or by "name" for its current version.
func Builtin(ref string) (set *Set, found bool) {
	name, version, err := SplitRef(ref)
	if err != nil {
		return nil, false
	}
	for _, set := range slices.Backward(builtins()) {
		if set.Name() == name && (version == "" || set.Version() == version) {
			return set, true
		}
	}
	return nil, false
}

func findBuiltin(ref string) (*Set, error) {
	if set, found := Builtin(ref); found {
		return set, nil
	}
	var known []string
	for _, set := range builtins() {
		known = append(known, set.ref)
	}
	return nil, fault.New(fault.UnknownRules, "%s", names.Unknown("built-in rule set", ref, known))
}

var builtins = sync.OnceValue(func() []*Set {
	var sets []*Set
	for _, file := range must(builtinFiles.ReadDir("builtin")) {
		sets = append(sets, must(parseBuiltin(file.Name())))
	}
	return sets
})

// parseBuiltin takes a file's name, which is the set's full name and ".yaml".
func parseBuiltin(file string) (*Set, error) {
	text, err := builtinFiles.ReadFile("builtin/" + file)
	if err != nil {
		return nil, err
	}
	if file == defaultsFile {
		return defaultMercySet(), nil
	}
	return parse(decode.NewFile(text), func(ref string) (*Set, error) { return parseBuiltin(ref + ".yaml") })
}

// defaultsFile gives every mercy parameter, and so the default of each.
const defaultsFile = "mineuchi@1.1.0.yaml"

var defaultMercySet = sync.OnceValue(func() *Set {
	var d Document
	if err := decode.Read(must(builtinFiles.ReadFile("builtin/"+defaultsFile)), &d); err != nil {
		panic(err)
	}
	return must(compile(d, d.contentHash(), false))
})

func mercyDefaults() *mercy.Rules { return defaultMercySet().document.Mercy }

// must is for the embedded files, which the tests load.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("rules: a built-in set is broken: %v", err))
	}
	return value
}
