package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/operations"
)

func (s *server) openRoutes(r chi.Router) {
	r.Get("/healthz", handle(s.healthy))
	r.Get("/readyz", handle(s.ready))
	r.Get("/", handle(servePage))
	r.Get("/assets/{file}", handle(serveAsset))
	s.contractRoutes(r)
}

func unknownRoute(router chi.Routes) http.HandlerFunc {
	return handle(func(_ http.ResponseWriter, r *http.Request) error {
		var known []string
		_ = chi.Walk(router, func(_, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
			known = append(known, pattern)
			return nil // so Walk cannot fail
		})
		return fault.New(operations.CodeUnknownRoute, "%s", names.Unknown("route", r.URL.Path, known))
	})
}

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete}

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
