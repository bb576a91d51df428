package handlers

import (
	"context"
	"net/http"
	"strconv"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/names"
	"github.com/rulesd/rulesd/internal/referee"
)

const (
	headerIdempotencyKey = "Idempotency-Key"
	headerReplayed       = "Idempotent-Replayed"
)

func (s *server) strike(w http.ResponseWriter, r *http.Request) error {
	var request referee.StrikeRequest
	if err := readBody(r, &request); err != nil {
		return err
	}
	if err := takeIdempotencyKey(r.Header, &request); err != nil {
		return err
	}
	reply, err := s.referee.Strike(r.Context(), &request)
	if err != nil {
		return err
	}
	if reply.Replayed {
		w.Header().Set(headerReplayed, "true")
	}
	s.metrics.countStrike(&request, reply)
	if reply.Recorded != nil {
		send(w, http.StatusOK, typeJSON, reply.Recorded)
	} else {
		sendJSON(w, http.StatusOK, reply)
	}
	return nil
}

func takeIdempotencyKey(header http.Header, request *referee.StrikeRequest) error {
	for _, key := range header[headerIdempotencyKey] {
		// The header's standard puts the key in quotes, though most callers do not.
		if bare, err := strconv.Unquote(key); err == nil && key[0] == '"' {
			key = bare
		}
		switch {
		case request.ID == "":
			request.ID = key
		case key != "" && key != request.ID:
			return fault.At(fault.InvalidRequest, "/id", "is %s, but the %s header is %s; send one of them",
				names.Quote(request.ID), headerIdempotencyKey, names.Quote(key))
		}
	}
	return nil
}

func (s *server) advance(ctx context.Context, request *referee.AdvanceRequest) (*referee.AdvanceReply, error) {
	reply, err := s.referee.Advance(ctx, request)
	if err == nil {
		s.metrics.countAdvance(request, reply)
	}
	return reply, err
}
