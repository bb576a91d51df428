package handlers

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/fault"
)

const headerRequestID = "X-Request-Id"

// exchange notes how a request was answered.
type exchange struct {
	http.ResponseWriter
	transfers *transfers
	status    int
	refusal   *fault.Error
	// broken is set by an error after the reply has begun.
	broken bool
}

// Write counts a large reply among the transfers for as long as its reader keeps it waiting.
func (x *exchange) Write(body []byte) (int, error) {
	if len(body) > smallBytes {
		t := &transfer{interrupt: func() { _ = http.NewResponseController(x).SetWriteDeadline(time.Now()) }} // if it cannot, the write goes on
		x.transfers.hold(t, len(body))
		defer x.transfers.end(t)
	}
	return x.ResponseWriter.Write(body)
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.ResponseWriter.WriteHeader(status)
}

// Unwrap is for [http.ResponseController].
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

var noSniff = []string{"nosniff"}

// observe gives each request an id, a log line and its metrics, and keeps a panic to that request.
func (s *server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, id, x := time.Now(), requestID(r), &exchange{ResponseWriter: w, transfers: &s.transfers}
		w.Header()[headerRequestID] = []string{id}
		w.Header()["X-Content-Type-Options"] = noSniff

		defer func() {
			if cause := recover(); cause != nil {
				refuse(x, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
			took, status := time.Since(began), cmp.Or(x.status, http.StatusOK)
			s.metrics.countRequest(r.Pattern, status, took)
			s.logRequest(r, id, status, x.refusal, took)
			if x.broken {
				panic(http.ErrAbortHandler) // it drops the connection, so that half a reply is not taken for a whole one
			}
		}()
		next.ServeHTTP(x, r)
	})
}

var usableRequestID = regexp.MustCompile(`^[\w.:/+=-]{1,128}$`)

// requestID keeps the caller's own, so that one id runs through both logs.
func requestID(r *http.Request) string {
	if sent := r.Header[headerRequestID]; sent != nil && usableRequestID.MatchString(sent[0]) {
		return sent[0]
	}
	return strconv.FormatUint(rand.Uint64(), 36)
}

// logRequest leaves out headers, the query and bodies, any of which may hold a key, and the path, which may hold a player's id.
func (s *server) logRequest(r *http.Request, id string, status int, refusal *fault.Error, took time.Duration) {
	level := zerolog.InfoLevel
	// A 503 to a caller who has hung up is no fault of the server's.
	if refusal != nil && (refusal.Code == fault.Internal || statusOf(refusal.Code) == http.StatusServiceUnavailable && r.Context().Err() == nil) {
		level = zerolog.ErrorLevel
	}
	line := s.log.WithLevel(level).Str("request_id", id).Str("method", r.Method).
		Str("route", r.Pattern).Int("status", status).
		Int64("took_us", took.Microseconds()).Str("remote", r.RemoteAddr)
	if refusal != nil {
		line.Str("code", string(refusal.Code))
		if level == zerolog.ErrorLevel {
			line.Err(refusal)
		}
	}
	line.Msg("request")
}
