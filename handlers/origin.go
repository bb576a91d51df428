package handlers

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-chi/cors"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/loopback"
)

const preflightSeconds = 7200 // the longest that Chromium remembers one

// guardOrigin refuses other sites' pages outright. CORS alone would not do:
// any content type is read as JSON, so a plain form could write to the ledger.
func guardOrigin(origins []string) (func(http.Handler) http.Handler, error) {
	allowed := map[string]bool{}
	for _, origin := range origins {
		canonical, err := canonicalOrigin(origin)
		if err != nil {
			return nil, err
		}
		allowed[canonical] = true
	}
	isAllowed := func(_ *http.Request, origin string) bool {
		if allowed["*"] || allowed[origin] {
			return true
		}
		canonical, err := canonicalOrigin(origin)
		return err == nil && allowed[canonical]
	}
	share := cors.Handler(cors.Options{
		AllowOriginFunc: isAllowed,
		AllowedMethods:  append([]string{http.MethodHead, http.MethodPatch}, methods...), // so that a 405 can be read
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{headerReplayed, headerRequestID, headerRulesHash, "Retry-After"},
		MaxAge:          preflightSeconds,
	})

	return func(next http.Handler) http.Handler {
		shared := share(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch origin := r.Header["Origin"]; {
			case origin == nil:
				next.ServeHTTP(w, r)
			case isAllowed(r, origin[0]):
				shared.ServeHTTP(w, r)
			case isOwnOrigin(origin[0], r.Host):
				next.ServeHTTP(w, r)
			default:
				refuse(w, errOrigin(origin[0]))
			}
		})
	}, nil
}

// errOrigin advises only what the flag would take.
func errOrigin(origin string) error {
	fix := "that origin"
	if _, err := canonicalOrigin(origin); err != nil {
		fix = "'*', since that is no origin that can be listed"
	}
	return fault.New(codeOriginNotAllowed, "pages from %s may not call this server; start it with --allow-origin and %s", names.Quote(origin), fix)
}

// hostless is the origin of a page that Electron or Cordova loads from disk, such as file://.
var hostless = regexp.MustCompile(`^([a-z][a-z0-9+.-]*):///?$`)

// canonicalOrigin spells an origin as browsers send it.
func canonicalOrigin(origin string) (string, error) {
	origin = names.Fold(origin)
	if match := hostless.FindStringSubmatch(origin); match != nil && match[1] != "http" && match[1] != "https" {
		return match[1] + "://", nil
	}
	origin = strings.TrimSuffix(origin, "/")
	if origin == "*" || origin == "null" {
		return origin, nil
	}
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
		return "", fault.At(fault.InvalidRequest, "/allow_origin", "%s is not an origin; give a scheme and a host, such as https://game.example, or * for all", names.Quote(origin))
	}
	return strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]), nil
}

// isOwnOrigin takes either scheme, since a proxy in front may end TLS.
func isOwnOrigin(origin, host string) bool {
	return strings.EqualFold(origin, "http://"+host) || strings.EqualFold(origin, "https://"+host)
}

// requireLoopbackHost stops a page that has pointed its own name at 127.0.0.1.
func requireLoopbackHost(next http.Handler) http.Handler {
	return guard(next, func(_ http.ResponseWriter, r *http.Request) error {
		if !loopback.Is(r.Host) {
			return fault.New(codeHostNotAllowed, "with no key, this server does not answer to %s; call it as localhost, or start it with --play-key or --open", names.Quote(r.Host))
		}
		return nil
	})
}
