package author

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/rules"
)

// pointingTo explains, in a request for one system's simulation, a field that only the other's has.
func pointingTo[Own, Other any](system rules.System, route string) func(*fault.Field) {
	return func(mistake *fault.Field) {
		name := strings.TrimPrefix(mistake.Pointer, "/")
		_, isOwn := experiment.FieldsOf[Own](name)
		_, isOthers := experiment.FieldsOf[Other](name)
		switch {
		case isOthers && !isOwn:
			mistake.Message = fmt.Sprintf("is only for %s rules; remove it, or name %s, whose route is POST %s", system, system.Noun(), route)
		case name == "target" && strings.HasPrefix(mistake.Message, "is required"):
			mistake.Message += fmt.Sprintf(", or for %s use POST %s", system.Noun(), route)
		}
	}
}
