package handlers

import (
	"net/http"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/encode"
)

// Codes that only HTTP has.
const (
	codeUnauthorized     fault.Code = "unauthorized"
	codeForbidden        fault.Code = "forbidden"
	codeOriginNotAllowed fault.Code = "origin_not_allowed"
	codeHostNotAllowed   fault.Code = "host_not_allowed"
	codeUnknownRoute     fault.Code = "unknown_route"
	codeMethodNotAllowed fault.Code = "method_not_allowed"
	codeRateLimited      fault.Code = "rate_limited"
)

var statuses = map[fault.Code]int{
	fault.Unreadable:         http.StatusBadRequest,
	codeUnauthorized:         http.StatusUnauthorized,
	codeForbidden:            http.StatusForbidden,
	codeOriginNotAllowed:     http.StatusForbidden,
	codeHostNotAllowed:       http.StatusForbidden,
	codeUnknownRoute:         http.StatusNotFound,
	fault.UnknownRules:       http.StatusNotFound,
	fault.UnknownRecord:      http.StatusNotFound,
	codeMethodNotAllowed:     http.StatusMethodNotAllowed,
	fault.IDConflict:         http.StatusConflict,
	fault.VersionExists:      http.StatusConflict,
	fault.NameReserved:       http.StatusConflict,
	fault.RulesDiffer:        http.StatusConflict,
	fault.TooLarge:           http.StatusRequestEntityTooLarge,
	fault.InvalidRequest:     http.StatusUnprocessableEntity,
	fault.InvalidRules:       http.StatusUnprocessableEntity,
	fault.InvalidState:       http.StatusUnprocessableEntity,
	fault.TestsFailed:        http.StatusUnprocessableEntity,
	codeRateLimited:          http.StatusTooManyRequests,
	fault.Internal:           http.StatusInternalServerError,
	fault.StorageUnavailable: http.StatusServiceUnavailable,
	fault.Busy:               http.StatusServiceUnavailable,
}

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

// refuse is the one place where an error becomes a status.
func refuse(w http.ResponseWriter, err error) {
	refusal := fault.From(err)
	if x, ok := w.(*exchange); ok {
		if x.refusal, x.broken = refusal, x.status != 0; x.broken {
			return
		}
	}
	status, known := statuses[refusal.Code]
	if !known {
		status = http.StatusInternalServerError
	}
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
