package handlers

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/examples/recipes"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/web"
)

// pagePolicy allows the page's own files and calls, and nothing else. Trusted
// Types make the browser refuse to parse any string as HTML.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// pageTypes stands in for package mime, which asks the host: Windows can call a script text/plain.
var pageTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".json": "application/json",
}

func servePage(w http.ResponseWriter, r *http.Request) error {
	// The page's URLs are relative, so below a prefix its own must end in a slash.
	if asked, _, _ := strings.Cut(r.RequestURI, "?"); asked != "" && !strings.HasSuffix(asked, "/") {
		w.Header().Set("Location", "./"+path.Base(asked)+"/")
		w.WriteHeader(http.StatusPermanentRedirect)
		return nil
	}
	return sendPageFile(w, r, "index.html")
}

func serveAsset(w http.ResponseWriter, r *http.Request) error {
	return sendPageFile(w, r, "assets/"+pathValue(r, "file"))
}

// readPageFile adds one file to the page's own: the recipes' texts, by name.
func readPageFile(name string) ([]byte, error) {
	if name != "assets/recipes.json" {
		return fs.ReadFile(web.Files(), name)
	}
	texts := map[string]string{}
	files, err := fs.Glob(recipes.Files(), "*.yaml")
	for _, file := range files {
		text, _ := fs.ReadFile(recipes.Files(), file) // it is in the binary
		texts[strings.TrimSuffix(file, ".yaml")] = string(text)
	}
	return encode.JSON(texts), err
}

func sendPageFile(w http.ResponseWriter, r *http.Request, name string) error {
	content, err := readPageFile(name)
	if err != nil {
		return fault.New(operations.CodeUnknownRoute, "the workbench has no file %s; reload the page", names.Quote(name))
	}
	tag := fmt.Sprintf(`"%.8x"`, sha256.Sum256(content))
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("Cache-Control", "no-cache") // so that an upgrade never mixes old modules with new
	header.Set("ETag", tag)
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	send(w, http.StatusOK, pageTypes[path.Ext(name)], content)
	return nil
}
