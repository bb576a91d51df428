package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/names"
)

func (s *server) openRoutes(r chi.Router) {
	r.Get("/healthz", handle(s.healthy))
	r.Get("/readyz", handle(s.ready))
	r.Get("/", handle(servePage))
	r.Get("/assets/{file}", handle(serveAsset))
	s.contractRoutes(r)
}

func (s *server) playRoutes(r chi.Router) {
	r.Post("/v1/mercy/strike", handle(s.strike))
	r.Post("/v1/mercy/odds", withBody(s.referee.Odds))
	r.Post("/v1/mercy/recover", withBody(s.referee.Recover))
	r.Post("/v1/pacifist/advance", handle(s.advance))
	r.Post("/v1/pacifist/audit", withBody(s.referee.Audit))

	r.Get("/v1/resolutions/{id}", withPath("id", s.referee.Record))
	r.Get("/v1/playthroughs/{id}", withPath("id", s.referee.Playthrough))

	r.Get("/v1/rules", withQuery(s.names))
	r.Get("/v1/rules/{name}", withPath("name", s.referee.Versions))
	r.Get("/v1/rules/{name}/{version}", handle(s.document))
}

func (s *server) authorRoutes(r chi.Router) {
	r.Post("/v1/rules", handle(s.publish))
	r.Put("/v1/rules/{name}/current", handle(s.promote))
	r.Get("/v1/diff", withQuery(s.referee.Diff))

	r.Get("/v1/resolutions", withQuery(s.referee.Records))
	r.Get("/v1/stats", withQuery(s.referee.Stats))

	s.labRoutes(r)
}

func unknownRoute(router chi.Routes) http.HandlerFunc {
	return handle(func(_ http.ResponseWriter, r *http.Request) error {
		var known []string
		_ = chi.Walk(router, func(_, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
			known = append(known, pattern)
			return nil // so Walk cannot fail
		})
		return fault.New(codeUnknownRoute, "%s", names.Unknown("route", r.URL.Path, known))
	})
}

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut}

func unknownMethod(router chi.Routes) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		allowed := slices.DeleteFunc(slices.Clone(methods), func(method string) bool {
			return !router.Match(chi.NewRouteContext(), method, routePath(r))
		})
		if len(allowed) == 0 {
			unknownRoute(router)(w, r)
			return nil
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return &fault.Error{Code: codeMethodNotAllowed, Message: fmt.Sprintf("%s does not take %s; use %s",
			names.Quote(r.URL.Path), names.Quote(r.Method), strings.Join(allowed, " or "))}
	})
}

// routePath is the path that the router matched, which is shorter where it is mounted below a prefix.
func routePath(r *http.Request) string {
	if path := chi.RouteContext(r.Context()).RoutePath; path != "" {
		return path
	}
	return r.URL.EscapedPath()
}
