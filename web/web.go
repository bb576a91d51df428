// Package web holds the workbench: a page of plain ES modules that calls the
// public API. Package handlers serves it.
package web

import (
	"embed"
	"io/fs"
)

//go:embed index.html assets/*.css assets/*.js assets/*.svg
var files embed.FS

// Files returns index.html and the folder assets.
func Files() fs.FS { return files }
