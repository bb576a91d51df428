// Command librulesd is the referee as a C library, whose functions rulesd.h describes.
// Build it with -buildmode=c-shared, or with c-archive for iOS.
package main

/*
#cgo CFLAGS: -Wall
#include <stdlib.h>
#include <string.h>

// Go has no const, and these let it declare just what the header does.
typedef const char const_char;
typedef const char *const const_text;
*/
import "C"

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/local"
)

// referees has each open *local.Server by its handle. No handle is used twice, so a stale one finds nothing.
var (
	referees   sync.Map
	lastHandle atomic.Int64
)

func main() {}

//export rulesd_open
func rulesd_open(documents *C.const_text, count C.int, problem **C.char) C.int64_t { //nolint:revive // The name is C's.
	server, err := open(documents, int(count))
	if problem != nil {
		*problem = nil
		if err != nil {
			*problem = C.CString(local.Detail(err))
		}
	}
	if err != nil {
		return 0
	}
	handle := C.int64_t(lastHandle.Add(1))
	referees.Store(handle, server)
	return handle
}

func open(documents *C.const_text, count int) (*local.Server, error) {
	if count < 0 || count > 0 && documents == nil {
		return nil, fault.New(fault.InvalidRequest, "count is %d, but there is no list of that many documents; give NULL and 0 for none", count)
	}
	texts := make([][]byte, count)
	for i, document := range unsafe.Slice(documents, count) {
		if document == nil {
			return nil, fault.New(fault.InvalidRequest, "rules[%d]: is NULL; give the text of a rule file", i)
		}
		texts[i] = bytes.Clone(view((*C.const_char)(document)))
	}
	return local.Open(context.Background(), texts)
}

//export rulesd_call
func rulesd_call(referee C.int64_t, method, path, body *C.const_char, reply **C.char) C.int { //nolint:revive // The name is C's.
	if reply == nil {
		return 400
	}
	status, text := call(referee, method, path, body)
	*reply = C.CString(unsafe.String(unsafe.SliceData(text), len(text)))
	return C.int(status)
}

func call(referee C.int64_t, method, path, body *C.const_char) (status int, reply []byte) {
	server, isOpen := referees.Load(referee)
	switch {
	case !isOpen:
		return local.Refusal(fault.New(fault.InvalidRequest, "referee %d is not open; give one from rulesd_open that has not been closed", referee))
	case method == nil || path == nil:
		return local.Refusal(fault.New(fault.InvalidRequest, `the method or the path is NULL; give both, such as "GET" and "/v1/rules"`))
	}
	return server.(*local.Server).Call(context.Background(), string(view(method)), string(view(path)), view(body))
}

//export rulesd_free
func rulesd_free(text *C.char) { C.free(unsafe.Pointer(text)) } //nolint:revive // The name is C's.

//export rulesd_close
func rulesd_close(referee C.int64_t) { referees.Delete(referee) } //nolint:revive // The name is C's.

// view gives the caller's own bytes, up to the first one that makes them too many.
func view(text *C.const_char) []byte {
	if text == nil {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(text)), C.strnlen(text, decode.MaxBytes+1))
}
