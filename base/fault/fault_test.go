package fault_test

import (
	"fmt"
	"io"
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
