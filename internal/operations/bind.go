package operations

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// fieldsInBody reports whether the request's fields are in its body. If not, they are in the query.
func (o *Operation[_, _]) fieldsInBody() bool {
	return o.RawBody == nil && (o.About.Method == "POST" || o.About.Method == "PUT") //nolint:usestdlibvars // This package must not link net/http.
}

// visitPathFields gives visit each field of a request that has a path tag.
func (o *Operation[_, _]) visitPathFields(request any, visit func(parameter string, field reflect.Value)) {
	if !strings.Contains(o.About.Path, "{") {
		return
	}
	for field, value := range reflect.ValueOf(request).Elem().Fields() {
		if parameter := field.Tag.Get("path"); parameter != "" {
			visit(parameter, value)
		}
	}
}

// BindURL implements [Any].
func (o *Operation[Request, _]) BindURL(pathValue func(parameter string) string, query string) (any, error) {
	request, isSpare := o.spareRequests.Get().(*Request)
	if !isSpare {
		request = new(Request)
	}
	o.visitPathFields(request, func(parameter string, field reflect.Value) { field.SetString(pathValue(parameter)) })
	switch {
	case !o.fieldsInBody():
		return request, cmp.Or(decode.Query(query, request), refuseEmptyIDs(query))
	case query != "": // A parameter such as dry_run must not be ignored in silence.
		return request, decode.Query(query, new(struct{}))
	}
	return request, nil
}

// Release implements [Any].
func (o *Operation[Request, _]) Release(request any) {
	var empty Request
	*request.(*Request) = empty
	o.spareRequests.Put(request)
}

// refuseEmptyIDs keeps a script's unset variable from choosing every record. The other filters take empty for absent.
func refuseEmptyIDs(query string) error {
	values, _ := url.ParseQuery(query) // The decoder reports a query that cannot be read.
	for _, spelt := range names.Sorted(values) {
		if name, isID := names.Among(spelt, []string{"id", "playthrough", "owner"}); isID && values.Get(spelt) == "" {
			return fault.At(fault.InvalidRequest, "/"+name, "is empty; give one, or leave it out to choose records whatever their %s", name)
		}
	}
	return nil
}

// BindBody implements [Any]. It keeps no part of body, so the caller may reuse that.
func (o *Operation[Request, _]) BindBody(request any, body []byte, idempotencyKeys []string) (err error) {
	switch {
	case o.RawBody != nil:
		*o.RawBody(request.(*Request)) = bytes.Clone(body)
	case o.fieldsInBody():
		err = fault.Reworded(decode.Read(body, request), o.ExplainMistake)
	case len(body) > 0 && o.About.Method != "GET": //nolint:usestdlibvars // This package must not link net/http.
		err = decode.Read(body, new(struct{})) // A DELETE has no fields, and must not ignore one such as dry_run.
	}
	if err != nil || o.IdempotencyKey == nil {
		return err
	}
	return takeIdempotencyKey(idempotencyKeys, o.IdempotencyKey(request.(*Request)))
}

func takeIdempotencyKey(keys []string, id *string) error {
	for _, key := range keys {
		// The header's standard puts the key in quotes, though most callers do not.
		if bare, err := strconv.Unquote(key); err == nil && key[0] == '"' {
			key = bare
		}
		switch {
		case *id == "":
			*id = key
		case key != "" && key != *id:
			return fault.At(fault.InvalidRequest, "/id", "is %s, but the Idempotency-Key header is %s; send one of them", names.Quote(*id), names.Quote(key))
		}
	}
	return nil
}

// Unbind implements [Any].
func (o *Operation[Request, _]) Unbind(request any) (target string, body []byte) {
	target = o.About.Path
	o.visitPathFields(request, func(parameter string, field reflect.Value) {
		target = strings.Replace(target, "{"+parameter+"}", url.PathEscape(field.String()), 1)
	})
	if o.fieldsInBody() {
		return target, encode.JSON(request)
	}
	if o.RawBody != nil {
		body = *o.RawBody(request.(*Request))
	}
	return target + queryOf(request), body
}

// queryOf has the request's fields that have a JSON name and a value.
func queryOf(request any) string {
	var fields map[string]any
	_ = json.Unmarshal(encode.JSON(request), &fields) // A request is always an object.
	query := url.Values{}
	for name, value := range fields {
		if value != nil && value != "" && value != false {
			query.Set(name, fmt.Sprint(value))
		}
	}
	return strings.TrimSuffix("?"+query.Encode(), "?")
}
