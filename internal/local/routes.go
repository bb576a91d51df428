package local

import (
	"net/url"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/operations"
)

var play = operations.Play()

// readRequest finds the operation of a route, and binds its request.
func readRequest(method, target string, body []byte) (op operations.Any, request any, err error) {
	path, query, _ := strings.Cut(target, "?")
	for _, op := range play {
		info := op.Info()
		parameters, matches := match(info.Path, path)
		if !matches || info.Method != method {
			continue
		}
		request, err = op.BindURL(func(parameter string) string { return parameters[parameter] }, query)
		if err != nil {
			return nil, nil, err
		}
		return op, request, op.BindBody(request, body, nil)
	}
	routes := make([]string, len(play))
	for i, op := range play {
		routes[i] = op.Info().Method + " " + op.Info().Path
	}
	return nil, nil, fault.New(operations.CodeUnknownRoute, "only play routes work with no server: %s", names.Unknown("route", method+" "+path, routes))
}

// match fills a pattern's {parameters} from a path.
func match(pattern, path string) (parameters map[string]string, ok bool) {
	if !strings.Contains(pattern, "{") {
		return nil, pattern == path
	}
	wanted, given := strings.Split(pattern, "/"), strings.Split(path, "/")
	if len(wanted) != len(given) {
		return nil, false
	}
	parameters = map[string]string{}
	for i, segment := range wanted {
		value, err := url.PathUnescape(given[i])
		switch name := strings.Trim(segment, "{}"); {
		case err != nil, name == segment && value != segment:
			return nil, false
		case name != segment:
			parameters[name] = value
		}
	}
	return parameters, true
}
