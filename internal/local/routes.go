package local

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/operations"
)

var play = operations.Play()

// readRequest needs no validator, since no play request has a tag for it.
func readRequest(method, target string, body []byte) (op operations.Any, request any, err error) {
	path, query, _ := strings.Cut(target, "?")
	for _, op := range play {
		info := op.Info()
		parameters, matches := match(info.Path, path)
		if !matches || info.Method != method {
			continue
		}
		request = op.NewRequest()
		if inPath, ok := request.(operations.PathRequest); ok {
			for name, field := range inPath.PathFields() {
				*field = parameters[name]
			}
		}
		if !info.HasBody() {
			return op, request, decode.Query(query, request)
		}
		if query != "" {
			err = decode.Query(query, new(struct{}))
		}
		return op, request, cmp.Or(err, decode.Read(body, request))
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
