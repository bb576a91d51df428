package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

const (
	stdinPath = "-"
	stdinName = "standard input"
)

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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
