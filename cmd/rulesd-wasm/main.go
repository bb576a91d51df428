//go:build wasip1

// Command rulesd-wasm is the referee as a WebAssembly module, for the web client's
// openLocal. `npm pack` in clients/web builds it, with -buildmode=c-shared, and runs
// its start, so the file that ships is ready for calls.
//
// The host writes each input where input says, and then calls addRules, open or call.
// The last two answer through the host's reply, before they return.
package main

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unsafe"

	"github.com/rulesd/rulesd/internal/local"
)

var (
	text      []byte
	documents [][]byte
	server    *local.Server
)

func main() {}

//go:wasmexport input
func input(length int32) unsafe.Pointer {
	text = slices.Grow(text[:0], int(length))[:length]
	return unsafe.Pointer(unsafe.SliceData(text))
}

// addRules takes one rule document.
//
//go:wasmexport addRules
func addRules() { documents = append(documents, bytes.Clone(text)) }

//go:wasmexport open
func open() {
	var err error
	if server, err = local.Open(context.Background(), documents); err != nil {
		send(local.Refusal(err))
	} else {
		send(200, nil)
	}
	documents = nil
}

// call takes "METHOD PATH", a line break, and the body.
//
//go:wasmexport call
func call() {
	line, body, _ := bytes.Cut(text, []byte("\n"))
	method, target, _ := strings.Cut(string(line), " ")
	send(server.Call(context.Background(), method, target, body))
}

func send(status int, body []byte) { reply(int32(status), unsafe.SliceData(body), int32(len(body))) }

//go:wasmimport host reply
func reply(status int32, body *byte, length int32)
