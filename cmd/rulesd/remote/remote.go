// Package remote runs operations on a rulesd over HTTP, with the same replies
// and errors as in this process.
package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/rules"
)

const (
	callTimeout   = time.Minute
	maxReplyBytes = 64 << 20
)

// Server is a rulesd somewhere else.
type Server struct {
	base, key string
	client    *http.Client
}

// New takes a server's URL, and its key if it wants one.
func New(address, key string) (*Server, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" {
		return nil, errors.New("give a URL such as http://127.0.0.1:8080")
	}
	// Following a redirect would turn a POST into a GET, and seem to succeed.
	client := &http.Client{Timeout: callTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Server{base: strings.TrimSuffix(address, "/"), key: strings.TrimSpace(key), client: client}, nil
}

// Run sends an operation's request to its route, and returns its reply.
func (s *Server) Run(ctx context.Context, op operations.Any, request any) (any, error) {
	target, body := op.Unbind(request)
	text, header, err := s.exchange(ctx, op.Info().Method, target, body)
	if err != nil {
		return nil, err
	}
	if op == operations.GetRules {
		set, err := rules.Restore(text, header.Get("Rules-Hash"))
		if err != nil {
			return nil, fmt.Errorf("the server's %s cannot be read (%s); use a rulesd as new as the server's", request.(*operations.VersionRequest).Name, err.Error())
		}
		return set, nil
	}
	reply := op.NewReply()
	if err := json.Unmarshal(text, reply); err != nil {
		return nil, fmt.Errorf("the reply is not one of rulesd's; check --server: %w", err)
	}
	return reply, nil
}

func (s *Server) exchange(ctx context.Context, method, path string, body []byte) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, nil, fmt.Errorf("the server cannot be reached; check --server, and that it is running: %w", err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, nil, fmt.Errorf("the server's reply was cut short: %w", err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, nil, errorOf(response, text)
	}
	return text, response.Header, nil
}

func errorOf(response *http.Response, body []byte) error {
	var problem struct {
		Code   fault.Code    `json:"code"`
		Detail string        `json:"detail"`
		Errors []fault.Field `json:"errors"`
	}
	switch {
	case json.Unmarshal(body, &problem) != nil || problem.Code == "":
		return fmt.Errorf("the server answered %s, and not as rulesd would; check --server", response.Status)
	case response.StatusCode == http.StatusUnauthorized:
		problem.Detail = "the server wants a key that it knows; give one with --key or RULESD_KEY"
	case problem.Code == operations.CodeForbidden:
		problem.Detail = "this needs an author key, and the one given is a play key; give another with --key or RULESD_KEY"
	}
	return &fault.Error{Code: problem.Code, Message: problem.Detail, Fields: problem.Errors}
}
