package handlers

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
)

var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// maxPooledBytes keeps a few large bodies from holding their memory for good.
const maxPooledBytes = 256 << 10

func recycle(body *bytes.Buffer) {
	body.Reset()
	if body.Cap() <= maxPooledBytes {
		bodies.Put(body)
	}
}

var errCrowdedOut = fault.New(fault.Busy, "the body was still arriving when newer ones needed its room; try again")

func (s *server) receive(w http.ResponseWriter, r *http.Request, body *bytes.Buffer) error {
	if r.ContentLength > decode.MaxBytes {
		return decode.ErrTooLarge
	}
	s.admission.waiting.Add(1)
	defer s.admission.waiting.Add(-1)

	_, err := body.ReadFrom(io.LimitReader(r.Body, smallBytes))
	if err == nil && body.Len() == smallBytes {
		err = s.receiveRest(w, r, body)
	}
	switch {
	case errors.Is(err, errCrowdedOut):
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fault.New(fault.Unreadable, "the body took too long to arrive; check that Content-Length counts its bytes")
	case err != nil:
		return &fault.Error{Code: fault.Unreadable, Message: "the body was cut short; send it again, whole", Cause: err}
	case body.Len() > decode.MaxBytes:
		return decode.ErrTooLarge
	}
	return nil
}

// receiveRest counts what has really come, and not what Content-Length has promised.
func (s *server) receiveRest(w http.ResponseWriter, r *http.Request, body *bytes.Buffer) (err error) {
	t := &transfer{interrupt: func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) }} // if it cannot, the next hold fails
	defer func() {
		if s.transfers.end(t) {
			err = errCrowdedOut
		}
	}()
	for body.Len() <= decode.MaxBytes {
		step := min(body.Len(), decode.MaxBytes+1-body.Len())
		body.Grow(step + bytes.MinRead)
		if !s.transfers.hold(t, body.Cap()-t.bytes) {
			return errCrowdedOut
		}
		if n, err := body.ReadFrom(io.LimitReader(r.Body, int64(step))); err != nil || n < int64(step) {
			return err
		}
	}
	return nil
}
