package contract

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Exchange is a request that has been answered.
type Exchange struct {
	Request *http.Request
	// Route is the pattern that it matched, such as "/v1/rules/{name}", or empty
	// if it was answered before it reached one.
	Route       string
	PathValues  map[string]string
	RequestBody []byte

	Status      int
	ReplyHeader http.Header
	ReplyBody   []byte
}

// strict is the contract with every object closed. Callers are told that
// replies may gain fields, but the server must not send one that it has not described.
var strict = sync.OnceValues(func() (*openapi3.T, error) {
	spec, err := Load()
	if err != nil {
		return nil, err
	}
	for _, schema := range spec.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.WithoutAdditionalProperties()
		}
	}
	return spec, nil
})

// CheckRequest returns the first way in which the request departs from the
// contract. It leaves keys to the server, and disregards the body's content type, as the server does.
func (x *Exchange) CheckRequest() error {
	if x.Route == "" {
		return nil
	}
	input, err := x.input()
	if err != nil {
		return err
	}
	for name := range x.Request.URL.Query() {
		if input.Route.Operation.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			return fmt.Errorf("query parameter %q is unsupported", name)
		}
	}

	input.Request = x.Request.Clone(x.Request.Context())
	input.Request.Body, input.Request.GetBody = io.NopCloser(bytes.NewReader(x.RequestBody)), nil
	input.Request.Header.Set("Content-Type", formatOf(x.RequestBody, input.Route.Operation))
	input.Options = &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true}
	return brief(openapi3filter.ValidateRequest(x.Request.Context(), input))
}

// formatOf is JSON, unless the body is not and the operation also takes YAML.
func formatOf(body []byte, operation *openapi3.Operation) string {
	const typeYAML = "application/yaml"
	if described := operation.RequestBody; described != nil && described.Value.Content[typeYAML] != nil && !jsontext.Value(body).IsValid() {
		return typeYAML
	}
	return "application/json"
}

// CheckReply returns the first way in which the reply departs from the contract.
func (x *Exchange) CheckReply() error {
	if x.Route == "" {
		return x.checkUnrouted()
	}
	input, err := x.input()
	if err != nil {
		return err
	}
	options := &openapi3filter.Options{IncludeResponseStatus: true}
	if response := input.Route.Operation.Responses.Status(x.Status); response != nil {
		// Text has no structure to check, and the library no decoder for a page or a script.
		media := response.Value.Content.Get(x.ReplyHeader.Get("Content-Type"))
		options.ExcludeResponseBody = media != nil && media.Schema.Value.Type.Is(openapi3.TypeString)
	}
	return brief(openapi3filter.ValidateResponse(x.Request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Options: options,
		Status: x.Status, Header: x.ReplyHeader, Body: io.NopCloser(bytes.NewReader(x.ReplyBody)),
	}))
}

// checkUnrouted allows a preflight's answer, or a refusal.
func (x *Exchange) checkUnrouted() error {
	if x.Request.Method == http.MethodOptions && x.Status < http.StatusBadRequest {
		return nil
	}
	spec, err := strict()
	if err != nil {
		return err
	}
	var problem any
	if err := json.Unmarshal(x.ReplyBody, &problem); err != nil {
		return fmt.Errorf("a reply from no route is not a problem: %w", err)
	}
	return brief(spec.Components.Schemas["Problem"].Value.VisitJSON(problem))
}

func (x *Exchange) input() (*openapi3filter.RequestValidationInput, error) {
	spec, err := strict()
	if err != nil {
		return nil, err
	}
	method := x.Request.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	path := spec.Paths.Value(x.Route)
	if path == nil || path.Operations()[method] == nil {
		return nil, fmt.Errorf("there is no operation %s %s", method, x.Route)
	}
	return &openapi3filter.RequestValidationInput{
		Request: x.Request, PathParams: x.PathValues,
		Route: &routers.Route{Spec: spec, Path: x.Route, PathItem: path, Method: method, Operation: path.GetOperation(method)},
	}, nil
}

// brief drops the schema and the value that the library prints, which have no place in a log.
func brief(err error) error {
	mismatch, ok := errors.AsType[*openapi3.SchemaError](err)
	if !ok {
		return err
	}
	if request, ok := errors.AsType[*openapi3filter.RequestError](err); ok && request.Parameter != nil {
		return fmt.Errorf("parameter %s: %s", request.Parameter.Name, mismatch.Reason)
	}
	return fmt.Errorf("/%s: %s", strings.Join(mismatch.JSONPointer(), "/"), mismatch.Reason)
}
