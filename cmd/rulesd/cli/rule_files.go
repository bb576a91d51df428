package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/registry"
)

var documentExtensions = []string{"yaml", "yml", "json"}

var completeRuleFiles = cobra.FixedCompletions(documentExtensions, cobra.ShellCompDirectiveFilterFileExt)

// readRuleFiles reads each file, and the documents in and below each folder.
func readRuleFiles(stdin io.Reader, paths ...string) ([]*registry.File, error) {
	files := gatherRuleFiles(stdin, paths...)
	for _, file := range files {
		if file.Err != nil {
			return nil, file.Err
		}
	}
	return files, nil
}

// gatherRuleFiles is readRuleFiles, but lists what it cannot read with its error, and goes on.
func gatherRuleFiles(stdin io.Reader, paths ...string) (files []*registry.File) {
	for _, path := range paths {
		found := []string{path}
		if isFolder(path) {
			var err error
			if found, err = documentsIn(path); err != nil {
				files = append(files, &registry.File{Path: path, Err: err})
			}
		}
		for _, path := range found {
			in, err := readInput(stdin, path)
			files = append(files, &registry.File{Path: cmp.Or(in.name, path), Text: in.text, Err: err})
		}
	}
	return files
}

// documentsIn passes over hidden files and folders, such as .git and editors' backups.
func documentsIn(dir string) (paths []string, err error) {
	// The walk goes on past a folder that cannot be read, so it has no error of its own.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, unread error) error {
		switch hidden := unread == nil && path != "." && isHidden(entry); {
		case unread != nil:
			err = cmp.Or(err, inFile(dir, unread))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && isDocumentPath(path):
			paths = append(paths, filepath.Join(dir, path))
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s holds no .yaml, .yml or .json file; write one with: rulesd init", dir)
	}
	return paths, err
}

// besideCampaigns reads the other documents in the folder of each campaign among files, but none below it:
// a campaign may lie in a home folder, or above a project's dependencies. It passes over what it cannot read.
func besideCampaigns(files []*registry.File) (beside []*registry.File) {
	seen := map[string]bool{}
	isNew := func(path string) bool {
		path, _ = filepath.Abs(path) // With no working folder, nothing can be read in it either.
		was := seen[path]
		seen[path] = true
		return !was
	}
	for _, file := range files {
		isNew(file.Path)
	}
	for _, file := range files {
		dir := filepath.Dir(file.Path)
		if file.Path == stdinName || headOf(file.Text).Campaign == nil || !isNew(dir) {
			continue
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if isHidden(entry) || !isDocumentPath(path) || !isNew(path) {
				continue
			}
			if in, err := readInput(nil, path); err == nil {
				beside = append(beside, &registry.File{Path: path, Text: in.text})
			}
		}
	}
	return beside
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

func isDocumentPath(path string) bool {
	return slices.Contains(documentExtensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// isRuleFile tells a file from the name of a rule set, which may also hold dots.
func isRuleFile(ref string) bool {
	return isDocumentPath(ref) || strings.ContainsAny(ref, `/\`)
}

func errorsOf(files []*registry.File) error {
	var all []error
	for _, file := range files {
		all = append(all, inFile(file.Path, file.Err))
	}
	return errors.Join(all...)
}

// head is the fields that tell a rule document from a request.
type head struct {
	Name     decode.Raw `json:"name"`
	Extends  decode.Raw `json:"extends"`
	Mercy    decode.Raw `json:"mercy"`
	Pacifist decode.Raw `json:"pacifist"`
	Campaign decode.Raw `json:"campaign"`
}

func headOf(text []byte) (h head) {
	_ = decode.Read(text, &h) // Other fields are mistakes here, and leave these filled.
	return h
}

func isRuleDocument(text []byte) bool {
	h := headOf(text)
	return h.Name != nil || h.Extends != nil || h.Pacifist != nil || h.Campaign != nil || h.Mercy.Kind() == '{'
}
