package handlers

import (
	"net"
	"net/http"
	"time"

	"github.com/go-chi/httprate"

	"github.com/rulesd/rulesd/base/fault"
)

// limitRate goes by the connection's address, never by a header that the caller could set.
func limitRate(perSecond int) func(http.Handler) http.Handler {
	address := func(r *http.Request) (string, error) {
		host, _, _ := net.SplitHostPort(r.RemoteAddr) // callers with no address share one limit
		return httprate.CanonicalizeIP(host), nil
	}
	return httprate.LimitBy(perSecond, time.Second, address,
		httprate.WithLimitHandler(handle(func(http.ResponseWriter, *http.Request) error {
			return errOverRate("address", perSecond)
		})))
}

func errOverRate(who string, perSecond int) error {
	return fault.New(codeRateLimited, "this %s is over %d requests a second; call on events and at next_at, not on every frame", who, perSecond)
}
