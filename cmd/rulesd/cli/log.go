package cli

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/cmd/rulesd/console"
)

// newLogger writes JSON lines, or plain ones to a terminal. The level is one that zerolog knows.
func newLogger(w io.Writer, level string) (zerolog.Logger, *batchWriter) {
	batches := &batchWriter{out: w}
	log := zerolog.New(batches)
	if console.IsTerminal(w) {
		log = zerolog.New(zerolog.ConsoleWriter{Out: batches, NoColor: !console.HasColor(w), TimeFormat: time.TimeOnly})
	}
	least, _ := zerolog.ParseLevel(level)
	return log.Level(least).With().Timestamp().Logger(), batches
}

const (
	// maxLogDelay is how much of the log a process that is killed can lose.
	maxLogDelay = 50 * time.Millisecond
	// maxLogPending is about 7,000 lines. Later ones are dropped until the output takes these.
	maxLogPending = 1 << 20
	// maxLogLinger is how long a stop waits for an output that nobody reads.
	maxLogLinger = time.Second
)

// batchWriter keeps the log's system calls out of requests. It never makes one
// wait: a line that its output cannot take is dropped, and counted.
type batchWriter struct {
	out     io.Writer
	dropped atomic.Uint64

	mu      sync.Mutex
	pending []byte

	flushing sync.Mutex
	batch    []byte
}

func (w *batchWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pending) > maxLogPending {
		w.dropped.Add(1)
		return len(line), nil
	}
	if len(w.pending) == 0 {
		time.AfterFunc(maxLogDelay, w.flush)
	}
	w.pending = append(w.pending, line...)
	return len(line), nil
}

func (w *batchWriter) flush() {
	w.flushing.Lock()
	defer w.flushing.Unlock()
	w.mu.Lock()
	w.batch, w.pending = w.pending, w.batch[:0]
	w.mu.Unlock()

	if len(w.batch) > 0 {
		written, _ := w.out.Write(w.batch) // A log that fails has nowhere to say so.
		w.dropped.Add(uint64(bytes.Count(w.batch[written:], []byte("\n"))))
	}
}

// close writes what is pending, if the output will take it.
func (w *batchWriter) close() {
	flushed := make(chan struct{})
	go func() {
		w.flush()
		close(flushed)
	}()
	select {
	case <-flushed:
	case <-time.After(maxLogLinger):
	}
}
