package referee_test

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/ledger"
	"github.com/rulesd/rulesd/referee"
	"github.com/rulesd/rulesd/rules"
)

// spy is a ledger that notes its calls, and can be made to fail.
type spy struct {
	ledger.Memory
	calls              []string
	readErr, appendErr error
}

func (s *spy) Append(ctx context.Context, r ledger.Record) (ledger.Record, bool, error) {
	s.calls = append(s.calls, "append")
	if s.appendErr != nil {
		return ledger.Record{}, false, s.appendErr
	}
	return s.Memory.Append(ctx, r)
}

func (s *spy) Record(ctx context.Context, id string) (ledger.Record, bool, error) {
	s.calls = append(s.calls, "read")
	if s.readErr != nil {
		return ledger.Record{}, false, s.readErr
	}
	return s.Memory.Record(ctx, id)
}

func (s *spy) Encounter(ctx context.Context, playthrough, encounter string) (ledger.Record, bool, error) {
	s.calls = append(s.calls, "read")
	if s.readErr != nil {
		return ledger.Record{}, false, s.readErr
	}
	return s.Memory.Encounter(ctx, playthrough, encounter)
}

// parse takes YAML, with "; " for a new line.
func parse[Request any](t *testing.T, yaml string) *Request {
	t.Helper()
	request := new(Request)
	if err := decode.Read([]byte(strings.ReplaceAll(yaml, "; ", "\n")), request); err != nil {
		t.Fatalf("reading %s: %v", yaml, err)
	}
	return request
}

func document(t *testing.T, yaml string) *rules.Set {
	t.Helper()
	set, err := rules.Parse([]byte(strings.ReplaceAll(yaml, "; ", "\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func ask[Request, Reply any](t *testing.T, call func(context.Context, *Request) (*Reply, error), request *Request) *Reply {
	t.Helper()
	reply, err := call(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func advance(t *testing.T, ref *referee.Referee, yaml string) *referee.AdvanceReply {
	t.Helper()
	return ask(t, ref.Advance, parse[referee.AdvanceRequest](t, yaml))
}

func strike(t *testing.T, ref *referee.Referee, yaml string) *referee.StrikeReply {
	t.Helper()
	return ask(t, ref.Strike, parse[referee.StrikeRequest](t, yaml))
}

func wantFault(t *testing.T, err error, code fault.Code, pointer string) {
	t.Helper()
	if !fault.Is(err, code) || pointer != "" && fault.From(err).Fields[0].Pointer != pointer {
		t.Errorf("got the error %v, want %s at %q", err, code, pointer)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
