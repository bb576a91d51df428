package cli

import (
	"io"
	"strings"
	"testing"
)

func TestFlagsDoNotWaitOnASilentPipe(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	var output strings.Builder
	if code := Run(t.Context(), "", []string{"odds", "--melee", "10", "--target", "human"}, silent, &output, &output); code != 0 {
		t.Errorf("exit code %d: %s", code, &output)
	}
}

func TestTheProgressBarIsForLongRunsOnATerminal(t *testing.T) {
	var screen strings.Builder
	newProgress(&screen).show(1, 4)
	if screen.Len() > 0 {
		t.Errorf("a bar was drawn in a pipe: %q", &screen)
	}
	overdue := progress{w: &screen}
	overdue.show(1, 4)
	if !strings.Contains(screen.String(), "25%") {
		t.Errorf("got %q", &screen)
	}
	overdue.clear()
	if !strings.HasSuffix(screen.String(), " \r") {
		t.Errorf("the bar was not wiped: %q", &screen)
	}
}
