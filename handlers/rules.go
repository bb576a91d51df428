package handlers

import (
	"bytes"
	"context"
	"net/http"
	"strings"

	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/internal/support/decode"
	"github.com/rulesd/rulesd/internal/support/encode"
)

// headerRulesHash carries a version's hash, so that the body stays a document that can be published.
const headerRulesHash = "Rules-Hash"

func (s *server) names(ctx context.Context, _ *struct{}) (*referee.Names, error) {
	return s.referee.Names(ctx)
}

func (s *server) document(w http.ResponseWriter, r *http.Request) error {
	if err := refuseQuery(r); err != nil {
		return err
	}
	set, err := s.referee.FindVersion(r.Context(), pathValue(r, "name"), pathValue(r, "version"))
	if err != nil {
		return err
	}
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

func (s *server) publish(w http.ResponseWriter, r *http.Request) error {
	var options referee.PublishOptions
	if err := decode.Query(r.URL.RawQuery, &options); err != nil {
		return err
	}
	return useBody(r, func(document []byte) error {
		publication, err := s.referee.Publish(r.Context(), document, options)
		if err != nil {
			return err
		}
		status := http.StatusOK
		if publication.Created {
			status = http.StatusCreated
		}
		sendJSON(w, status, publication)
		return nil
	})
}

func (s *server) promote(w http.ResponseWriter, r *http.Request) error {
	var request referee.PromoteRequest
	if err := readBody(r, &request); err != nil {
		return err
	}
	promotion, err := s.referee.Promote(r.Context(), pathValue(r, "name"), &request)
	if err != nil {
		return err
	}
	sendJSON(w, http.StatusOK, promotion)
	return nil
}
