package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInvalid     = 3
	exitTestsFailed = 4
	exitNoTests     = 5

	exitCodesHelp = `Exit codes:
  1  something else failed: a file, the database, the server, a conflict
  2  the command line is wrong
  3  the rules or the request are invalid
  4  a test or a check failed, or a simulated player found no way
  5  there were no tests to run`
)

var exitCodes = map[fault.Code]int{
	fault.Unreadable: exitInvalid, fault.TooLarge: exitInvalid, fault.UnknownRules: exitInvalid,
	fault.InvalidRequest: exitInvalid, fault.InvalidRules: exitInvalid, fault.InvalidState: exitInvalid,
	fault.TestsFailed: exitTestsFailed,
}

// exitError is an error with its exit code. With no error inside, the command has said all that it needs to.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string { return fmt.Sprint(e.err) }
func (e *exitError) Unwrap() error { return e.err }

func usageErrorf(format string, args ...any) error {
	return &exitError{exitUsage, fmt.Errorf(format, args...)}
}

// fileError is an error in one file's content.
type fileError struct {
	path string
	err  error
}

func (e *fileError) Error() string { return e.path + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }

// inFile returns nil for no error.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fileError{path, err}
}

// markFailures gives an exit code to every command's own errors. Any other is cobra's, and so about usage.
func markFailures(cmd *cobra.Command) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			err := work(cmd, args)
			if _, marked := errors.AsType[*exitError](err); err == nil || marked {
				return err
			}
			return &exitError{exitCodeOf(err), err}
		}
	}
	for _, sub := range cmd.Commands() {
		markFailures(sub)
	}
}

// exitCodeOf gives several errors their lowest code, so that invalid rules outrank failed tests.
func exitCodeOf(err error) int {
	lowest := exitNoTests
	for _, err := range split(err) {
		code, known := exitCodes[fault.From(err).Code]
		if !known {
			code = exitFailure
		}
		lowest = min(lowest, code)
	}
	return lowest
}

// split undoes [errors.Join].
func split(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	return []error{err}
}

// report prints the error of the command that ran, if any, and returns its exit code.
func report(cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	exit, marked := errors.AsType[*exitError](err)
	if !marked {
		exit = &exitError{exitUsage, err}
	}
	if exit.code == exitUsage {
		cmd.PrintErrf("rulesd: %s\nSee \"%s --help\".\n", strings.TrimSpace(exit.Error()), cmd.CommandPath())
	} else if exit.err != nil {
		printError(cmd.ErrOrStderr(), exit.err)
	}
	return exit.code
}

// printError gives each mistake a line of its own, as FILE:LINE: FIELD: MESSAGE, which editors can follow.
func printError(w io.Writer, err error) {
	out := console.New(w)
	for _, err := range split(err) {
		place := "rulesd"
		if file, ok := errors.AsType[*fileError](err); ok {
			place, err = file.path, file.err
		}
		for _, mistake := range mistakesOf(err) {
			out.Linef("%s: %s", render.Place(place, mistake), mistake)
		}
	}
}

// mistakesOf gives an error with no fields as one mistake, and no error as none.
func mistakesOf(err error) []fault.Field {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*fault.Error](err); ok && len(refusal.Fields) > 0 {
		return refusal.Fields
	}
	return []fault.Field{{Message: err.Error()}}
}
