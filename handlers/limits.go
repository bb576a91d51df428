package handlers

import (
	"net"
	"net/http"
	"time"

	"github.com/go-chi/httprate"

	"github.com/rulesd/rulesd/base/fault"
)

// limitInFlight refuses at once. A queue would only make a game wait for the same answer.
func (s *server) limitInFlight(limit int) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer s.metrics.inFlight.Add(-1)
			if s.metrics.inFlight.Add(1) > int64(limit) {
				refuse(w, fault.New(fault.Busy, "the server has its limit of %d requests in flight; try again", limit))
				return
			}
			next.ServeHTTP(w, r)
		})
	}
}

// limitRate goes by the connection's address, never by a header that the caller could set.
func limitRate(perSecond int) func(http.Handler) http.Handler {
	address := func(r *http.Request) (string, error) {
		host, _, _ := net.SplitHostPort(r.RemoteAddr) // callers with no address share one limit
		return httprate.CanonicalizeIP(host), nil
	}
	return httprate.LimitBy(perSecond, time.Second, address,
		httprate.WithLimitHandler(handle(func(http.ResponseWriter, *http.Request) error {
			return fault.New(codeRateLimited, "this address is over %d requests a second; call on events and at next_at, not on every frame", perSecond)
		})))
}
