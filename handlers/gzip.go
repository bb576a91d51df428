package handlers

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
)

// expand undoes a body's compression. It passes over a Content-Encoding that
// names none, since some clients put a character set there.
func expand(r *http.Request, body *bytes.Buffer, turn *turn) error {
	switch encoding := names.Fold(r.Header.Get("Content-Encoding")); encoding {
	case "gzip", "x-gzip":
	case "br", "compress", "deflate", "zstd":
		return fault.New(fault.Unreadable, "the Content-Encoding %s cannot be read; send the body as it is, or in gzip", encoding)
	default:
		return nil
	}
	packed := bytes.Clone(body.Bytes())
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if errors.Is(err, gzip.ErrHeader) { // A proxy has expanded it, and left the header.
		return nil
	}
	body.Reset()
	if err == nil && len(packed) <= smallBytes {
		_, err = body.ReadFrom(io.LimitReader(reader, smallBytes+1))
	}
	if err == nil && max(len(packed), body.Len()) > smallBytes {
		// Its size is not known until it is expanded, so it counts as the largest.
		turn.bodyBytes = decode.MaxBytes
		if err := turn.queue(r.Context(), turn.large); err != nil {
			return err
		}
		_, err = body.ReadFrom(io.LimitReader(reader, int64(decode.MaxBytes+1-body.Len())))
	}
	switch {
	case err != nil:
		return &fault.Error{Code: fault.Unreadable, Message: "the body's gzip is cut short or damaged; send it again, whole", Cause: err}
	case body.Len() > decode.MaxBytes:
		return decode.ErrTooLarge
	}
	return nil
}
