package cli

import (
	"bytes"
	"testing"

	"github.com/rulesd/rulesd/internal/contract"
)

func TestSchemaPrintsWhatTheServerPublishes(t *testing.T) {
	documents, err := contract.Publish()
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	if code := Run(t.Context(), "", []string{"schema"}, nil, &stdout, &stderr); code != 0 || !bytes.Equal(stdout.Bytes(), documents.RuleSchema) {
		t.Errorf("exit code %d, output %.200s, errors %s", code, &stdout, &stderr)
	}
}
