package codegen

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

func typescript(c *contract) Files {
	files := Files{}
	var index source
	index.line("// %s\n", notice)
	for _, area := range areas {
		index.line(`export * from "./contract/%s.js";`, area.name)
		var out source
		out.line("// %s", notice)
		for _, s := range borrowed(c, area.name) {
			out.line(`import type { %s } from "./%s.js";`, s.name, s.area)
		}
		for _, s := range c.used {
			if s.area == area.name {
				declare(&out, c, s)
			}
		}
		files["web/types/contract/"+area.name+".d.ts"] = out.String()
	}
	files["web/types/contract.d.ts"] = index.String()
	return files
}

// borrowed lists the schemas of other areas that an area's fields hold.
func borrowed(c *contract, area string) (schemas []*schema) {
	for _, s := range c.used {
		for _, field := range s.Properties {
			held := c.resolve(cmp.Or(field.Items, field.schema))
			if s.area == area && held.name != "" && held.area != area && !slices.Contains(schemas, held) {
				schemas = append(schemas, held)
			}
		}
	}
	return schemas
}

func declare(out *source, c *contract, s *schema) {
	out.line("\n%s", jsDoc(s))
	if s.Properties == nil {
		out.line("export type %s = %s;", s.name, typescriptType(s))
		return
	}
	out.line("export interface %s {", s.name)
	for _, field := range s.Properties {
		optional := "?"
		if s.requires(field.name) {
			optional = ""
		}
		out.line("  %s", jsDoc(c.resolve(field.schema)))
		out.line("  %s%s: %s;", field.name, optional, typescriptType(field.schema))
	}
	out.line("}")
}

func jsDoc(s *schema) string {
	return "/** " + strings.ReplaceAll(oneLine(s.Description), "*/", `*\/`) + " */"
}

func typescriptType(s *schema) string {
	switch {
	case s.Ref != "":
		return path.Base(s.Ref)
	case s.Enum != nil:
		return strings.Join(quoted(s.Enum), " | ")
	case s.orWord != "":
		return "number | " + strconv.Quote(s.orWord)
	case s.Type == "array":
		return "Array<" + typescriptType(s.Items) + ">"
	case s.Type == "object":
		return "Record<string, unknown>"
	case s.Type == "integer":
		return "number"
	}
	return s.Type
}

func quoted(values []string) []string {
	quotes := make([]string, len(values))
	for i, value := range values {
		quotes[i] = strconv.Quote(value)
	}
	return quotes
}
