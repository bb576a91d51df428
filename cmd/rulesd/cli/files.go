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

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/registry"
)

const (
	stdinPath = "-"
	stdinName = "standard input"
)

var documentExtensions = []string{"yaml", "yml", "json"}

// input is a file that was read, under the name that errors give it.
// It has no name if flags made the whole request.
type input struct {
	name string
	text []byte
}

// readInput reads a file, or standard input for "-". For any other path, stdin may be nil.
func readInput(stdin io.Reader, path string) (input, error) {
	in, source := input{name: stdinName}, stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return input{}, explainUnread(path, err)
		}
		defer file.Close()
		in.name, source = path, file
	}
	// One byte over the limit is enough for the reader to refuse it.
	var err error
	if in.text, err = io.ReadAll(io.LimitReader(source, decode.MaxBytes+1)); err != nil {
		return input{}, explainUnread(path, err)
	}
	return in, nil
}

var errStdinTwice = usageErrorf("standard input can hold only one of this command's inputs; name a file for the other")

// explainUnread says what to do about a file that is not there, or is a folder.
func explainUnread(path string, err error) error {
	if isFolder(path) {
		return fmt.Errorf("%s is a folder; name a file in it", path)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, extension := range documentExtensions {
		if _, err := os.Stat(path + "." + extension); err == nil {
			return fmt.Errorf("there is no file %s; did you mean %[1]s.%s?", path, extension)
		}
	}
	return fmt.Errorf("there is no file %s; check the path, and the folder that you are in", path)
}

// readRequest decodes the file that args names, or else standard input.
func readRequest(stdin io.Reader, args []string, into any) (input, error) {
	if len(args) == 0 && console.IsTerminal(stdin) {
		return input{}, usageErrorf("there is no request; name its file, or pipe it in")
	}
	in, err := readInput(stdin, append(args, stdinPath)[0])
	if err != nil {
		return input{}, err
	}
	err = decode.Read(in.text, into)
	if err != nil && isRuleDocument(in.text) {
		return input{}, usageErrorf("%s is a rule document, not a request; give it to --rules, and name a request's file or pipe one in", in.name)
	}
	return in, in.locate(err)
}

// locate gives a refusal of this input its file and lines. It leaves alone a failure of the database or the server.
func (in input) locate(err error) error {
	refusal := fault.From(err)
	if _, ofContent := exitCodes[refusal.Code]; in.name == "" || !ofContent && len(refusal.Fields) == 0 {
		return err
	}
	return inFile(in.name, decode.Locate(in.text, err))
}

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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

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
