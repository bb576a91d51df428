package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/handlers"
)

func TestPageFilesNeedNoKeyAndCarryThePolicy(t *testing.T) {
	s := newServiceWith(t, handlers.Options{AuthorKeys: []string{"secret"}})
	for path, contentType := range map[string]string{
		"/":                "text/html; charset=utf-8",
		"/?from=a-chat":    "text/html; charset=utf-8",
		"/assets/main.js":  "text/javascript; charset=utf-8",
		"/assets/base.css": "text/css; charset=utf-8",
		"/assets/icon.svg": "image/svg+xml",
	} {
		file := s.tolerant().get(path).has("Content-Type", contentType).has("X-Content-Type-Options", "nosniff")
		policy := file.header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none';") || !strings.Contains(policy, "require-trusted-types-for") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestPageFileIsSentAgainOnlyIfItDiffers(t *testing.T) {
	s := newService(t)
	tag := s.get("/assets/main.js").header.Get("ETag")
	for path, want := range map[string]int{"/assets/main.js": http.StatusNotModified, "/assets/api.js": http.StatusOK} {
		if got := s.get(path, "If-None-Match", tag).status; got != want {
			t.Errorf("%s with the tag of main.js: status %d, want %d", path, got, want)
		}
	}
}

func TestOnlyAssetsAreServedAsAssets(t *testing.T) {
	s := newService(t)
	for _, name := range []string{"missing.js", "wire.d.ts", "..%2Findex.html", "."} {
		s.get("/assets/"+name).refuses(http.StatusNotFound, "unknown_route")
	}
}

func TestPageBelowAPrefixGainsItsSlash(t *testing.T) {
	s := newService(t)
	outer := chi.NewRouter()
	outer.Mount("/tools/rulesd", s.handler)
	s.handler = outer
	if got := s.get("/tools/rulesd").has("Location", "./rulesd/").status; got != http.StatusPermanentRedirect {
		t.Errorf("status %d, want a redirect", got)
	}
	s.get("/tools/rulesd/").has("Content-Type", "text/html; charset=utf-8")
}
