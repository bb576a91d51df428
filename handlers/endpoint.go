package handlers

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
)

// handle turns a returned error into a problem reply.
func handle(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := serve(w, r); err != nil {
			refuse(w, err)
		}
	}
}

// withBody serves a use case whose request is the body.
func withBody[Request, Reply any](call func(context.Context, *Request) (Reply, error)) http.HandlerFunc {
	return endpoint(func(r *http.Request, into *Request) error { return readBody(r, into) }, call)
}

// withQuery serves a use case whose request is the query string.
func withQuery[Request, Reply any](call func(context.Context, *Request) (Reply, error)) http.HandlerFunc {
	return endpoint(func(r *http.Request, into *Request) error { return decode.Query(r.URL.RawQuery, into) }, call)
}

// withPath serves a use case whose request is one part of the path.
func withPath[Reply any](parameter string, call func(context.Context, string) (Reply, error)) http.HandlerFunc {
	return endpoint(func(r *http.Request, into *string) error {
		*into = pathValue(r, parameter)
		return refuseQuery(r)
	}, func(ctx context.Context, value *string) (Reply, error) { return call(ctx, *value) })
}

func endpoint[Request, Reply any](read func(*http.Request, *Request) error, call func(context.Context, *Request) (Reply, error)) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		var request Request
		if err := read(r, &request); err != nil {
			return err
		}
		reply, err := call(r.Context(), &request)
		if err != nil {
			return err
		}
		sendJSON(w, http.StatusOK, reply)
		return nil
	})
}

const (
	typeJSON = "application/json"
	typeYAML = "application/yaml"
)

func sendJSON(w http.ResponseWriter, status int, reply any) {
	encode.WithJSON(reply, func(body []byte) { send(w, status, typeJSON, body) })
}

// send states the length, since some engines cannot read a chunked reply.
func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	header := w.Header()
	header["Content-Type"] = []string{contentType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	w.WriteHeader(status)
	_, _ = w.Write(body) // it fails only if the caller has gone
}

// readBody takes any content type: engines and curl label JSON as all sorts of things.
func readBody(r *http.Request, into any) error {
	if err := refuseQuery(r); err != nil {
		return err
	}
	return useBody(r, func(body []byte) error { return decode.Read(body, into) })
}

var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// maxPooledBytes keeps a few large bodies from holding their memory for good.
const maxPooledBytes = 256 << 10

// useBody lends the body's bytes for the length of the call.
func useBody(r *http.Request, use func(body []byte) error) error {
	if r.ContentLength > decode.MaxBytes {
		return decode.ErrTooLarge
	}
	body := bodies.Get().(*bytes.Buffer)
	defer func() {
		if body.Reset(); body.Cap() <= maxPooledBytes {
			bodies.Put(body)
		}
	}()

	_, err := body.ReadFrom(io.LimitReader(r.Body, decode.MaxBytes+1))
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fault.New(fault.Unreadable, "the body took too long to arrive; check that Content-Length counts its bytes")
	case err != nil:
		return &fault.Error{Code: fault.Unreadable, Message: "the body was cut short; send it again, whole", Cause: err}
	}
	return use(body.Bytes())
}

// refuseQuery keeps a parameter such as dry_run from being ignored in silence.
func refuseQuery(r *http.Request) error {
	if r.URL.RawQuery == "" {
		return nil
	}
	return decode.Query(r.URL.RawQuery, new(struct{}))
}

// pathValue unescapes what the router did not: a path that holds an escaped slash, for one.
func pathValue(r *http.Request, parameter string) string {
	value := chi.URLParam(r, parameter)
	if r.URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // net/http has refused any bad escape
	}
	return value
}
