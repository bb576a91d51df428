package codegen

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// areas names the schemas that the clients' methods take and give. The rest are reached from these,
// and belong to the first area that reaches them.
var areas = []struct {
	name  string
	roots []string
}{
	{"pacifist", []string{"AdvanceRequest", "AdvanceReply", "AuditRequest", "AuditReport"}},
	{"mercy", []string{"StrikeRequest", "StrikeReply", "RoundRequest", "RoundReply", "OddsReply", "RecoverRequest", "RecoverReply"}},
	{"campaign", []string{"ProgressRequest", "ProgressReply"}},
	{"service", []string{"Playthrough", "PlaythroughStory", "Problem"}},
}

// schema is the part of OpenAPI that the contract uses. It is read as plain
// YAML, since OpenAPI libraries do not keep the order of properties.
type schema struct {
	Ref         string `yaml:"$ref"`
	Type        string
	Description string
	Enum        []string
	Default     any `yaml:"x-default"` // only an optional field's is needed
	Required    []string
	Items       *schema
	Properties  properties
	OneOf       []*schema `yaml:"oneOf"`
	// SameType names the schema whose type serves for this one too.
	SameType string `yaml:"x-go-type"`

	name, area string // for a schema of components
	orWord     string // for a number that may be this word instead
}

type property struct {
	name string
	*schema
}

type properties []property

func (p *properties) UnmarshalYAML(node *yaml.Node) error {
	for pair := range slices.Chunk(node.Content, 2) {
		next := property{name: pair[0].Value}
		if err := pair[1].Decode(&next.schema); err != nil {
			return err
		}
		// Snapshots must suit JsonUtility, so this is the only choice of types that the clients take.
		if forms := next.OneOf; len(forms) == 2 && forms[0].Type == "number" && len(forms[1].Enum) == 1 {
			next.Type, next.orWord = "number", forms[1].Enum[0]
		}
		*p = append(*p, next)
	}
	return nil
}

func (s *schema) requires(field string) bool { return slices.Contains(s.Required, field) }

// contract holds the schemas that the clients need.
type contract struct {
	all  map[string]*schema
	used []*schema
	// tables is JSON.
	tables string
}

func readContract(openAPI string) (*contract, error) {
	var document struct {
		Components struct{ Schemas map[string]*schema }
	}
	if err := yaml.Unmarshal([]byte(openAPI), &document); err != nil {
		return nil, err
	}
	c := &contract{all: document.Components.Schemas}
	for _, area := range areas {
		for _, root := range area.roots {
			if err := c.use(&schema{Ref: root}, area.name); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

var knownTypes = []string{"object", "array", "string", "number", "integer", "boolean"}

func (c *contract) use(s *schema, area string) error {
	if s.Ref != "" {
		if named := c.resolve(s); named != nil && named.SameType != "" {
			s.Ref = named.SameType
		}
		name := path.Base(s.Ref)
		s = c.all[name]
		if s == nil {
			return fmt.Errorf("there is no schema %s", name)
		}
		if s.name != "" {
			return nil
		}
		s.name, s.area = name, area
		c.used = append(c.used, s)
	}
	if !slices.Contains(knownTypes, s.Type) || s.name == "" && s.Properties != nil {
		return fmt.Errorf("the schema %q has no plain type, or is an object with no name", s.name+s.Description)
	}
	if s.Items != nil {
		return c.use(s.Items, area)
	}
	for _, field := range s.Properties {
		if err := c.use(field.schema, area); err != nil {
			return err
		}
	}
	return nil
}

// resolve follows a reference, if s is one.
func (c *contract) resolve(s *schema) *schema {
	if s.Ref == "" {
		return s
	}
	return c.all[path.Base(s.Ref)]
}

// enums lists the named ones, and those inline under the name of the first object and field to have their values.
func (c *contract) enums() (enums []*schema) {
	for _, s := range c.used {
		if s.Enum != nil {
			enums = append(enums, s)
		}
		if strings.HasSuffix(s.name, inputSuffix) {
			continue
		}
		for _, field := range s.Properties {
			if field.Enum != nil && !slices.ContainsFunc(enums, func(listed *schema) bool { return slices.Equal(listed.Enum, field.Enum) }) {
				enums = append(enums, &schema{name: s.name + pascalCase(field.name), Description: field.Description, Enum: field.Enum})
			}
		}
	}
	return enums
}

// inputSuffix marks a request's looser form of a reply's schema, as TargetInput is of Target.
const inputSuffix = "Input"

var word = regexp.MustCompile(`[A-Z]?[a-z0-9]+`)

// words splits a name in any case. An enum's empty value is called "none".
func words(name string) []string {
	if name == "" {
		return []string{"none"}
	}
	return word.FindAllString(name, -1)
}

func pascalCase(name string) string {
	var joined strings.Builder
	for _, w := range words(name) {
		joined.WriteString(strings.ToUpper(w[:1]) + w[1:])
	}
	return joined.String()
}
