package fault

import (
	"strings"
	"unicode/utf8"
)

// An error repeats users' text, and so could be far larger than its request.
const (
	maxTextBytes = 1200
	// maxFieldsBytes limits the fields as JSON, and leaves room for the summary.
	maxFieldsBytes = 44_000
	// fieldOverhead is the JSON around a pointer and a message.
	fieldOverhead = len(`{"pointer":"","message":"","line":1048576},`)
)

func shorten(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxTextBytes-len("…")], "") + "…"
}

// fieldsThatFit shortens the fields, and drops those that would make the reply too large. The first always fits.
func fieldsThatFit(fields []Field) []Field {
	var kept []Field
	size := 0
	for _, f := range fields {
		f.Pointer, f.Message = shorten(f.Pointer), shorten(f.Message)
		size += fieldOverhead + escapedSize(f.Pointer) + escapedSize(f.Message)
		if size > maxFieldsBytes {
			break
		}
		kept = append(kept, f)
	}
	return kept
}

func escapedSize(text string) (size int) {
	for _, r := range text {
		switch {
		case r < ' ':
			size += len(`\u0000`)
		case r == '"' || r == '\\':
			size += len(`\"`)
		default:
			size += utf8.RuneLen(r)
		}
	}
	return size
}
