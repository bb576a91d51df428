// Package encode writes replies and stored documents. Equal values give equal
// bytes, over HTTP and on the command line alike.
package encode

import (
	"bytes"
	"fmt"
	"reflect"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON returns value, which is not nil, as one line. It panics if value's type
// has no JSON form, which no input can cause.
func JSON(value any) (line []byte) {
	WithJSON(value, func(pooled []byte) { line = bytes.Clone(pooled) })
	return line
}

// Value is [JSON] without the line's end, to stand inside other JSON or in a sentence.
func Value(value any) jsontext.Value { return bytes.TrimSuffix(JSON(value), []byte("\n")) }

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// maxPooledBytes keeps a few large replies from holding their memory for good.
const maxPooledBytes = 256 << 10

// WithJSON is [JSON] without the allocation: use must not keep the line.
func WithJSON(value any, use func(line []byte)) {
	buffer, v := buffers.Get().(*[]byte), reflect.ValueOf(value)
	*buffer = append(appenderOf(v.Type())((*buffer)[:0], v), '\n')
	use(*buffer)
	if cap(*buffer) <= maxPooledBytes {
		buffers.Put(buffer)
	}
}

// Users' text that is not UTF-8, as in a URL, is replaced rather than failing the reply.
var options = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// appendAny calls the JSON library, whose output defines the format.
func appendAny(text []byte, v reflect.Value) []byte {
	encoded, err := json.Marshal(v.Interface(), options)
	if err != nil {
		panic(fmt.Sprintf("encode: %v", err))
	}
	return append(text, encoded...)
}
