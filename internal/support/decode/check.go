package decode

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

// unnamed stands for an embedded struct in the validator's paths.
const unnamed = "~"

var checker = sync.OnceValue(func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(f reflect.StructField) string {
		if f.Anonymous {
			return unnamed
		}
		return jsonName(f)
	})
	for tag, holds := range textTags {
		if err := v.RegisterValidation(tag, func(f validator.FieldLevel) bool { return holds(f.Field().String()) }); err != nil {
			panic(err)
		}
	}
	return v
})

var textTags = map[string]func(string) bool{
	"id":  func(text string) bool { return names.Flaw(text) == "" },
	"key": regexp.MustCompile(`^ *[!-~][ -~]*$`).MatchString,
}

// Check applies a struct's validate tags, and words each failure with its mend.
// Beside the validator's own tags, "id" limits an id, seed or name, and "key" a bearer key.
//
// Tag a core's request validate:"-". The cores check those themselves, without
// the validator's allocations for each item of a list.
func Check(value any) error {
	err := checker().Struct(value)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	fields := make([]fault.Field, min(len(failures), maxMistakes))
	for i := range fields {
		_, path, _ := strings.Cut(failures[i].Namespace(), ".")
		fields[i] = fault.Field{Pointer: "/" + pathToPointer.Replace(path), Message: word(failures[i])}
	}
	return fault.In(fault.InvalidRequest, fields...)
}

var pathToPointer = strings.NewReplacer(unnamed+".", "", ".", "/", "[", "/", "]", "")

// word never quotes a string that has the wrong length, since it may be a key.
func word(failure validator.FieldError) string {
	size := fmt.Sprint("is ", failure.Value())
	switch failure.Kind() {
	case reflect.String:
		size = fmt.Sprintf("is %d characters long", len([]rune(fmt.Sprint(failure.Value()))))
	case reflect.Slice:
		size = fmt.Sprintf("has %d entries", reflect.ValueOf(failure.Value()).Len())
	}
	switch failure.Tag() {
	case "required":
		return "is required; give it a value"
	case "id":
		return names.Flaw(fmt.Sprint(failure.Value()))
	case "oneof":
		return names.Unknown("value", fmt.Sprint(failure.Value()), strings.Fields(failure.Param()))
	case "min", "gte":
		return fmt.Sprintf("%s; use at least %s", size, failure.Param())
	case "max", "lte":
		return fmt.Sprintf("%s; use at most %s", size, failure.Param())
	case "excluded_with":
		return fmt.Sprintf("cannot be sent with %s; leave one of them out", strings.ToLower(failure.Param()))
	case "key":
		return "is blank, or holds a character that an HTTP header cannot carry; use printable ASCII"
	}
	return fmt.Sprintf("is not a valid %s", strings.ReplaceAll(failure.Tag(), "_", " "))
}
