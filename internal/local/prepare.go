package local

import (
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/rules"
)

// Prepare does now what first calls would otherwise do: it compiles the built-in sets, and works out how to read each request and write each reply.
func Prepare() {
	for _, ref := range rules.BuiltinRefs() {
		set, _ := rules.Builtin(ref)
		encode.JSON(set.Document())
	}
	for _, op := range play {
		_ = op.BindBody(op.NewRequest(), []byte("{}"), nil) // Only the reading matters, and not whether a field is missing.
		if _, isSet := op.NewReply().(*rules.Set); !isSet {
			encode.JSON(op.NewReply())
		}
	}
}
