package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/cmd/rulesd/render"
	"github.com/rulesd/rulesd/internal/registry"
)

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test FILE...",
		Short: "Check rule documents and run their tests",
		Long: `Check rule documents and run their tests. A folder stands for the documents in it.
The documents may extend each other, and a campaign finds its fights in the files beside it.
Nothing is stored.

` + exitCodesHelp,
		Example:           "  rulesd test gentle.yaml\n  rulesd test ./rules",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeRuleFiles,
	}
	ws := newWorkspace(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		files, err := readRuleFiles(cmd.InOrStdin(), paths...)
		if err != nil {
			return err
		}
		if err := ws.open(cmd.Context()); err != nil {
			return err
		}
		defer ws.close()

		beside := besideCampaigns(files)
		folder := ws.Registry.LoadAll(cmd.Context(), files, beside...)
		score := testScore{out: console.New(cmd.OutOrStdout())}
		for _, file := range files {
			var results []registry.TestResult
			if file.Err == nil {
				results, file.Err = ws.Registry.Test(cmd.Context(), file.Draft)
			}
			if file.Err == nil {
				score.add(file, results)
				if clash := folder.Clash(file); clash != nil {
					score.out.Linef("  note  a server would not take both: %s", clash)
				}
			}
		}
		return score.conclude(errorsOf(append(beside, files...)))
	}
	return cmd
}

type testScore struct {
	out            *console.Writer
	passed, failed int
}

func (s *testScore) add(file *registry.File, results []registry.TestResult) {
	s.out.Linef("%s (%s)", console.Bold(file.Path), file.Draft)
	for _, note := range file.Draft.Notes() {
		s.out.Linef("  note  %s", note)
	}
	if len(results) == 0 {
		s.out.Linef("  no tests")
	}
	for _, result := range results {
		if len(result.Failures) == 0 {
			s.passed++
			s.out.Linef("  %s    %s", console.Good("ok"), result.Name)
			continue
		}
		s.failed++
		s.out.Linef("  %s  %s", console.Bad("FAIL"), result.Name)
		for _, failure := range result.Failures {
			s.out.Linef("        %s: %s", render.Place(file.Path, failure), failure)
		}
	}
}

func (s *testScore) conclude(invalid error) error {
	if s.passed+s.failed > 0 {
		s.out.Linef("%d passed, %d failed", s.passed, s.failed)
	}
	switch {
	case invalid != nil:
		return invalid
	case s.failed > 0:
		return &exitError{code: exitTestsFailed}
	case s.passed == 0:
		return &exitError{exitNoTests, errors.New("the rules are valid, but no test ran; add a tests list, as in the files that rulesd init writes")}
	}
	return s.out.Err()
}
