package operations

import "github.com/rulesd/rulesd/base/fault"

const (
	// CodeUnknownRoute is for a request that matches no operation.
	CodeUnknownRoute fault.Code = "unknown_route"
	// CodeForbidden is for a caller who asks for more than a token or key opens.
	CodeForbidden fault.Code = "forbidden"
)

// Status is the HTTP status of an operation's error. The numbers are spelt out, since this package must not link net/http.
func Status(code fault.Code) int {
	switch code {
	case fault.Unreadable:
		return 400
	case CodeForbidden:
		return 403
	case CodeUnknownRoute, fault.UnknownRules, fault.UnknownRecord:
		return 404
	case fault.IDConflict, fault.VersionExists, fault.NameReserved, fault.RulesDiffer:
		return 409
	case fault.TooLarge:
		return 413
	case fault.InvalidRequest, fault.InvalidRules, fault.InvalidState, fault.TestsFailed:
		return 422
	case fault.StorageUnavailable, fault.Busy:
		return 503
	}
	return 500
}
