package compat

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/api"
	"github.com/rulesd/rulesd/test/testkit"
)

// The handlers' tests hold the server to the contract, so it is enough to compare contracts.
func TestReleasedRoutesAndFieldsRemain(t *testing.T) {
	const baseline = "testdata/openapi.yaml"
	for _, report := range contractBreaks(t, read(t, baseline), api.OpenAPI()) {
		t.Error(report)
	}
	if recording(t) {
		write(t, baseline, api.OpenAPI())
	}
}

// sameOnTheWire undoes what the contract says only for generators' sake.
var sameOnTheWire = strings.NewReplacer(
	// oasdiff takes any new format for a narrower type, but this is the widest.
	"type: integer, format: int64", "type: integer",
	// oasdiff would not compare these.
	"x-default:", "default:",
)

func contractBreaks(t *testing.T, released, contract string) []string {
	t.Helper()
	baseline, revision := filepath.Join(t.TempDir(), "released.yaml"), filepath.Join(t.TempDir(), "openapi.yaml")
	write(t, baseline, sameOnTheWire.Replace(released))
	write(t, revision, sameOnTheWire.Replace(contract))
	output, err := exec.Command(testkit.Tool(t, "oasdiff"), "breaking", baseline, revision,
		"--fail-on=WARN", "--severity-levels=testdata/severities.txt", "--allow-external-refs=false", "--format=singleline").CombinedOutput()
	if err != nil {
		return []string{string(output)}
	}
	return nil
}

func TestTheRouteCheckTellsBreaksFromAdditions(t *testing.T) {
	const contract = `openapi: 3.0.3
info: {title: sample, version: "1"}
paths:
  /strike:
    post:
      parameters: [{name: dry_run, in: query, schema: {type: boolean}}]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {seed: {type: string, maxLength: 200}, fights: {type: integer, default: 10}, at: {type: number}}}
      responses:
        "200":
          description: ok
          headers: {Replayed: {schema: {type: string}}}
          content:
            application/json:
              schema: {type: object, required: [outcome], properties: {outcome: {type: string, enum: [hit, miss]}, trace: {type: string}, times: {type: integer, maximum: 50, default: 1}}}
        "409": {description: conflict}
`
	checkEdits(t, contract, []edit{
		{"a moved route", "/strike", "/blow", true},
		{"a renamed parameter", "dry_run", "trial", true},
		{"a renamed request field", "seed", "luck", true},
		{"a newly required field", "{type: object, properties", "{type: object, required: [seed], properties", true},
		{"a lower limit", "maxLength: 200", "maxLength: 100", true},
		{"another default", "default: 10", "default: 20", true},
		{"a lost default", ", default: 10", "", true},
		{"the same default as an extension", "default: 10", "x-default: 10", false},
		{"another default as an extension", "default: 10", "x-default: 20", true},
		{"a narrower number", "type: number", "type: number, format: float", true},
		{"a number made whole", "type: number", "type: integer, format: int64", true},
		{"the widest integer", "type: integer", "type: integer, format: int64", false},
		{"a narrower integer", "type: integer", "type: integer, format: int32", true},
		{"a renamed optional reply field", "trace", "steps", true},
		{"a reply field of another type", "trace: {type: string}", "trace: {type: integer}", true},
		{"a renamed reply value", "miss", "whiff", true},
		// The contract spells rule parameters out only where a whole document is the reply.
		{"a narrower parameter", "maximum: 50", "maximum: 5", true},
		{"a parameter with another default", "50, default: 1", "50, default: 2", true},
		{"a wider parameter", "maximum: 50", "maximum: 500", false},
		{"a renamed header", "Replayed", "Repeated", true},
		{"a lost status", `"409"`, `"422"`, true},
		{"a new request field", "seed:", "owner: {type: string}, seed:", false},
		{"a new reply field", "trace:", "part: {type: string}, trace:", false},
		{"a new reply value", "miss", "miss, dodge", false},
	}, func(t *testing.T, edited string) []string { return contractBreaks(t, contract, edited) })
}
