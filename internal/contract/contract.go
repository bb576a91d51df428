// Package contract reads api/openapi.yaml. It checks requests and replies
// against it, and derives the documents that the server publishes from it.
package contract

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/rulesd/rulesd/api"
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
)

// Documents is the contract in each form that is published.
type Documents struct {
	YAML, JSON []byte
	// RuleSchema is a JSON Schema for rule documents as authors write them.
	RuleSchema []byte
}

// Publish loads and validates the contract on its first call, which play never makes.
// Only the bytes are kept, since the parsed contract is many times their size.
func Publish() (*Documents, error) { return published() }

var published = sync.OnceValues(func() (*Documents, error) {
	spec, err := Load()
	if err != nil {
		return nil, err
	}
	text, _ := asJSON() // Load has seen it succeed
	return &Documents{YAML: []byte(api.OpenAPI()), JSON: text, RuleSchema: encode.JSON(ruleSchema(spec))}, nil
})

// Load returns a copy of the contract that the caller may change. Every default is in its schema's Default.
func Load() (*openapi3.T, error) {
	text, err := asJSON()
	if err != nil {
		return nil, fmt.Errorf("reading the contract: %w", err)
	}
	// The loader's own LoadFromData would parse the JSON again as YAML, at several times the memory.
	spec := new(openapi3.T)
	if err := spec.UnmarshalJSON(text); err != nil {
		return nil, fmt.Errorf("loading the contract: %w", err)
	}
	if err := openapi3.NewLoader().ResolveRefsIn(spec, nil); err != nil {
		return nil, fmt.Errorf("loading the contract: %w", err)
	}
	for _, schema := range spec.Components.Schemas {
		for _, field := range schema.Value.Properties {
			adapt(field.Value)
		}
	}
	if err := spec.Validate(context.Background()); err != nil {
		return nil, fmt.Errorf("validating the contract: %w", err)
	}
	return spec, nil
}

// adapt says to kin-openapi what the contract must say otherwise for other tools.
func adapt(field *openapi3.Schema) {
	// OpenAPI lets a field with no type be null, and allows nullable only beside a type.
	if field.Type == nil && field.OneOf == nil {
		field.Nullable = true
	}
	if value, ok := field.Extensions[keyDefault]; ok {
		field.Default, field.Description = value, strings.TrimSuffix(field.Description, defaultSentence(value))
	}
}

// defaultSentence ends the description of a field with a [keyDefault], which other people's viewers do not show.
func defaultSentence(value any) string {
	if value == "" {
		return " Default: empty."
	}
	return fmt.Sprintf(" Default: `%v`.", value)
}

// asJSON keeps the order of keys, which is the order in which people should read them.
var asJSON = sync.OnceValues(func() ([]byte, error) {
	var sections struct {
		OpenAPI    string     `json:"openapi"`
		Info       decode.Raw `json:"info"`
		Servers    decode.Raw `json:"servers"`
		Tags       decode.Raw `json:"tags"`
		Paths      decode.Raw `json:"paths"`
		Components decode.Raw `json:"components"`
	}
	if err := decode.Read([]byte(api.OpenAPI()), &sections); err != nil {
		return nil, err
	}
	return encode.JSON(sections), nil
})
