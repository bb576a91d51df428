// Package encode writes replies and stored documents. Equal values give equal
// bytes, over HTTP and on the command line alike.
package encode

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Users' text that is not UTF-8, as in a URL, is replaced rather than failing the reply.
var options = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// JSON returns value as one line. It panics if value's type has no JSON form,
// which no input can cause.
func JSON(value any) []byte {
	line, err := json.Marshal(value, options)
	if err != nil {
		panic(fmt.Sprintf("encode: %v", err))
	}
	return append(line, '\n')
}
