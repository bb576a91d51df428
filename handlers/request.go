package handlers

import (
	"bytes"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/operations"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/names"
	"github.com/rulesd/rulesd/internal/support/tagcheck"
	"github.com/rulesd/rulesd/referee"
)

const headerIdempotencyKey = "Idempotency-Key"

// readRequest makes an operation's request out of the path, the query, the body and the headers.
func readRequest(r *http.Request, op operations.Any) (any, error) {
	request := op.NewRequest()
	if inPath, ok := request.(operations.PathRequest); ok {
		for parameter, field := range inPath.PathFields() {
			*field = pathValue(r, parameter)
		}
	}
	if err := readFields(r, op.Info().Method, request); err != nil {
		return nil, err
	}
	if op == operations.Strike {
		if err := takeIdempotencyKey(r.Header, request.(*referee.StrikeRequest)); err != nil {
			return nil, err
		}
	}
	return request, tagcheck.Struct(request)
}

// readFields takes any content type: engines and curl label JSON as all sorts of things.
func readFields(r *http.Request, method string, request any) error {
	if method == http.MethodGet {
		return decode.Query(r.URL.RawQuery, request)
	}
	if publish, ok := request.(*operations.PublishRequest); ok {
		if err := decode.Query(r.URL.RawQuery, publish); err != nil {
			return err
		}
		return withBody(r, func(body []byte) error {
			publish.Document = bytes.Clone(body)
			return nil
		})
	}
	// A parameter such as dry_run must not be ignored in silence.
	if r.URL.RawQuery != "" {
		if err := decode.Query(r.URL.RawQuery, new(struct{})); err != nil {
			return err
		}
	}
	return withBody(r, func(body []byte) error { return decode.Read(body, request) })
}

// pathValue unescapes what the router did not: a path that holds an escaped slash, for one.
func pathValue(r *http.Request, parameter string) string {
	value := chi.URLParam(r, parameter)
	if r.URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // net/http has refused any bad escape
	}
	return value
}

func takeIdempotencyKey(header http.Header, request *referee.StrikeRequest) error {
	for _, key := range header[headerIdempotencyKey] {
		// The header's standard puts the key in quotes, though most callers do not.
		if bare, err := strconv.Unquote(key); err == nil && key[0] == '"' {
			key = bare
		}
		switch {
		case request.ID == "":
			request.ID = key
		case key != "" && key != request.ID:
			return fault.At(fault.InvalidRequest, "/id", "is %s, but the %s header is %s; send one of them",
				names.Quote(request.ID), headerIdempotencyKey, names.Quote(key))
		}
	}
	return nil
}
