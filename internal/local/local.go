// Package local answers the play routes inside a program, with no network and
// no database. It is what the WebAssembly module holds.
package local

import (
	"context"
	"fmt"
	"time"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// generationBytes bounds memory in a long game: strikes and rounds are forgotten
// once this much, or up to twice this much, has been recorded after them.
const generationBytes = 16 << 20

// Server is not safe for concurrent use.
type Server struct {
	services operations.Services
	records  *records

	generationStart time.Time
	recordedBytes   int
}

// Open publishes rule documents, as a server does its folder, and starts with an
// empty ledger. An error names a document by its place, as "rules[0]".
func Open(ctx context.Context, documents [][]byte) (*Server, error) {
	sets := registry.InMemory()
	files := make([]*registry.File, len(documents))
	for i, text := range documents {
		files[i] = &registry.File{Path: fmt.Sprintf("rules[%d]", i), Text: text}
	}
	if !sets.PublishAll(ctx, files) {
		return nil, mistakesIn(files)
	}
	kept := new(records)
	return &Server{records: kept, services: operations.Services{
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
	defer func() {
		// A panic would end the module, and with it the game's ledger.
		if cause := recover(); cause != nil {
			status, reply = Refusal(fmt.Errorf("%v", cause))
		}
	}()
	op, request, err := readRequest(method, target, body)
	if err != nil {
		return Refusal(err)
	}
	answer, err := op.Run(ctx, &s.services, request)
	if err != nil {
		return Refusal(err)
	}
	if recorded, replayed := operations.Recorded(answer); recorded != nil {
		if !replayed {
			s.forgetOldStrikes(ctx, len(body)+len(recorded))
		}
		return 200, recorded
	}
	if set, ok := answer.(*rules.Set); ok {
		answer = set.Document()
	}
	return 200, encode.JSON(answer)
}

func (s *Server) forgetOldStrikes(ctx context.Context, addedBytes int) {
	s.recordedBytes += addedBytes
	if s.recordedBytes >= generationBytes {
		_, _ = s.records.PruneStrikes(ctx, s.generationStart) // A ledger in memory cannot fail.
		s.generationStart, s.recordedBytes = time.Now(), 0
	}
}

// Refusal gives an error as a client reads it. There is no log, so it includes any cause.
func Refusal(err error) (status int, reply []byte) {
	refusal := fault.From(err)
	detail := refusal.Message
	if refusal.Code == fault.Internal {
		detail = "the referee failed: " + err.Error()
	}
	return operations.Status(refusal.Code), encode.JSON(struct {
		Code   fault.Code    `json:"code"`
		Detail string        `json:"detail"`
		Errors []fault.Field `json:"errors"`
	}{refusal.Code, detail, refusal.Fields})
}
