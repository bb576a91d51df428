package contract

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// The contract's own keywords.
const (
	// keyUnit names a number's unit.
	keyUnit = "x-unit"
	// keyDefault is an optional field's default, which would make generators require the field.
	keyDefault = "x-default"
	// keyPatchOf marks a free-form object as any part of the schema that it names.
	keyPatchOf = "x-patch-of"
	// keyReplace marks an object that a patch replaces whole, as it does a list.
	keyReplace = "x-replace"
	// keyOverDefaults marks an object that is written as a patch of its defaults, even inside a list.
	keyOverDefaults = "x-over-defaults"
	// keyOrNumber marks text that an author may write as a number, and that is always fetched as text.
	keyOrNumber = "x-or-number"
)

// usage is how an author writes a value that the contract describes in full.
// It is also what starts the name of that value's definition.
type usage string

const (
	// whole may leave out the fields that have defaults.
	whole usage = ""
	// patch may leave out any field, or delete it with null.
	patch usage = "Partial"
	// expected may leave out any field, even inside a list.
	expected usage = "Expected"
)

type jsonSchema = map[string]any

// deriver turns the contract's schemas into those of JSON Schema draft 7, which editors know best.
type deriver struct {
	components  openapi3.Schemas
	definitions map[string]jsonSchema
}

func ruleSchema(spec *openapi3.T) jsonSchema {
	d := &deriver{spec.Components.Schemas, map[string]jsonSchema{}}
	root := d.convert(d.components["RuleSource"].Value, whole)
	root["$schema"], root["title"], root["definitions"] = "http://json-schema.org/draft-07/schema#", "A rulesd rule document", d.definitions

	// YAML's numbers keep their spelling here, so a version needs no quotes.
	fieldOf(root, "version")["type"] = []string{openapi3.TypeString, openapi3.TypeNumber}
	// The contract leaves these open, since what they hold depends on the system.
	test := d.definitions["RuleTest"]
	fieldOf(test, "request")["anyOf"] = []jsonSchema{d.refer("StrikeRequest", whole), d.refer("AdvanceRequest", whole), d.refer("ProgressRequest", whole)}
	fieldOf(test, "expect")["anyOf"] = []jsonSchema{d.refer("StrikeReply", expected), d.refer("AdvanceReply", expected), d.refer("ProgressReply", expected)}
	d.narrowPacifist(root)
	return root
}

func fieldOf(object jsonSchema, name string) jsonSchema {
	return object["properties"].(map[string]jsonSchema)[name]
}

// derive refers to a named object, and spells anything else out where it is used.
func (d *deriver) derive(ref *openapi3.SchemaRef, use usage) jsonSchema {
	if patched, ok := ref.Value.Extensions[keyPatchOf].(string); ok {
		return d.refer(patched, patch)
	}
	if ref.Ref == "" || len(ref.Value.Properties) == 0 {
		return d.convert(ref.Value, use)
	}
	component := path.Base(ref.Ref)
	switch {
	case use == patch && ref.Value.Extensions[keyReplace] != nil:
		return jsonSchema{"anyOf": []jsonSchema{d.refer(component, whole), {"type": openapi3.TypeNull}}}
	case use == whole && ref.Value.Extensions[keyOverDefaults] != nil:
		return d.refer(component, patch)
	}
	return d.refer(component, use)
}

func (d *deriver) refer(component string, use usage) jsonSchema {
	name := string(use) + component
	if _, begun := d.definitions[name]; !begun {
		d.definitions[name] = nil // A condition holds conditions.
		d.definitions[name] = d.convert(d.components[component].Value, use)
	}
	return jsonSchema{"$ref": "#/definitions/" + name}
}

func (d *deriver) convert(schema *openapi3.Schema, use usage) jsonSchema {
	keywords, _ := schema.MarshalYAML() // It only fills a map.
	out := keywords.(jsonSchema)
	// Draft 7 has no formats for numbers, and strict validators refuse one that they do not know.
	for keyword := range out {
		if keyword == "required" || keyword == "format" || strings.HasPrefix(keyword, "x-") {
			delete(out, keyword)
		}
	}
	if unit, ok := schema.Extensions[keyUnit]; ok {
		out["description"] = strings.TrimSpace(fmt.Sprintf("%s Unit: %s.", schema.Description, unit))
	}
	types := slices.Clone(schema.Type.Slice())
	if schema.Extensions[keyOrNumber] != nil {
		types = append(types, openapi3.TypeNumber)
		out["type"] = types
	}
	if use == patch {
		out["type"] = append(types, openapi3.TypeNull)
		if schema.Enum != nil {
			out["enum"] = append(slices.Clone(schema.Enum), nil)
		}
	}

	switch {
	case schema.OneOf != nil:
		var forms []jsonSchema
		for _, form := range schema.OneOf {
			forms = append(forms, d.derive(form, use))
		}
		out["oneOf"] = forms
	case schema.Items != nil && use == patch:
		out["items"] = d.derive(schema.Items, whole)
	case schema.Items != nil:
		out["items"] = d.derive(schema.Items, use)
	case schema.AdditionalProperties.Schema != nil:
		out["additionalProperties"] = d.derive(schema.AdditionalProperties.Schema, use)
	case len(schema.Properties) > 0:
		fields := map[string]jsonSchema{}
		for name, field := range schema.Properties {
			fields[name] = d.derive(field, use)
		}
		out["properties"], out["additionalProperties"] = fields, false
		if needed := withoutDefault(schema); use == whole && len(needed) > 0 {
			out["required"] = needed
		}
	}
	return out
}

// withoutDefault lists the fields that a whole value always has, and that only its author can supply.
func withoutDefault(object *openapi3.Schema) []string {
	return slices.DeleteFunc(slices.Clone(object.Required), func(name string) bool {
		return object.Properties[name].Value.Default != nil
	})
}
