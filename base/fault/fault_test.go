package fault_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/base/fault"
)

func TestTheFirstFieldSumsUpTheError(t *testing.T) {
	err := fault.In(fault.InvalidRequest,
		fault.Field{Pointer: "/bodies/half~1orc/kind", Message: "is required"},
		fault.Field{Pointer: "/seed", Message: "is too long"})
	if want := "bodies.half/orc.kind: is required (and 1 more)"; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
}

func TestFromFindsAWrappedFault(t *testing.T) {
	err := fmt.Errorf("publishing: %w", fault.New(fault.NameReserved, "taken"))
	if fault.From(err).Code != fault.NameReserved || !fault.Is(err, fault.NameReserved) || fault.Is(err, fault.Busy) {
		t.Errorf("the code of %v was lost", err)
	}
}

func TestFromHidesForeignErrors(t *testing.T) {
	got := fault.From(io.ErrClosedPipe)
	if got.Code != fault.Internal || strings.Contains(got.Message, "pipe") || !strings.Contains(got.Error(), "pipe") {
		t.Errorf("got %+v, want an internal fault with the cause kept out of its message", got)
	}
}

func TestAnErrorFitsInAReplyWhateverItRepeats(t *testing.T) {
	for _, letter := range []string{"x", "\x01", `"`, "é"} {
		for _, length := range []int{300, 1200, 900_000} {
			text := strings.Repeat(letter, length)
			err := fault.In(fault.InvalidRules, slices.Repeat([]fault.Field{{Pointer: "/" + text, Message: text}}, 200)...)
			reply, _ := json.Marshal([]any{err.Message, err.Fields})
			if len(reply) > 63_000 || len(err.Fields) == 0 || !strings.HasSuffix(err.Message, "(and 199 more)") {
				t.Errorf("%d of %q: %d fields in %d bytes", length, letter, len(err.Fields), len(reply))
			}
		}
	}
	if kept := fault.In(fault.InvalidRules, slices.Repeat([]fault.Field{{Pointer: "/a", Message: strings.Repeat("x", 200)}}, 100)...).Fields; len(kept) != 100 {
		t.Errorf("%d of 100 ordinary mistakes were kept", len(kept))
	}
}
