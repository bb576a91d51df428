package handlers

import (
	"bytes"
	"cmp"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/internal/contract"
)

func (s *server) contractRoutes(r chi.Router) {
	r.Get("/openapi.yaml", published(typeYAML, func(d *contract.Documents) []byte { return d.YAML }))
	r.Get("/openapi.json", published(typeJSON, func(d *contract.Documents) []byte { return d.JSON }))
	r.Get("/rules.schema.json", published(typeJSON, func(d *contract.Documents) []byte { return d.RuleSchema }))
}

func published(contentType string, choose func(*contract.Documents) []byte) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, _ *http.Request) error {
		documents, err := contract.Publish()
		if err != nil {
			return err
		}
		send(w, http.StatusOK, contentType, choose(documents))
		return nil
	})
}

// checkContract only watches: it copies both bodies as they pass, and judges them afterwards.
func (s *server) checkContract(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, reply := &requestCopier{ReadCloser: r.Body}, &replyCopier{ResponseWriter: w}
		r = r.WithContext(r.Context()) // net/http must go on seeing its own body
		r.Body = request
		routing := chi.RouteContext(r.Context())
		mounts := len(routing.RoutePatterns)
		next.ServeHTTP(reply, r)

		x := contract.Exchange{
			Request: r, PathValues: map[string]string{}, RequestBody: request.body.Bytes(),
			Status: cmp.Or(reply.status, http.StatusOK), ReplyHeader: w.Header(), ReplyBody: reply.body.Bytes(),
		}
		if len(routing.RoutePatterns) > mounts {
			x.Route = routing.RoutePatterns[mounts]
		}
		for _, name := range routing.URLParams.Keys {
			x.PathValues[name] = pathValue(r, name)
		}
		s.logDeparture(zerolog.ErrorLevel, "reply departs from the contract", &x, x.CheckReply())
		if x.Status < http.StatusBadRequest {
			s.logDeparture(zerolog.WarnLevel, "request departs from the contract", &x, x.CheckRequest())
		}
	})
}

const maxLoggedDeparture = 500

func (s *server) logDeparture(level zerolog.Level, message string, x *contract.Exchange, departure error) {
	if departure == nil {
		return
	}
	text := departure.Error()
	s.log.WithLevel(level).Str("request_id", x.ReplyHeader.Get(headerRequestID)).Str("method", x.Request.Method).
		Str("route", x.Route).Int("status", x.Status).Str("departure", text[:min(len(text), maxLoggedDeparture)]).Msg(message)
}

type requestCopier struct {
	io.ReadCloser
	body bytes.Buffer
}

func (c *requestCopier) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.body.Write(p[:n])
	return n, err
}

type replyCopier struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (c *replyCopier) WriteHeader(status int) {
	c.status = status
	c.ResponseWriter.WriteHeader(status)
}

func (c *replyCopier) Write(p []byte) (int, error) {
	c.body.Write(p)
	return c.ResponseWriter.Write(p)
}

// Unwrap is for [http.ResponseController].
func (c *replyCopier) Unwrap() http.ResponseWriter { return c.ResponseWriter }
