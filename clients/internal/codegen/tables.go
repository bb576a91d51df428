package codegen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

const (
	saveFormatFile = "save-format.yaml"
	aboutTables    = "The shapes of saves, and the letters that the server trims and lowers. A run of lower_case is [first, last, step, offset]."
)

// tables gives the JSON that every client holds: the shapes of its saves, and how the server folds a flag.
func tables(c *contract, clients fs.FS) (string, error) {
	shapes, err := saveShapes(c, clients)
	if err != nil {
		return "", err
	}
	var rows []string
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		rows = append(rows, fmt.Sprintf("%q: %s", name, compact(shapes[name])))
	}
	return fmt.Sprintf("{\n\"shapes\": {\n%s\n},\n\"unicode\": %q,\n\"spaces\": %s,\n\"lower_case\": %s\n}",
		strings.Join(rows, ",\n"), unicode.Version, compact(spaces()), compact(lowerCase())), nil
}

func javascriptTables(c *contract) string {
	const types = "{shapes: Record<string, unknown>, unicode: string, spaces: number[], lower_case: [number, number, number, number][]}"
	return fmt.Sprintf("// %s\n\n/**\n * %s\n * @type {%s}\n */\nexport const tables = %s;\n", notice, aboutTables, types, c.tables)
}

func gdscriptTables(c *contract) string {
	return fmt.Sprintf("# %s\nextends RefCounted\n## %s\n\nconst TABLES: Dictionary = %s\n", notice, aboutTables, c.tables)
}

func csharpTables(c *contract) string {
	const class = "    /// <summary>%s</summary>\n    internal static class Tables\n    {\n        public const string Text = @\"%s\";\n    }\n"
	return csharpFile("", fmt.Sprintf(class, aboutTables, strings.ReplaceAll(c.tables, `"`, `""`)))
}

func compact(value any) []byte {
	text, _ := json.Marshal(value) // it is plain data
	return text
}

// saveShapes reads the save format, and adds the snapshot's shape from the contract.
func saveShapes(c *contract, clients fs.FS) (shapes map[string]any, err error) {
	text, err := fs.ReadFile(clients, saveFormatFile)
	if err != nil {
		return nil, err
	}
	if err := yaml.Unmarshal(text, &shapes); err != nil {
		return nil, fmt.Errorf("%s: %w", saveFormatFile, err)
	}
	c.shapeOf(c.all["EncounterState"], shapes)
	return shapes, nil
}

var scalarShapes = map[string]string{"string": "text", "number": "a number", "integer": "a whole number", "boolean": "true or false"}

// shapeOf gives a schema's shape, and adds the objects that it reaches to shapes.
func (c *contract) shapeOf(s *schema, shapes map[string]any) any {
	s = c.resolve(s)
	if s.Items != nil {
		return []any{c.shapeOf(s.Items, shapes)}
	}
	if s.orWord != "" {
		return "a time or " + s.orWord
	}
	if s.Type != "object" {
		return scalarShapes[s.Type]
	}
	// A reply may gain required fields, but a request may not, so its form fits the snapshots of every release.
	input, fields := cmp.Or(c.all[s.name+inputSuffix], s), map[string]any{}
	for _, field := range s.Properties {
		key := field.name
		if !input.requires(key) {
			key += "?"
		}
		fields[key] = c.shapeOf(field.schema, shapes)
	}
	shapes[s.name] = fields
	return s.name
}

func spaces() (letters []rune) {
	for letter := range unicode.MaxRune {
		if unicode.IsSpace(letter) {
			letters = append(letters, letter)
		}
	}
	return letters
}

// lowerCase is needed since each engine's own function differs from the server's, and from the others.
func lowerCase() (runs [][4]rune) {
	const first, last, step, offset = 0, 1, 2, 3
	for letter := range unicode.MaxRune {
		change := unicode.ToLower(letter) - letter
		if change == 0 {
			continue
		}
		if len(runs) > 0 {
			run := &runs[len(runs)-1]
			gap := letter - run[last]
			if change == run[offset] && (gap == run[step] || run[first] == run[last]) {
				run[last], run[step] = letter, gap
				continue
			}
		}
		runs = append(runs, [4]rune{letter, letter, 1, change})
	}
	return runs
}
