package contract

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// objectsOf gives every object of the published contract, by its place. Generators read that, and not what Load makes of it.
func objectsOf(t *testing.T) map[string]map[string]any {
	t.Helper()
	objects := map[string]map[string]any{}
	var visit func(place string, value any)
	visit = func(place string, value any) {
		switch value := value.(type) {
		case map[string]any:
			objects[place] = value
			for key, inner := range value {
				visit(place+"/"+key, inner)
			}
		case []any:
			for i, inner := range value {
				visit(fmt.Sprint(place, "/", i), inner)
			}
		}
	}
	visit("#", fromYAML(t, documents(t).YAML))
	return objects
}

// With no format, generators choose 32 bits. Such a float loses a clock's milliseconds after 4.6 hours.
func TestGeneratedNumbersAreWideEnough(t *testing.T) {
	for place, schema := range objectsOf(t) {
		maximum, bounded := schema["maximum"].(float64)
		switch {
		case schema["type"] == "number" && schema["format"] != "double":
			t.Errorf("%s needs format: double", place)
		case schema["type"] == "integer" && (!bounded || maximum > math.MaxInt32) && schema["format"] != "int64":
			t.Errorf("%s needs format: int64, or a maximum that fits 32 bits", place)
		}
	}
}

// openapi-typescript makes a field with a default required, in requests too.
func TestAnOptionalFieldStatesItsDefaultInWords(t *testing.T) {
	for place, object := range objectsOf(t) {
		fields, _ := object["properties"].(map[string]any)
		required, _ := object["required"].([]any)
		for name, field := range fields {
			field := field.(map[string]any)
			if _, has := field["default"]; has && !slices.Contains(required, any(name)) {
				t.Errorf("%s: %s is optional, so it needs %s in place of default", place, name, keyDefault)
			}
			description, _ := field["description"].(string)
			if value, has := field[keyDefault]; has && !strings.HasSuffix(description, defaultSentence(value)) {
				t.Errorf("%s: the description of %s must end with %q", place, name, defaultSentence(value))
			}
		}
	}
}
