package lookup

import (
	"context"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/rules"
)

// DraftVersion is for a document that gives none.
const DraftVersion = "draft"

// ReadDraft reads the document of a play request, whose encounters are never recorded. It runs no test.
func ReadDraft(ctx context.Context, source Source, document string) (*rules.Set, error) {
	set, err := rules.Parse([]byte(document), func(ref string) (*rules.Set, error) { return source.Find(ctx, ref) })
	if err != nil {
		return nil, InDocument("/document", err)
	}
	if set.Version() == "" {
		set, err = set.WithVersion(DraftVersion)
	}
	if err != nil || set.System() == rules.Mercy {
		return set, err
	}
	return set.Override([]byte("{}")) // which marks its snapshots as drafts
}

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
