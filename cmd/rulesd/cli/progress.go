package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

// progress is a bar on a terminal. It appears only once a run has proved long.
type progress struct {
	w     io.Writer
	after time.Time
	bar   *progressbar.ProgressBar
}

func newProgress(w io.Writer) *progress {
	if !console.IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		return new(progress)
	}
	return &progress{w: w, after: time.Now().Add(300 * time.Millisecond)}
}

// A bar that cannot be drawn is no reason to stop, so its errors are dropped.
func (p *progress) show(done, total int) {
	if p.w == nil || time.Now().Before(p.after) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.w), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount())
	}
	_ = p.bar.Set(done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
