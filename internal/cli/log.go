package cli

import (
	"io"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/internal/cli/console"
)

// newLogger writes JSON lines, or plain ones to a terminal. The level is one that zerolog knows.
func newLogger(w io.Writer, level string) (log zerolog.Logger, flush func()) {
	batches := &batchWriter{out: w}
	log = zerolog.New(batches)
	if console.IsTerminal(w) {
		log = zerolog.New(zerolog.ConsoleWriter{Out: batches, NoColor: !console.HasColor(w), TimeFormat: time.TimeOnly})
	}
	least, _ := zerolog.ParseLevel(level)
	return log.Level(least).With().Timestamp().Logger(), batches.flush
}

const (
	// maxLogDelay is how much of the log a process that is killed can lose.
	maxLogDelay = 50 * time.Millisecond
	// maxLogPending makes requests wait for a log that cannot keep up, so that memory stays bounded.
	maxLogPending = 256 << 10
)

// batchWriter keeps the log's system calls out of requests. It drops lines only while its output fails.
type batchWriter struct {
	out io.Writer

	mu      sync.Mutex
	pending []byte

	flushing sync.Mutex
	batch    []byte
}

func (w *batchWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	if len(w.pending) == 0 {
		time.AfterFunc(maxLogDelay, w.flush)
	}
	w.pending = append(w.pending, line...)
	full := len(w.pending) > maxLogPending
	w.mu.Unlock()

	if full {
		w.flush()
	}
	return len(line), nil
}

func (w *batchWriter) flush() {
	w.flushing.Lock()
	defer w.flushing.Unlock()
	w.mu.Lock()
	w.batch, w.pending = w.pending, w.batch[:0]
	w.mu.Unlock()

	if len(w.batch) > 0 {
		_, _ = w.out.Write(w.batch) // a log that fails has nowhere to say so
	}
}
