// Package api holds rulesd's OpenAPI contract.
package api

import _ "embed"

//go:embed openapi.yaml
var contract string

// OpenAPI returns the contract, in YAML.
func OpenAPI() string { return contract }
