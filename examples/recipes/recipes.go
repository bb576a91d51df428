// Package recipes holds a rule document for each way to spare, catch or flee. The workbench offers them as starting points.
package recipes

import (
	"embed"
	"io/fs"
)

//go:embed *.yaml
var files embed.FS

// Files returns the documents.
func Files() fs.FS { return files }
