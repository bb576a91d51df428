package handlers

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/rulesd/rulesd/base/fault"
)

func TestTheLabSlotIsFreedByATimeoutAndByAPanic(t *testing.T) {
	slot := &labSlot{taken: make(chan struct{}, 1), wait: time.Second, budget: time.Millisecond}
	func() {
		defer func() { _ = recover() }()
		_ = slot.run(t.Context(), func(context.Context) error { panic("a fault") })
	}()
	for range 2 {
		err := slot.run(t.Context(), func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		if !fault.Is(err, fault.InvalidRequest) || !strings.Contains(err.Error(), "ask for less") {
			t.Errorf("got %v, want the refusal of a call that ran out of time", err)
		}
	}
}
