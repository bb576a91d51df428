// Package tagcheck applies validate tags to settings and to the requests of an author's
// operations. It links the validator, so nothing that must build for WebAssembly imports it.
//
// Beside the validator's own tags there are two more:
//
//	key             text that an HTTP header can carry as a bearer key
//	range=LOW HIGH  an int or a [fixed.Micro]; a bound is a whole number, or a field of the limits given to [Report]
package tagcheck

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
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
	if err := errors.Join(v.RegisterValidation("key", isKey), v.RegisterValidationCtx("range", isInRange)); err != nil {
		panic(err)
	}
	return v
})

func isKey(f validator.FieldLevel) bool { return headerText.MatchString(f.Field().String()) }

// limitsKey finds a call's limits in its context, which is the validator's only way to pass them to a tag.
type limitsKey struct{}

func isInRange(ctx context.Context, f validator.FieldLevel) bool {
	unit := int64(1)
	if f.Field().Type() == reflect.TypeFor[fixed.Micro]() {
		unit = int64(fixed.One)
	}
	low, high, _ := strings.Cut(f.Param(), " ")
	return f.Field().Int() >= bound(ctx, low)*unit && f.Field().Int() <= bound(ctx, high)*unit
}

func bound(ctx context.Context, text string) int64 {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number
	}
	return reflect.ValueOf(ctx.Value(limitsKey{})).FieldByName(text).Int()
}

// Struct checks the struct that value points to by its tags, none of which may name a limit.
func Struct(value any) error {
	var r validate.Report
	Report(&r, value, nil)
	return r.Err(fault.InvalidRequest)
}

// Report adds the mistakes that value's tags find to r, so that one reply can list them among others.
func Report(r *validate.Report, value, limits any) {
	ctx := context.WithValue(context.Background(), limitsKey{}, limits)
	err := checker().StructCtx(ctx, value)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if err != nil && !ok {
		panic(err) // The value is no struct, which is the program's mistake.
	}
	for _, failure := range failures {
		_, path, _ := strings.Cut(failure.Namespace(), ".")
		r.Addf("/"+pathToPointer.Replace(path), "%s", message(ctx, failure))
	}
}

var pathToPointer = strings.NewReplacer(embedded+".", "", ".", "/", "[", "/", "]", "")

// message turns a validator error into one that says how to fix it. It never quotes a key.
func message(ctx context.Context, failure validator.FieldError) string {
	switch failure.Tag() {
	case "oneof":
		return names.Unknown("value", fmt.Sprint(failure.Value()), strings.Fields(failure.Param()))
	case "min":
		return fmt.Sprintf("is %v; use at least %s", failure.Value(), failure.Param())
	case "max":
		return fmt.Sprintf("is %v; use at most %s", failure.Value(), failure.Param())
	case "range":
		low, high, _ := strings.Cut(failure.Param(), " ")
		return fmt.Sprintf("is %v; use a number from %d to %d", failure.Value(), bound(ctx, low), bound(ctx, high))
	case "key":
		return "is blank, or holds a character that an HTTP header cannot carry; use printable ASCII"
	}
	return fmt.Sprintf("is not a valid %s", strings.ReplaceAll(failure.Tag(), "_", " "))
}
