package handlers

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/contract"
)

// declaredCodes reads the constants of type fault.Code out of the source.
func declaredCodes(t *testing.T) (codes []fault.Code) {
	t.Helper()
	shallow, _ := filepath.Glob("../*/*.go")
	deep, _ := filepath.Glob("../*/*/*.go")
	deeper, _ := filepath.Glob("../*/*/*/*.go")
	for _, name := range slices.Concat(shallow, deep, deeper) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range codeConstant.FindAllSubmatch(text, -1) {
			codes = append(codes, fault.Code(match[1]))
		}
	}
	return codes
}

var codeConstant = regexp.MustCompile(`\w +(?:fault\.)?Code = "(\w+)"`)

func TestContractHasEveryErrorCodeUnderItsStatus(t *testing.T) {
	spec, err := contract.Load()
	if err != nil {
		t.Fatal(err)
	}
	var described []fault.Code
	for _, code := range spec.Components.Schemas["ErrorCode"].Value.Enum {
		described = append(described, fault.Code(code.(string)))
	}
	slices.Sort(described)
	// Replay has codes of its own for the records that it skips. They are never errors.
	skips := spec.Components.Schemas["SkippedRecord"].Value.Properties["code"].Value.Description
	declared := slices.DeleteFunc(declaredCodes(t), func(code fault.Code) bool { return strings.Contains(skips, "`"+string(code)+"`") })
	if diff := cmp.Diff(described, slices.Sorted(slices.Values(declared))); diff != "" {
		t.Errorf("(-contract +source)\n%s", diff)
	}

	// A strike can be refused with every status that an operation can.
	responses := spec.Paths.Value("/v1/mercy/strike").Post.Responses
	for _, code := range described {
		status := statusOf(code)
		explanation, mention := strings.ReplaceAll(spec.Info.Description, "\n", " "), strconv.Itoa(status)+" `"+string(code)+"`"
		if response := responses.Status(status); response != nil {
			explanation, mention = *response.Value.Description, "`"+string(code)+"`:"
		}
		if !strings.Contains(explanation, mention) {
			t.Errorf("the contract does not explain %s under status %d", code, status)
		}
	}
}

func TestCheckingLogsAnUndescribedReplyAndStillSendsIt(t *testing.T) {
	const reply = `{"status":"ok","uptime":3}`
	var log bytes.Buffer
	s := &server{log: zerolog.New(&log), metrics: newMetrics(newAdmission(1), nil)}
	router := chi.NewRouter()
	router.Use(s.checkContract, s.observe)
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { send(w, http.StatusOK, typeJSON, []byte(reply)) })

	recorder := httptest.NewRecorder()
	router.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/healthz", nil))
	if recorder.Code != http.StatusOK || recorder.Body.String() != reply {
		t.Errorf("got %d %s, want the reply unaltered", recorder.Code, recorder.Body)
	}
	if !regexp.MustCompile(`"level":"error".*uptime.*reply departs from the contract`).Match(log.Bytes()) {
		t.Errorf("the log has no error:\n%s", &log)
	}
}
