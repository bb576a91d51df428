//go:build unix

package cli

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func TestCtrlCEndsACommandThatWaitsForInput(t *testing.T) {
	for _, args := range [][]string{{"strike"}, {"test", "-"}, {"simulate", "-"}, {"compare", "--against", "-"}, {"rules", "publish", "-"}} {
		t.Run(args[0], func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
			defer cancel()
			cmd := exec.CommandContext(ctx, "rulesd", args...)
			cmd.Dir = t.TempDir()
			stdin, err := cmd.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			// This is more than a pipe holds, so the command is reading once it has been written.
			if _, err := stdin.Write(bytes.Repeat([]byte(" "), 512<<10)); err != nil {
				t.Error(err)
			}
			if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Error(err)
			}
			if err := cmd.Wait(); cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
				t.Errorf("it ended with %v, want the interrupt", err)
			}
		})
	}
}
