package handlers

import (
	"net/http"
	"strconv"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/internal/support/names"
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
	sendPlayed(w, reply, reply.Recorded)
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

func (s *server) advance(w http.ResponseWriter, r *http.Request) error {
	var request referee.AdvanceRequest
	if err := readBody(r, &request); err != nil {
		return err
	}
	reply, err := s.referee.Advance(r.Context(), &request)
	if err != nil {
		return err
	}
	s.metrics.countAdvance(&request, reply)
	sendPlayed(w, reply, reply.Recorded)
	return nil
}

// sendPlayed sends the ledger's own bytes, where the reply has been recorded.
func sendPlayed(w http.ResponseWriter, reply any, recorded []byte) {
	if recorded != nil {
		send(w, http.StatusOK, typeJSON, recorded)
	} else {
		sendJSON(w, http.StatusOK, reply)
	}
}
