// Command librulesd is the referee as a C library, whose functions rulesd.h describes.
// Build it with -buildmode=c-shared, or with c-archive for iOS.
package main

// #cgo CFLAGS: -Wall
// #include <stdint.h>
// #include <string.h>
import "C"

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/local"
	"github.com/rulesd/rulesd/internal/operations"
)

// referees has each open *local.Server by its handle. No handle is used twice, so a stale one finds nothing.
var (
	referees   sync.Map
	lastHandle atomic.Int64
)

func main() {}

//export rulesdGoOpen
func rulesdGoOpen(documents **C.char, count C.int, problem **C.char) C.int64_t {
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

func open(documents **C.char, count int) (*local.Server, error) {
	if count < 0 || count > 0 && documents == nil {
		return nil, fault.New(fault.InvalidRequest, "count is %d, but there is no list of that many documents; give NULL and 0 for none", count)
	}
	list := unsafe.Slice(documents, count)
	if i := slices.Index(list, nil); i >= 0 {
		return nil, fault.New(fault.InvalidRequest, "rules[%d]: is NULL; give the text of a rule file", i)
	}
	return local.Open(context.Background(), copyTexts(list))
}

func copyTexts(list []*C.char) [][]byte {
	texts := make([][]byte, len(list))
	for i, text := range list {
		texts[i] = bytes.Clone(view(text))
	}
	return texts
}

//export rulesdGoCall
func rulesdGoCall(referee C.int64_t, method, path, body *C.char, reply **C.char) C.int {
	if reply == nil {
		return C.int(operations.Status(fault.InvalidRequest))
	}
	status, text := call(referee, method, path, body)
	*reply = C.CString(unsafe.String(unsafe.SliceData(text), len(text)))
	return C.int(status)
}

func call(referee C.int64_t, method, path, body *C.char) (status int, reply []byte) {
	server, isOpen := referees.Load(referee)
	switch {
	case !isOpen:
		return local.Refusal(fault.New(fault.InvalidRequest, "referee %d is not open; give one from rulesd_open that has not been closed", referee))
	case method == nil || path == nil:
		return local.Refusal(fault.New(fault.InvalidRequest, `the method or the path is NULL; give both, such as "GET" and "/v1/rules"`))
	}
	return server.(*local.Server).Call(context.Background(), string(view(method)), string(view(path)), view(body))
}

//export rulesdGoClose
func rulesdGoClose(referee C.int64_t) { referees.Delete(referee) }

// view gives the caller's own bytes, up to the first one that makes them too many.
func view(text *C.char) []byte {
	if text == nil {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(text)), C.strnlen(text, decode.MaxBytes+1))
}
