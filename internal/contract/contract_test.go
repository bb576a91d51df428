package contract

import (
	"bytes"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/rulesd/rulesd/base/encode"
)

// load shares one copy among the tests, which must not change it.
func load(t *testing.T) *openapi3.T {
	t.Helper()
	spec, err := strict()
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func documents(t *testing.T) *Documents {
	t.Helper()
	documents, err := Publish()
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	return files
}

// plain gives a value the types that it would have after a trip through JSON.
func plain(t *testing.T, value any) (out any) {
	t.Helper()
	if err := json.Unmarshal(encode.JSON(value), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

func fromYAML(t *testing.T, text []byte) any {
	t.Helper()
	var value any
	if err := yaml.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return plain(t, value)
}

func TestJSONSaysWhatYAMLDoes(t *testing.T) {
	d := documents(t)
	if diff := cmp.Diff(fromYAML(t, d.YAML), fromYAML(t, d.JSON)); diff != "" {
		t.Error(diff)
	}
	if first := `"paths":{"/v1/mercy/strike":`; !bytes.Contains(d.JSON, []byte(first)) {
		t.Errorf("the JSON has lost the order of its keys: it lacks %s", first)
	}
}

func TestEverySchemaIsUsedAndDescribed(t *testing.T) {
	used := map[string]bool{}
	for _, match := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllSubmatch(documents(t).YAML, -1) {
		used[string(match[1])] = true
	}
	for name, schema := range load(t).Components.Schemas {
		if !used[name] || schema.Value.Description == "" {
			t.Errorf("schema %s is unused, or has no description", name)
		}
		for field, property := range schema.Value.Properties {
			if property.Value.Description == "" {
				t.Errorf("%s.%s has no description", name, field)
			}
		}
	}
}
