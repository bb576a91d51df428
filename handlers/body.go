package handlers

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"sync"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
)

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

var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// maxPooledBytes keeps a few large bodies from holding their memory for good.
const maxPooledBytes = 256 << 10

// withBody reads the body into a pooled buffer, which use must not keep.
func withBody(r *http.Request, use func(body []byte) error) error {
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
