package handlers

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/rulesd/rulesd/internal/app/operations"
	"github.com/rulesd/rulesd/internal/app/registry"
	"github.com/rulesd/rulesd/internal/support/encode"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

const (
	headerReplayed = "Idempotent-Replayed"
	// headerRulesHash carries a version's hash, so that the body stays a document that can be published.
	headerRulesHash = "Rules-Hash"
)

// serve is the handler of every route under /v1.
func (s *server) serve(op operations.Any) http.HandlerFunc {
	run := op.Run
	if op.Info().LongRunning {
		run = s.lab.queued(run)
	}
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		request, err := readRequest(r, op)
		if err != nil {
			return err
		}
		reply, err := run(r.Context(), s.services, request)
		if err != nil {
			return err
		}
		s.metrics.countPlay(request, reply)
		return sendReply(w, r, reply)
	})
}

// sendReply sends 200 and JSON, except for the few replies of which HTTP has more to say.
func sendReply(w http.ResponseWriter, r *http.Request, reply any) error {
	status := http.StatusOK
	switch reply := reply.(type) {
	case *referee.StrikeReply:
		if reply.Replayed {
			w.Header().Set(headerReplayed, "true")
		}
		if reply.Recorded != nil {
			send(w, status, typeJSON, reply.Recorded)
			return nil
		}
	case *registry.Publication:
		if reply.Created {
			status = http.StatusCreated
		}
	case *rules.Set:
		return sendDocument(w, r, reply)
	}
	sendJSON(w, status, reply)
	return nil
}

func sendDocument(w http.ResponseWriter, r *http.Request, set *rules.Set) error {
	w.Header().Set(headerRulesHash, set.Hash())
	w.Header().Add("Vary", "Accept")
	if !strings.HasPrefix(r.Header.Get("Accept"), typeYAML) {
		sendJSON(w, http.StatusOK, set.Document())
		return nil
	}
	var text bytes.Buffer
	if err := encode.YAML(&text, set.Document()); err != nil {
		return err
	}
	send(w, http.StatusOK, typeYAML, text.Bytes())
	return nil
}
