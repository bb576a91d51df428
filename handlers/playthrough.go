package handlers

import (
	"bytes"
	"net/http"
	"time"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/app/history"
	"github.com/rulesd/rulesd/internal/support/encode"
)

const (
	// chunkBytes is how much of a playthrough is held at once. One that fits is sent with its length.
	chunkBytes = 1 << 20
	// chunkTimeout is renewed for each chunk, so that a playthrough of any length can be read to its end.
	chunkTimeout = time.Minute

	playthroughStart = `{"resolutions":[`
)

// streamPlaythrough sends what encoding a whole [history.Playthrough] would give.
func (s *server) streamPlaythrough(w http.ResponseWriter, r *http.Request, request *history.PlaythroughRequest, who caller, turn *turn) error {
	text, begun := []byte(playthroughStart), false
	var separator string
	var sendErr error
	sendChunk := func() {
		if turn.end(); !begun {
			w.Header().Set("Content-Type", typeJSON)
			w.WriteHeader(http.StatusOK)
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(chunkTimeout)) // where there is no deadline, none needs renewing
		_, sendErr = w.Write(text)
		text, begun = nil, true
	}

	flags, err := s.services.History.Walk(r.Context(), request, func(record *history.Record, next string) bool {
		who.hideOwners(record)
		// The comma waits for its record, which may be erased before its turn.
		text, separator = append(append(text, separator...), bytes.TrimSpace(encode.JSON(record))...), ","
		if next != "" && len(text) >= chunkBytes {
			if sendChunk(); sendErr == nil {
				sendErr = turn.resume(r.Context(), turn.reads)
			}
		}
		return sendErr == nil
	})
	if sendErr != nil {
		return &fault.Error{Code: fault.Busy, Message: "the caller stopped reading, or the next chunk got no turn", Cause: sendErr}
	}
	if err != nil {
		return err
	}

	text = append(text, encode.JSON(history.Playthrough{StoryFlags: flags})[len(playthroughStart):]...)
	if begun {
		sendChunk()
	} else {
		turn.end()
		send(w, http.StatusOK, typeJSON, text)
	}
	return nil
}
