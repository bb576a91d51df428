package handlers

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/registry"
	"github.com/rulesd/rulesd/rules"
)

const (
	typeJSON = "application/json"
	typeYAML = "application/yaml"

	headerReplayed = "Idempotent-Replayed"
	// headerRulesHash carries a version's hash, so that the body stays a document that can be published.
	headerRulesHash = "Rules-Hash"
)

// sendReply sends 200 and JSON, except for the few replies of which HTTP has more to say.
// Encoding is part of the request's turn, and sending is not.
func sendReply(w http.ResponseWriter, r *http.Request, reply any, turn *turn) error {
	status, contentType := http.StatusOK, typeJSON
	finish := func(body []byte) {
		turn.end()
		send(w, status, contentType, body)
	}
	if recorded, replayed := operations.Recorded(reply); recorded != nil {
		if replayed {
			w.Header().Set(headerReplayed, "true")
		}
		finish(recorded)
		return nil
	}
	switch typed := reply.(type) {
	case *registry.Publication:
		if typed.Created {
			status = http.StatusCreated
		}
	case *rules.Set:
		w.Header().Set(headerRulesHash, typed.Hash())
		w.Header().Add("Vary", "Accept")
		reply = typed.Document()
		if strings.HasPrefix(r.Header.Get("Accept"), typeYAML) {
			var text bytes.Buffer
			if err := encode.YAML(&text, reply); err != nil {
				return err
			}
			contentType = typeYAML
			finish(text.Bytes())
			return nil
		}
	}
	encode.WithJSON(reply, finish)
	return nil
}

// send states the length, since some engines cannot read a chunked reply.
func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	header := w.Header()
	header["Content-Type"] = []string{contentType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	w.WriteHeader(status)
	_, _ = w.Write(body) // it fails only if the caller has gone
}
