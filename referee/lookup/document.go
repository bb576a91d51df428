package lookup

import (
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
)

// ErrBoth is for a request that names its rules and brings them too, in the fields at these pointers.
func ErrBoth(name, document string) error {
	return fault.At(fault.InvalidRequest, document, "cannot be sent with %s; name a published set, or give a document's text", name[1:])
}

// InDocument points a document's mistakes at the field that held it. The
// request itself was readable, even if the document is not.
func InDocument(pointer string, err error) error {
	known := fault.From(err)
	if known.Code != fault.Unreadable {
		return decode.Under(pointer, err)
	}
	if len(known.Fields) == 0 {
		return fault.At(fault.InvalidRules, pointer, "%s", known.Message)
	}
	return decode.Under(pointer, fault.In(fault.InvalidRules, known.Fields...))
}
