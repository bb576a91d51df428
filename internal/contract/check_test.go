package contract

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func wantDeparture(t *testing.T, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
		t.Errorf("got %v, want a departure that says %q", err, want)
	}
}

func TestCheckReply(t *testing.T) {
	const (
		typeJSON, typeProblem = "application/json", "application/problem+json"
		list                  = `{"rules": [{"name": "kern", "system": "pacifist", "current": "1", "builtin": true}]}`
		problem               = `{"type": "about:blank", "title": "No", "status": 404, "code": "unknown_route", "detail": "no", "errors": []}`
	)
	for name, c := range map[string]struct {
		method, route     string
		status            int
		contentType, body string
		want              string
	}{
		"as described":           {"GET", "/v1/rules", 200, typeJSON, list, ""},
		"a head":                 {"HEAD", "/v1/rules", 200, typeJSON, "", ""},
		"a page":                 {"GET", "/", 200, "text/html; charset=utf-8", "<p>", ""},
		"a preflight":            {"OPTIONS", "", 200, "", "", ""},
		"a refusal by no route":  {"GET", "", 404, typeProblem, problem, ""},
		"an undescribed field":   {"GET", "/v1/rules", 200, typeJSON, strings.Replace(list, `"name"`, `"age": 3, "name"`, 1), `/rules/0: property "age"`},
		"a missing field":        {"GET", "/v1/rules", 200, typeJSON, `{}`, `"rules" is missing`},
		"an undescribed value":   {"GET", "/v1/rules", 200, typeJSON, strings.Replace(list, "pacifist", "stealth", 1), "/rules/0/system"},
		"a null list":            {"GET", "/v1/rules", 200, typeJSON, `{"rules": null}`, "/rules"},
		"an undescribed status":  {"GET", "/v1/rules", 409, typeProblem, problem, "status is not supported"},
		"a missing header":       {"GET", "/v1/rules", 503, typeProblem, problem, "Retry-After"},
		"another content type":   {"GET", "/", 200, "image/png", "", "Content-Type"},
		"an undescribed route":   {"GET", "/v1/secrets", 200, typeJSON, `{}`, "no operation GET /v1/secrets"},
		"an undescribed method":  {"DELETE", "/v1/rules", 200, typeJSON, `{}`, "no operation DELETE /v1/rules"},
		"plain text by no route": {"GET", "", 404, "text/plain", "not found", "not a problem"},
		"an undescribed code":    {"GET", "", 404, typeProblem, strings.Replace(problem, "unknown_route", "lost", 1), "/code"},
	} {
		t.Run(name, func(t *testing.T) {
			x := Exchange{
				Request: httptest.NewRequest(c.method, "/", nil), Route: c.route, Status: c.status, ReplyBody: []byte(c.body),
				ReplyHeader: http.Header{"Content-Type": {c.contentType}, "X-Request-Id": {"1"}},
			}
			wantDeparture(t, x.CheckReply(), c.want)
		})
	}
}

func TestCheckRequest(t *testing.T) {
	const recovery = "/v1/mercy/recover"
	for name, c := range map[string]struct{ method, target, body, want string }{
		"clean, with no content type": {"POST", recovery, `{"target": {"body": "human"}}`, ""},
		"a document in YAML":          {"POST", "/v1/rules?dry_run=true", "name: mine\nextends: kern\n", ""},
		"a number as text":            {"POST", recovery, `{"target": {"body": "human", "pain": "0.5"}}`, "/target/pain"},
		"a key in another case":       {"POST", recovery, `{"target": {"body": "human"}, "elapsedHours": 1}`, `"elapsedHours"`},
		"a trailing comma":            {"POST", recovery, `{"target": {"body": "human"},}`, "decode"},
		"YAML where JSON belongs":     {"POST", recovery, "target: {body: human}", "decode"},
		"a parameter in another case": {"POST", "/v1/rules?dryRun=true", "name: mine\nextends: kern\n", `"dryRun"`},
		"a value in another case":     {"GET", "/v1/stats?kind=Strike", "", "parameter kind"},
	} {
		t.Run(name, func(t *testing.T) {
			x := Exchange{Request: httptest.NewRequest(c.method, c.target, nil), RequestBody: []byte(c.body)}
			x.Route = x.Request.URL.Path
			wantDeparture(t, x.CheckRequest(), c.want)
		})
	}
}

func TestADepartureDoesNotQuoteTheBody(t *testing.T) {
	x := Exchange{
		Request: httptest.NewRequest(http.MethodPost, "/", nil), Route: "/v1/mercy/recover",
		RequestBody: []byte(`{"target": {"body": "private", "Pain": 0}}`),
	}
	if err := x.CheckRequest(); err == nil || strings.Contains(err.Error(), "private") {
		t.Errorf("got %v, want a departure that leaves the values out", err)
	}
}
