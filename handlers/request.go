package handlers

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/referee"
)

const headerIdempotencyKey = "Idempotency-Key"

// readURL starts an operation's request with the path and the query.
func readURL(r *http.Request, op operations.Any) (any, error) {
	request := op.NewRequest()
	if inPath, ok := request.(operations.PathRequest); ok {
		for parameter, field := range inPath.PathFields() {
			*field = pathValue(r, parameter)
		}
	}
	switch {
	case !op.Info().HasBody() || op == operations.PublishRules:
		return request, cmp.Or(decode.Query(r.URL.RawQuery, request), refuseEmptyIDs(r.URL))
	case r.URL.RawQuery != "": // a parameter such as dry_run must not be ignored in silence
		return request, decode.Query(r.URL.RawQuery, new(struct{}))
	}
	return request, nil
}

// refuseEmptyIDs keeps a script's unset variable from choosing every record. The other filters take empty for absent.
func refuseEmptyIDs(u *url.URL) error {
	query := u.Query()
	for _, spelt := range names.Sorted(query) {
		if name, isID := names.Among(spelt, []string{"id", "playthrough", "owner"}); isID && query.Get(spelt) == "" {
			return fault.At(fault.InvalidRequest, "/"+name, "is empty; give one, or leave it out to choose records whatever their %s", name)
		}
	}
	return nil
}

// readBody completes a request, and keeps no part of body. It takes any content
// type: engines and curl label JSON as all sorts of things.
func readBody(r *http.Request, op operations.Any, body []byte, request any) (err error) {
	switch {
	case op == operations.PublishRules:
		request.(*operations.PublishRequest).Document = bytes.Clone(body)
	case op.Info().HasBody():
		err = decode.Read(body, request)
	case len(body) > 0: // a DELETE has no fields, and must not ignore one such as dry_run
		err = decode.Read(body, new(struct{}))
	}
	switch {
	case err != nil:
	case op == operations.Strike:
		err = takeIdempotencyKey(r.Header, &request.(*referee.StrikeRequest).ID)
	case op == operations.Round:
		err = takeIdempotencyKey(r.Header, &request.(*referee.RoundRequest).ID)
	}
	if err != nil {
		return err
	}
	return tagcheck.Struct(request)
}

// pathValue unescapes what the router did not: a path that holds an escaped slash, for one.
func pathValue(r *http.Request, parameter string) string {
	value := chi.URLParam(r, parameter)
	if r.URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // net/http has refused any bad escape
	}
	return value
}

func takeIdempotencyKey(header http.Header, id *string) error {
	for _, key := range header[headerIdempotencyKey] {
		// The header's standard puts the key in quotes, though most callers do not.
		if bare, err := strconv.Unquote(key); err == nil && key[0] == '"' {
			key = bare
		}
		switch {
		case *id == "":
			*id = key
		case key != "" && key != *id:
			return fault.At(fault.InvalidRequest, "/id", "is %s, but the %s header is %s; send one of them",
				names.Quote(*id), headerIdempotencyKey, names.Quote(key))
		}
	}
	return nil
}
