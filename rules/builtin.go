package rules

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/mercy"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// BuiltinRefs returns the "name@version" of each set that ships with rulesd, by name and then
// oldest first. A name's last version is its current one. It compiles none of them.
func BuiltinRefs() []string {
	refs := make([]string, len(builtins))
	for i, b := range builtins {
		refs[i] = b.name + "@" + b.version
	}
	return refs
}

// Builtin finds a built-in set by "name@version", or by "name" for its current version.
// It compiles only that one, and what it extends.
func Builtin(ref string) (set *Set, found bool) {
	name, version, err := SplitRef(ref)
	if err != nil {
		return nil, false
	}
	for _, b := range slices.Backward(builtins) {
		if b.name == name && (version == "" || b.version == version) {
			return b.load(), true
		}
	}
	return nil, false
}

func findBuiltin(ref string) (*Set, error) {
	if set, found := Builtin(ref); found {
		return set, nil
	}
	return nil, fault.New(fault.UnknownRules, "%s", names.Unknown("built-in rule set", ref, BuiltinRefs()))
}

// builtin is a file named "name@version.yaml". It is compiled on first use, which is slow in WebAssembly.
type builtin struct {
	name, version string
	load          func() *Set
}

var builtins []builtin

// A variable's own initializer could not refer to findBuiltin, which refers to it.
func init() {
	for _, file := range must(builtinFiles.ReadDir("builtin")) {
		name, version, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".yaml"), "@")
		builtins = append(builtins, builtin{name, version, sync.OnceValue(func() *Set { return parseBuiltin(file.Name()) })})
	}
}

func parseBuiltin(file string) *Set {
	if file == defaultsFile {
		return defaultMercySet()
	}
	return must(parse(decode.NewFile(must(builtinFiles.ReadFile("builtin/"+file))), findBuiltin))
}

// defaultsFile gives every mercy parameter, and so the default of each.
const defaultsFile = "mineuchi@1.1.0.yaml"

var defaultMercySet = sync.OnceValue(func() *Set {
	var d Document
	if err := decode.Read(must(builtinFiles.ReadFile("builtin/"+defaultsFile)), &d); err != nil {
		panic(err)
	}
	return must(compile(d, d.hashes(), false))
})

func mercyDefaults() *mercy.Rules { return defaultMercySet().document.Mercy }

// must is for the embedded files, which the tests load.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("rules: a built-in set is broken: %v", err))
	}
	return value
}
