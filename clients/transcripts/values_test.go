package transcripts_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// tolerance covers the digits that Godot does not write, and the sixth decimal of a figure in a transcript.
const tolerance = 1e-6

type object = map[string]any

// plain gives a copy of a value as JSON would read it.
func plain(value any) (copied any) {
	text, _ := json.Marshal(value) // it is plain data
	_ = json.Unmarshal(text, &copied)
	return copied
}

// as gives a value that has this type, and otherwise the type's zero.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// listOf takes one item for a list of one.
func listOf(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func mapList(list []any, change func(any) any) []any {
	changed := make([]any, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

// at follows a path such as "state/foes/0".
func at(value any, path string) any {
	for key := range strings.SplitSeq(path, "/") {
		if index, err := strconv.Atoi(key); err == nil && index < len(as[[]any](value)) {
			value = as[[]any](value)[index]
		} else {
			value = as[object](value)[key]
		}
	}
	return value
}

// setAt replaces what is at a path.
func setAt(value any, path string, replacement any) {
	if cut := strings.LastIndex(path, "/"); cut >= 0 {
		value, path = at(value, path[:cut]), path[cut+1:]
	}
	if index, err := strconv.Atoi(path); err == nil {
		as[[]any](value)[index] = replacement
	} else {
		as[object](value)[path] = replacement
	}
}

// essence leaves out the fields that are empty, as C# does and as the server reads them.
func essence(value any) any {
	switch value := value.(type) {
	case object:
		kept := object{}
		for key, field := range value {
			if field = essence(field); field != nil {
				kept[key] = field
			}
		}
		if len(kept) > 0 {
			return kept
		}
	case []any:
		if len(value) > 0 {
			return mapList(value, essence)
		}
	case float64:
		if math.Abs(value) > tolerance {
			return value
		}
	case string, bool:
		if value != "" && value != false {
			return value
		}
	}
	return nil
}

func difference(a, b any) string {
	if a, b = essence(a), essence(b); reflect.DeepEqual(a, b) {
		return ""
	}
	return cmp.Diff(a, b, cmpopts.EquateApprox(0, tolerance))
}

// narrow keeps only the fields of got that want names, at any depth.
func narrow(got, want any) any {
	switch want := want.(type) {
	case object:
		kept := object{}
		for key, field := range want {
			kept[key] = narrow(as[object](got)[key], field)
		}
		return kept
	case []any:
		kept := append([]any{}, as[[]any](got)...)
		for i := range min(len(kept), len(want)) {
			kept[i] = narrow(kept[i], want[i])
		}
		return kept
	}
	return got
}
