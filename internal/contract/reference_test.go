package contract

import (
	"flag"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

var update = flag.Bool("update", false, "rewrite docs/parameters.md from the contract")

const referenceHead = `# Rule parameters

<!-- Generated from api/openapi.yaml by: go test ./internal/contract -run Reference -update -->

Every parameter of a rule set's ~mercy~, ~pacifist~ or ~campaign~ section, and so of a request's ~overrides~. [modding.md](modding.md)
shows how to write a rule set; [mercy.md](mercy.md), [pacifist.md](pacifist.md) and [campaigns.md](campaigns.md) explain the rules that these feed.

- A **default** applies when neither the document nor what it ~extends~ gives a value. ~null~ puts it back, or deletes a map's entry.
- **Ranges** include both ends. A fraction is never a percentage: 0.4 is 40%. Names and text are measured in bytes of UTF-8.
- Fractions, weights, bounds on a formula, and multipliers other than ~health_scale~ keep 6 decimals, and other numbers keep 3.
- Hours are in-game hours. Under ~clock: turns~, a time in seconds is a whole number of turns instead.
- In a heading, ~NAME~ is a key that you choose, and ~[]~ is an item of a list. ~CHECK~ is any place that takes a check.

~rulesd schema~ prints the same as a JSON Schema, for completion in an editor.
`

func TestParameterReferenceIsCurrent(t *testing.T) {
	const name = "../../docs/parameters.md"
	r := &reference{components: load(t).Components.Schemas, order: fieldOrder(t), places: map[string]string{"Check": "CHECK"}}
	r.WriteString(strings.ReplaceAll(referenceHead, "~", "`"))
	r.section("MercyRules", "mercy")
	r.section("PacifistRules", "pacifist")
	r.section("Check", "CHECK") // apart, since it stands in many places
	r.section("CampaignRules", "campaign")
	if *update {
		if err := os.WriteFile(name, []byte(r.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(r.String(), strings.ReplaceAll(string(written), "\r\n", "\n")); diff != "" {
		t.Errorf("the page is out of date; run this test with -update (-contract +page)\n%s", diff)
	}
}

// fieldOrder gives each schema's fields as they are written, which kin-openapi forgets.
func fieldOrder(t *testing.T) map[string][]string {
	var file struct {
		Components struct {
			Schemas map[string]struct{ Properties yaml.Node }
		}
	}
	if err := yaml.Unmarshal(documents(t).JSON, &file); err != nil {
		t.Fatal(err)
	}
	order := map[string][]string{}
	for name, schema := range file.Components.Schemas {
		for pair := range slices.Chunk(schema.Properties.Content, 2) {
			order[name] = append(order[name], pair[0].Value)
		}
	}
	return order
}

// reference writes a table for each object, where it first appears.
type reference struct {
	strings.Builder
	components openapi3.Schemas
	order      map[string][]string
	places     map[string]string
}

func (r *reference) section(component, place string) {
	object, level := r.components[component].Value, "##"
	r.places[component] = place
	if strings.Contains(place, ".") {
		level = "###"
	}
	fmt.Fprintf(r, "\n%s `%s`\n\n%s\n\n| Parameter | Unit | Default | Range | Meaning |\n|---|---|---|---|---|\n", level, place, object.Description)

	var below []string
	for _, name := range r.order[component] {
		field := object.Properties[name].Value
		member, suffix := memberOf(object.Properties[name])
		label := "`" + name + "`"
		if inner := path.Base(member.Ref); len(member.Value.Properties) > 0 {
			if r.places[inner] == "" {
				r.places[inner], below = place+"."+name+suffix, append(below, inner)
			}
			label = fmt.Sprintf("[%s](#%s)", label, notInAnchor.ReplaceAllString(strings.ToLower(r.places[inner]), ""))
		}
		unit, _ := member.Value.Extensions[keyUnit].(string)
		fmt.Fprintf(r, "| %s | %s | %s | %s | %s |\n", label, unit, defaultOf(field, slices.Contains(object.Required, name)), rangeOf(field), meaningOf(object.Properties[name]))
	}
	for _, inner := range below {
		r.section(inner, r.places[inner])
	}
}

// meaningOf gives only the first sentence for an object, whose own table repeats the whole.
func meaningOf(field *openapi3.SchemaRef) string {
	if len(field.Value.Properties) == 0 {
		return field.Value.Description
	}
	sentence, _, _ := strings.Cut(strings.TrimSuffix(field.Value.Description, "."), ". ")
	return sentence + "."
}

var notInAnchor = regexp.MustCompile(`\W`)

// memberOf gives what a list or map holds, or else the field itself.
func memberOf(field *openapi3.SchemaRef) (member *openapi3.SchemaRef, suffix string) {
	if items := field.Value.Items; items != nil {
		return items, anyItem
	}
	if entry := field.Value.AdditionalProperties.Schema; entry != nil {
		return entry, "." + anyEntry
	}
	return field, ""
}

func defaultOf(field *openapi3.Schema, required bool) string {
	switch {
	case field.Default != nil:
		var node yaml.Node
		_ = node.Encode(field.Default) // it came from JSON
		node.Style |= yaml.FlowStyle
		text, _ := yaml.Marshal(&node)
		return "`" + strings.TrimSpace(string(text)) + "`"
	case required && !field.Type.Is(openapi3.TypeObject):
		return "required"
	}
	return ""
}

func rangeOf(s *openapi3.Schema) string {
	switch {
	case s.Enum != nil:
		var values []string
		for _, value := range s.Enum {
			values = append(values, defaultOf(&openapi3.Schema{Default: value}, false))
		}
		return strings.Join(values, ", ")
	case s.Type.Is(openapi3.TypeBoolean):
		return "`true`, `false`"
	case s.Type.Is(openapi3.TypeInteger):
		return figure(*s.Min) + " to " + figure(*s.Max) + ", whole"
	case s.Type.Is(openapi3.TypeNumber):
		return figure(*s.Min) + " to " + figure(*s.Max)
	case s.MaxLength != nil:
		return fmt.Sprintf("%d to %d bytes", s.MinLength, *s.MaxLength)
	case s.MaxItems != nil:
		return strings.TrimSuffix(fmt.Sprintf("%d to %d items, each %s", s.MinItems, *s.MaxItems, rangeOf(s.Items.Value)), ", each ")
	case s.AdditionalProperties.Schema != nil && s.MaxProps != nil:
		return strings.TrimSuffix(fmt.Sprintf("0 to %d entries, each %s", *s.MaxProps, rangeOf(s.AdditionalProperties.Schema.Value)), ", each ")
	}
	return ""
}

var powers = strings.NewReplacer("1000000000000", "10¹²", "10000000000", "10¹⁰", "1000000000", "10⁹", "1000000", "10⁶")

func figure(number float64) string { return powers.Replace(strconv.FormatFloat(number, 'f', -1, 64)) }
