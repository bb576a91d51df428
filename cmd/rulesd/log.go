package main

import (
	"bufio"
	"io"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/internal/console"
)

// newLogger writes JSON lines, or plain ones to a terminal. The level is one that zerolog knows.
func newLogger(w io.Writer, level string) (log zerolog.Logger, flush func()) {
	batches := &batchWriter{out: w, buffer: bufio.NewWriterSize(w, 64<<10)}
	log = zerolog.New(batches)
	if console.IsTerminal(w) {
		log = zerolog.New(zerolog.ConsoleWriter{Out: batches, NoColor: !console.HasColor(w), TimeFormat: time.TimeOnly})
	}
	least, _ := zerolog.ParseLevel(level)
	return log.Level(least).With().Timestamp().Logger(), batches.flush
}

// maxLogDelay is how much of the log a process that is killed can lose.
const maxLogDelay = 20 * time.Millisecond

// batchWriter saves each request a system call. It drops lines only while its output fails.
type batchWriter struct {
	out    io.Writer
	mu     sync.Mutex
	buffer *bufio.Writer
	due    bool
}

func (w *batchWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.due {
		w.due = true
		time.AfterFunc(maxLogDelay, w.flush)
	}
	if len(line) > w.buffer.Available() {
		w.drain() // keeps lines whole
	}
	return w.buffer.Write(line)
}

func (w *batchWriter) flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due = false
	w.drain()
}

// drain forgets a failure, which bufio would keep for good: the log must resume once a full disk has room.
func (w *batchWriter) drain() {
	if w.buffer.Flush() != nil {
		w.buffer.Reset(w.out)
	}
}
