package main

// #include <stdint.h>
import "C"

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/local"
	"github.com/rulesd/rulesd/internal/operations"
)

// A job opens a referee, or makes a call. All but ordinary play runs off Godot's main thread, and so holds up no frame.
// Its other fields are set once done is closed.
type job struct {
	done   chan struct{}
	status int
	text   string
	server *local.Server
}

// jobs has each *job by its number. A referee is the job that opened it, so forgetting that closes it.
var (
	jobs    sync.Map
	lastJob atomic.Int64
)

func newJob() (*job, C.int64_t) {
	added, number := &job{done: make(chan struct{})}, C.int64_t(lastJob.Add(1))
	jobs.Store(number, added)
	return added, number
}

func (j *job) finish(status int, reply []byte) {
	j.status, j.text = status, string(reply)
	close(j.done)
}

// finishedJob gives nil if there is no such job, or it has not finished after this long.
func finishedJob(number C.int64_t, patience time.Duration) *job {
	found, ok := jobs.Load(number)
	if !ok {
		return nil
	}
	awaited := found.(*job)
	if !awaited.isDone() && patience > 0 {
		select {
		case <-awaited.done:
		case <-time.After(patience):
		}
	}
	if !awaited.isDone() {
		return nil
	}
	return awaited
}

func (j *job) isDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

//export rulesdGodotOpen
func rulesdGodotOpen(documents **C.char, count C.int64_t) C.int64_t {
	texts := copyTexts(unsafe.Slice(documents, count))
	opening, number := newJob()
	go func() {
		var err error
		if opening.server, err = local.Open(context.Background(), texts); err != nil {
			opening.finish(operations.Status(fault.InvalidRules), []byte(local.Detail(err)))
		} else {
			opening.finish(200, nil)
		}
	}()
	return number
}

//export rulesdGodotCall
func rulesdGodotCall(referee C.int64_t, method, path, body *C.char) C.int64_t {
	opened, verb, target, request := finishedJob(referee, 0), C.GoString(method), C.GoString(path), bytes.Clone(view(body))
	calling, number := newJob()
	if opened == nil || opened.server == nil {
		calling.finish(local.Refusal(fault.New(fault.InvalidRequest, "referee %d is not open", referee)))
		return number
	}
	// Waking another thread would take longer than ordinary play does.
	if status, reply := opened.server.TryCall(context.Background(), verb, target, request); status != 0 {
		calling.finish(status, reply)
	} else {
		go func() { calling.finish(opened.server.Call(context.Background(), verb, target, request)) }()
	}
	return number
}

// rulesdGodotWait gives a job's HTTP status, or 0 if it has not finished.
//
//export rulesdGodotWait
func rulesdGodotWait(number, microseconds C.int64_t) C.int64_t {
	if finished := finishedJob(number, time.Duration(microseconds)*time.Microsecond); finished != nil {
		return C.int64_t(finished.status)
	}
	return 0
}

// rulesdGodotText gives a finished job's reply, or its mistakes, for the caller to free.
//
//export rulesdGodotText
func rulesdGodotText(number C.int64_t) *C.char {
	if finished := finishedJob(number, 0); finished != nil {
		return C.CString(finished.text)
	}
	return C.CString("")
}

//export rulesdGodotForget
func rulesdGodotForget(number C.int64_t) { jobs.Delete(number) }
