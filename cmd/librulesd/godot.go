package main

// #include <stdint.h>
import "C"

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/local"
)

// A job opens a referee, or makes a call, off Godot's main thread, so that a long one holds up no frame.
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

func startJob(work func(*job)) C.int64_t {
	started, number := &job{done: make(chan struct{})}, C.int64_t(lastJob.Add(1))
	jobs.Store(number, started)
	go func() {
		defer close(started.done)
		work(started)
	}()
	return number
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
	texts := make([][]byte, count)
	for i, document := range unsafe.Slice(documents, count) {
		texts[i] = []byte(C.GoString(document))
	}
	return startJob(func(j *job) {
		server, err := local.Open(context.Background(), texts)
		if err != nil {
			j.status, j.text = 400, local.Detail(err)
			return
		}
		j.status, j.server = 200, server
	})
}

//export rulesdGodotCall
func rulesdGodotCall(referee C.int64_t, method, path, body *C.char) C.int64_t {
	opened, verb, target, request := finishedJob(referee, 0), C.GoString(method), C.GoString(path), C.GoString(body)
	return startJob(func(j *job) {
		var reply []byte
		if opened == nil || opened.server == nil {
			j.status, reply = local.Refusal(fault.New(fault.InvalidRequest, "referee %d is not open", referee))
		} else {
			j.status, reply = opened.server.Call(context.Background(), verb, target, []byte(request))
		}
		j.text = string(reply)
	})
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
