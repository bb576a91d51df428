// Package tagcheck applies validate tags to requests, queries and settings at
// the HTTP and command-line edge. It links the validator, so nothing that must
// build for WebAssembly imports it.
package tagcheck

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// embedded stands for an embedded struct in the validator's paths.
const embedded = "~"

var headerText = regexp.MustCompile(`^ *[!-~][ -~]*$`)

var checker = sync.OnceValue(func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(f reflect.StructField) string {
		if f.Anonymous {
			return embedded
		}
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		return name
	})
	if err := v.RegisterValidation("key", func(f validator.FieldLevel) bool { return headerText.MatchString(f.Field().String()) }); err != nil {
		panic(err)
	}
	return v
})

// Struct checks the struct that value points to: first by its Validate method,
// if it has one for what tags cannot say, and then by its tags. Beside the
// validator's own tags, "key" is for a bearer key.
//
// Tag a core's request validate:"-". The cores check those themselves, wherever
// they run, and without the validator's allocations for each item of a list.
func Struct(value any) error {
	if v, ok := value.(interface{ Validate() error }); ok {
		if err := v.Validate(); err != nil {
			return err
		}
	}
	err := checker().Struct(value)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	var r validate.Report
	for _, failure := range failures {
		_, path, _ := strings.Cut(failure.Namespace(), ".")
		r.Addf("/"+pathToPointer.Replace(path), "%s", message(failure))
	}
	return r.Err(fault.InvalidRequest)
}

var pathToPointer = strings.NewReplacer(embedded+".", "", ".", "/", "[", "/", "]", "")

// message turns a validator error into one that says how to fix it. It never quotes a key.
func message(failure validator.FieldError) string {
	switch failure.Tag() {
	case "oneof":
		return names.Unknown("value", fmt.Sprint(failure.Value()), strings.Fields(failure.Param()))
	case "min":
		return fmt.Sprintf("is %v; use at least %s", failure.Value(), failure.Param())
	case "max":
		return fmt.Sprintf("is %v; use at most %s", failure.Value(), failure.Param())
	case "key":
		return "is blank, or holds a character that an HTTP header cannot carry; use printable ASCII"
	}
	return fmt.Sprintf("is not a valid %s", strings.ReplaceAll(failure.Tag(), "_", " "))
}
