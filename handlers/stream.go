package handlers

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/history"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/referee"
)

const (
	// chunkBytes is how much of a long reply is held at once. One that fits is sent with its length.
	chunkBytes = 1 << 20
	// chunkTimeout is renewed for each chunk, so that a reply of any length can be read to its end.
	chunkTimeout = time.Minute
)

// streamer sends the same bytes as running an operation would, without holding them all.
type streamer func(ctx context.Context, out *stream) error

// streamerOf is nil for a request whose reply is bounded.
func streamerOf(services *operations.Services, op operations.Any, request any, who caller) streamer {
	if whole, ok := request.(*history.PlaythroughRequest); ok && !whole.IsPaged() {
		return func(ctx context.Context, out *stream) error {
			out.start = `{"resolutions":[`
			var sendErr error
			flags, err := services.History.Walk(ctx, whole, func(record *history.Record, _ string) bool {
				who.hideOwners(record)
				sendErr = out.add(ctx, record)
				return sendErr == nil
			})
			return out.finish(history.Playthrough{StoryFlags: flags}, cmp.Or(sendErr, err))
		}
	}
	if op == operations.GetStory {
		return func(ctx context.Context, out *stream) error {
			out.start = `{"endings":[`
			counts, err := services.Referee.WalkStory(ctx, request.(*operations.IDRequest).ID, func(e *referee.StoryEnding) error { return out.add(ctx, e) })
			return out.finish(referee.Story{Counts: counts}, err)
		}
	}
	return nil
}

// stream writes an object whose first field is a list of any length. It gives up its turn while each chunk is sent.
type stream struct {
	w    http.ResponseWriter
	turn *turn
	// start is the object up to the list's first item.
	start string

	text            []byte
	hasItem, isSent bool
}

func (s *stream) add(ctx context.Context, item any) error {
	if len(s.text) >= chunkBytes {
		err := s.sendChunk()
		if err == nil {
			err = s.turn.resume(ctx, s.turn.reads)
		}
		if err != nil {
			return &fault.Error{Code: fault.Busy, Message: "the caller stopped reading, or the next chunk got no turn", Cause: err}
		}
	}
	before := s.start
	if s.hasItem {
		before = ","
	}
	encode.WithJSON(item, func(line []byte) { s.text = append(append(s.text, before...), bytes.TrimSpace(line)...) })
	s.hasItem = true
	return nil
}

// finish takes the object with its list left empty, unless err says that reading the list failed.
func (s *stream) finish(object any, err error) error {
	if err != nil {
		return err
	}
	rest := encode.JSON(object)
	if s.hasItem {
		rest = rest[len(s.start):]
	}
	s.text = append(s.text, rest...)
	if s.isSent {
		_ = s.sendChunk() // It fails only if the caller has gone.
	} else {
		s.turn.end()
		send(s.w, http.StatusOK, typeJSON, s.text)
	}
	return nil
}

func (s *stream) sendChunk() error {
	s.turn.end()
	if !s.isSent {
		s.w.Header().Set("Content-Type", typeJSON)
		s.w.WriteHeader(http.StatusOK)
	}
	_ = http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(chunkTimeout)) // Where there is no deadline, none needs renewing.
	_, err := s.w.Write(s.text)
	s.text, s.isSent = nil, true
	return err
}
