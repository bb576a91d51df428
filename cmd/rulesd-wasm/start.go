//go:build wasip1

package main

import (
	"runtime"
	"runtime/debug"

	"github.com/rulesd/rulesd/internal/local"
)

// The build runs this and saves the memory, so no player waits for it.
func init() {
	usual := debug.SetGCPercent(5) // Collecting often keeps the heap small.
	local.Prepare()
	runtime.GC()
	debug.SetGCPercent(-1)
	wipeGarbage()
	debug.SetGCPercent(usual)
	runtime.GC()
}

// wipeGarbage keeps dead values out of the download. Go zeroes memory only as it hands it out, and
// keeps a free list for each size, with pointers and without, so this takes some of every kind.
func wipeGarbage() {
	const largestSize, bytesOfEach, pointerBytes = 8 << 10, 32 << 10, 8
	for size := pointerBytes; size <= largestSize; size += max(pointerBytes, size/8) {
		for range bytesOfEach / size {
			sink.plain, sink.pointers = make([]byte, size), make([]*byte, size/pointerBytes)
		}
	}
	sink.plain, sink.pointers = nil, nil
}

// sink makes the compiler allocate on the heap.
var sink struct {
	plain    []byte
	pointers []*byte
}
