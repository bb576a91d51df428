package codegen

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
)

const (
	godot3Addon = "godot/3/addons/rulesd"
	godot4Addon = "godot/4/addons/rulesd"
)

// godotScripts are those that are written by hand.
var godotScripts = []string{
	"call.gd", "client.gd", "encounter.gd", "saved_game.gd",
	"internal/adoption.gd", "internal/chronicle.gd", "internal/formats.gd",
}

// godot4Changes is every difference between the two addons.
var godot4Changes = []struct{ from, to string }{
	{`(?m)^export var`, `@export var`},
	{`(?m)^extends Reference$`, `extends RefCounted`},
	{`\bPool(String|Byte)Array\b`, `Packed${1}Array`},
	{`\.empty\(\)`, `.is_empty()`},
	{`\.is_valid_integer\(\)`, `.is_valid_int()`},
	{`\.http_escape\(\)`, `.uri_encode()`},
	{`\bJSON\.print\(`, `JSON.stringify(`},
	{`\bJSON\.parse\((\w+)\)\.result`, `JSON.parse_string($1)`},
	{`\bOS\.get_ticks_msec\(`, `Time.get_ticks_msec(`},
	{`pause_mode = PAUSE_MODE_PROCESS`, `process_mode = PROCESS_MODE_ALWAYS`},
	{`, true, HTTPClient\.METHOD_`, `, HTTPClient.METHOD_`}, // request no longer takes ssl_validate_domain
	{`\.connect\("(\w+)", self, "(\w+)"\)`, `.$1.connect($2)`},
	{`\bemit_signal\("(\w+)", `, `$1.emit(`},
	// Types that Godot 3 has no way to write.
	{`(?m)^(signal \w+\(\w+)\)`, `$1: Dictionary)`},
	{`\b(var json|func \w+\(\w+)( =|\) ->)`, `$1: Variant$2`},
}

func godot4(clients fs.FS) (Files, error) {
	files := Files{}
	for _, name := range godotScripts {
		script, err := fs.ReadFile(clients, path.Join(godot3Addon, name))
		if err != nil {
			return nil, err
		}
		for _, change := range godot4Changes {
			script = regexp.MustCompile(change.from).ReplaceAll(script, []byte(change.to))
		}
		files[path.Join(godot4Addon, name)] = fmt.Sprintf("# %s\n%s", notice, script)
	}
	return files, nil
}
