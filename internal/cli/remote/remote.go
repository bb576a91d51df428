// Package remote reaches a running rulesd's rule versions over HTTP, with the
// same methods, replies and errors as a referee on a database.
package remote

import (
	"bytes"
	"cmp"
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
	"github.com/rulesd/rulesd/internal/referee"
	"github.com/rulesd/rulesd/internal/support/encode"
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

// Names lists the rule sets.
func (s *Server) Names(ctx context.Context) (*referee.Names, error) {
	return call[referee.Names](ctx, s, http.MethodGet, "/v1/rules", nil)
}

// Versions lists a name's versions.
func (s *Server) Versions(ctx context.Context, name string) (*referee.Versions, error) {
	if _, _, err := rules.SplitRef(name); err != nil {
		return nil, err
	}
	return call[referee.Versions](ctx, s, http.MethodGet, "/v1/rules/"+url.PathEscape(name), nil)
}

// Find fetches the set that "name@version" or "name" stands for.
func (s *Server) Find(ctx context.Context, ref string) (*rules.Set, error) {
	name, version, err := rules.SplitRef(ref)
	if err != nil {
		return nil, err
	}
	document, header, err := s.exchange(ctx, http.MethodGet, "/v1/rules/"+name+"/"+cmp.Or(version, "current"), nil)
	if err != nil {
		return nil, err
	}
	set, err := rules.Restore(document, header.Get("Rules-Hash"))
	if err != nil {
		return nil, fmt.Errorf("the server's %s cannot be read (%s); use a rulesd as new as the server's", ref, err.Error())
	}
	return set, nil
}

// Publish sends a document as it is, so that mistakes keep their lines.
func (s *Server) Publish(ctx context.Context, file []byte, options referee.PublishOptions) (*referee.Publication, error) {
	path := fmt.Sprintf("/v1/rules?dry_run=%t&current=%t", options.DryRun, options.Current)
	return call[referee.Publication](ctx, s, http.MethodPost, path, file)
}

// Promote makes a stored version current.
func (s *Server) Promote(ctx context.Context, name string, request *referee.PromoteRequest) (*referee.Promotion, error) {
	if _, _, err := rules.SplitRef(name); err != nil {
		return nil, err
	}
	return call[referee.Promotion](ctx, s, http.MethodPut, "/v1/rules/"+url.PathEscape(name)+"/current", encode.JSON(request))
}

func call[Reply any](ctx context.Context, s *Server, method, path string, body []byte) (*Reply, error) {
	text, _, err := s.exchange(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	reply := new(Reply)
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
		return nil, nil, refusal(response, text)
	}
	return text, response.Header, nil
}

func refusal(response *http.Response, body []byte) error {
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
	case problem.Code == "forbidden":
		problem.Detail = "this needs an author key, and the one given is a play key; give another with --key or RULESD_KEY"
	}
	return &fault.Error{Code: problem.Code, Message: problem.Detail, Fields: problem.Errors}
}
