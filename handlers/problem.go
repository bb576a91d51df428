package handlers

import (
	"cmp"
	"net/http"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/token"
)

// Codes that only HTTP has.
const (
	codeUnauthorized                = token.Unauthorized
	codeOriginNotAllowed fault.Code = "origin_not_allowed"
	codeHostNotAllowed   fault.Code = "host_not_allowed"
	codeMethodNotAllowed fault.Code = "method_not_allowed"
	codeRateLimited      fault.Code = "rate_limited"
)

var ownStatuses = map[fault.Code]int{
	codeUnauthorized:     http.StatusUnauthorized,
	codeOriginNotAllowed: http.StatusForbidden,
	codeHostNotAllowed:   http.StatusForbidden,
	codeMethodNotAllowed: http.StatusMethodNotAllowed,
	codeRateLimited:      http.StatusTooManyRequests,
}

func statusOf(code fault.Code) int { return cmp.Or(ownStatuses[code], operations.Status(code)) }

// problem is an error as RFC 9457 has it.
type problem struct {
	Type   string        `json:"type"`
	Title  string        `json:"title"`
	Status int           `json:"status"`
	Code   fault.Code    `json:"code"`
	Detail string        `json:"detail"`
	Errors []fault.Field `json:"errors"`
}

// handle turns a returned error into a problem reply.
func handle(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := serve(w, r); err != nil {
			refuse(w, err)
		}
	}
}

// guard lets a request on to next unless check refuses it.
func guard(next http.Handler, check func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		err := check(w, r)
		if err == nil {
			next.ServeHTTP(w, r)
		}
		return err
	})
}

// refuse is the one place where an error becomes a status.
func refuse(w http.ResponseWriter, err error) {
	refusal := fault.From(err)
	if observed, ok := w.(*exchange); ok {
		// A reply that has begun cannot be given another status.
		observed.refusal, observed.broken = refusal, observed.status != 0
		if observed.broken {
			return
		}
	}
	status := statusOf(refusal.Code)
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	send(w, status, "application/problem+json", encode.JSON(problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status, Code: refusal.Code, Detail: refusal.Message, Errors: refusal.Fields,
	}))
}
