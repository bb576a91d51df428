package codegen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// gdscript gives constants alone: JSON is a Dictionary in Godot, and its fields read as properties.
func gdscript(c *contract) (string, error) {
	integers, err := integerFields(c)
	if err != nil {
		return "", err
	}
	var out source
	out.line("# %s", notice)
	out.line("class_name RulesdContract")
	out.line("## The names that requests and replies use. A newer server may give others too.")
	for _, enum := range c.enums() {
		out.line("")
		for _, value := range enum.Enum {
			name := strings.Join(append(words(enum.name), words(value)...), "_")
			out.line("const %s: String = %q", strings.ToUpper(name), value)
		}
	}
	gdscriptList(&out, "SIGNAL_TYPES", "Each is a signal of RulesdEncounter.", c.all["SignalType"].Enum)
	gdscriptList(&out, "INTEGER_FIELDS", "The fields of replies that hold an int, or a list of them. Every other number is a float.", integers)
	return out.String(), nil
}

func gdscriptList(out *source, name, comment string, values []string) {
	out.line("\n## %s\nconst %s: Array = [\n\t%s,\n]", comment, name, strings.Join(quoted(values), ",\n\t"))
}

// integerFields goes by name alone, as the addon does, so no name may be an integer here and a fraction there.
func integerFields(c *contract) ([]string, error) {
	namesOf := map[string]map[string]bool{"integer": {}, "number": {}}
	for _, s := range c.used {
		for _, field := range s.Properties {
			if names, isNumeric := namesOf[c.resolve(cmp.Or(field.Items, field.schema)).Type]; isNumeric {
				names[field.name] = true
			}
		}
	}
	integers := slices.Sorted(maps.Keys(namesOf["integer"]))
	for _, name := range integers {
		if namesOf["number"][name] {
			return nil, fmt.Errorf("%s is an integer in one schema and a number in another, which the Godot addon cannot tell apart", name)
		}
	}
	return integers, nil
}
