package author

import (
	"fmt"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/rules"
)

// OnlyFor explains, in a request for one system's simulation, a field that only the other's has.
// The route is that of the other system, and is empty for a caller who has no use for one.
func OnlyFor[Own, Other any](system rules.System, route string) func(*fault.Field) {
	other := system.Noun()
	if route != "" {
		other += ", whose route is POST " + route
	}
	return func(mistake *fault.Field) {
		name := strings.TrimPrefix(mistake.Pointer, "/")
		_, isOwn := experiment.FieldsOf[Own](name)
		_, isOthers := experiment.FieldsOf[Other](name)
		switch {
		case isOthers && !isOwn:
			mistake.Message = fmt.Sprintf("is only for %s rules; remove it, or name %s", system, other)
		case name == "target" && strings.HasPrefix(mistake.Message, "is required"):
			mistake.Message += ", or name " + other
		}
	}
}
