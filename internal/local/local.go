// Package local answers the play routes inside a program, with no network and
// no database. It is what the C library and the WebAssembly module hold.
package local

import (
	"context"
	"errors"
	"fmt"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/quick"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// Server is safe for concurrent use.
type Server struct{ services operations.Services }

// Open publishes rule documents, as a server does its folder, and starts with an
// empty ledger. An error names a document by its place, as "rules[0]".
func Open(ctx context.Context, documents [][]byte) (_ *Server, err error) {
	defer recoverInto(&err)
	sets := registry.InMemory()
	files := make([]*registry.File, len(documents))
	for i, text := range documents {
		files[i] = &registry.File{Path: fmt.Sprintf("rules[%d]", i), Text: text}
	}
	if !sets.PublishAll(ctx, files) {
		return nil, mistakesIn(files)
	}
	kept := newRecords()
	return &Server{services: operations.Services{
		Referee: referee.New(sets, kept), Registry: sets, History: history.New(kept), Lab: lab.New(sets, nil, lab.Options{}),
	}}, nil
}

// mistakesIn has the code of the first file at fault, and the fields of all, below /rules.
func mistakesIn(files []*registry.File) error {
	var all *fault.Error
	for i, file := range files {
		if file.Err == nil {
			continue
		}
		refusal := fault.From(file.Err)
		fields := refusal.Fields
		if len(fields) == 0 {
			fields = []fault.Field{{Message: refusal.Message}}
		}
		if all == nil {
			all = &fault.Error{Code: refusal.Code}
		}
		for _, field := range fields {
			place := file.Path
			if field.Line > 0 {
				place += fmt.Sprint(", line ", field.Line)
			}
			if all.Message != "" {
				all.Message += "\n"
			}
			all.Message += place + ": " + field.String()
			field.Pointer = fmt.Sprint("/rules/", i, field.Pointer)
			all.Fields = append(all.Fields, field)
		}
	}
	return all
}

// Call gives the status and the body that a server would. target is a path, with any query.
func (s *Server) Call(ctx context.Context, method, target string, body []byte) (status int, reply []byte) {
	return statusAndBody(s.run(ctx, method, target, body))
}

// TryCall is [Server.Call] for a thread that must not wait long. Unless the call is ordinary play, it does nothing and gives the status 0.
func (s *Server) TryCall(ctx context.Context, method, target string, body []byte) (status int, reply []byte) {
	const ordinaryBytes = 16 << 10
	if method == "GET" || len(body) > ordinaryBytes {
		return 0, nil // A story, too, may be of any length.
	}
	reply, err := s.run(quick.Only(ctx), method, target, body)
	if errors.Is(err, quick.ErrCostly) {
		return 0, nil
	}
	return statusAndBody(reply, err)
}

func (s *Server) run(ctx context.Context, method, target string, body []byte) (reply []byte, err error) {
	defer recoverInto(&err)
	op, request, err := readRequest(method, target, body)
	if err == nil && op.LaneOf(request) != operations.LaneNone {
		err = quick.Check(ctx)
	}
	if err != nil {
		return nil, err
	}
	defer op.Release(request)
	answer, err := op.Run(ctx, &s.services, request)
	if err != nil {
		return nil, err
	}
	if recorded, _ := operations.Recorded(answer); recorded != nil {
		return recorded, nil
	}
	if set, ok := answer.(*rules.Set); ok {
		answer = set.Document()
	}
	return encode.JSON(answer), nil
}

func statusAndBody(reply []byte, err error) (status int, body []byte) {
	if err != nil {
		return Refusal(err)
	}
	return 200, reply
}

// recoverInto turns a panic, which would end the game, into an error. Defer it.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

// Refusal gives an error as a client reads it.
func Refusal(err error) (status int, reply []byte) {
	refusal := fault.From(err)
	return operations.Status(refusal.Code), encode.JSON(struct {
		Code   fault.Code    `json:"code"`
		Detail string        `json:"detail"`
		Errors []fault.Field `json:"errors"`
	}{refusal.Code, Detail(err), refusal.Fields})
}

// Detail words an error for people. There is no log, so it includes any cause.
func Detail(err error) string {
	if refusal := fault.From(err); refusal.Code != fault.Internal {
		return refusal.Message
	}
	return "the referee failed: " + err.Error()
}
