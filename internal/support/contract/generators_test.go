package contract

import (
	"fmt"
	"math"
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
