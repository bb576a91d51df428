package pacifist_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/pacifist"
)

var rewrite = flag.Bool("rewrite", false, "write the transcripts' replies afresh")

// TestTranscripts plays testdata/*.txt. A line is a comment, "rules SPEC", which
// begins an encounter, or "> CALL", which is followed by its indented reply.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := replay(t, string(want))
			if *rewrite {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("(-transcript +now) if the change is meant, run with -rewrite:\n%s", diff)
			}
		})
	}
}

func replay(t *testing.T, transcript string) string {
	var out strings.Builder
	var core *pacifist.Core
	var state pacifist.State
	for line := range strings.Lines(transcript) {
		if strings.HasPrefix(line, " ") {
			continue
		}
		out.WriteString(line)
		switch command, rest, _ := strings.Cut(strings.TrimSpace(line), " "); command {
		case "rules":
			core, state = load(t, rest), pacifist.State{}
		case ">":
			request := parseCall(t, rest)
			request.State = state
			reply := advance(t, core, request)
			state = reply.State
			out.WriteString(narrate(&reply))
		}
	}
	return out.String()
}

func narrate(reply *pacifist.Reply) string {
	var out strings.Builder
	line := func(format string, args ...any) {
		out.WriteString("  " + strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
	}
	causes := reply.Transitions
	for _, signal := range reply.Signals {
		what := fmt.Sprint(signal.Type, " ", signal.Name)
		if signal.Type == pacifist.SignalStatus {
			what, causes = fmt.Sprintf("%s (%s)", strings.ToUpper(signal.Name), causes[0].Cause), causes[1:]
		}
		line("%-7v %-36s %s", signal.At, strings.TrimSpace(signal.Foe+" "+what), signal.Caption)
	}
	for _, rejection := range reply.Rejected {
		line("event %d is rejected, %s: %s", rejection.Index, rejection.Code, rejection.Message)
	}
	s := &reply.State
	line("= %s at %v, progress %v, health %v, next at %v", s.Status, s.Now, s.Progress, s.BossHealth, reply.NextAt)
	if s.Result != "" {
		line("= %s by %s, for %s", s.Result, s.Claimant, s.Rewards)
	} else {
		line("= %s", reply.Cue.Hint)
	}
	return out.String()
}
