package console

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

// newScreen gives a console's screen that prints colour codes raw, as the classic one does.
func newScreen(t *testing.T) *os.File {
	t.Helper()
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "")
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console:", err)
	}
	handle, before := windows.Handle(screen.Fd()), modeOf(t, screen)
	t.Cleanup(func() {
		_ = windows.SetConsoleMode(handle, before)
		screen.Close()
	})
	if err := windows.SetConsoleMode(handle, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_WRAP_AT_EOL_OUTPUT); err != nil {
		t.Fatal(err)
	}
	return screen
}

func modeOf(t *testing.T, screen *os.File) (mode uint32) {
	t.Helper()
	if err := windows.GetConsoleMode(windows.Handle(screen.Fd()), &mode); err != nil {
		t.Fatal(err)
	}
	return mode
}

func TestColorIsTurnedOnInTheClassicConsole(t *testing.T) {
	screen := newScreen(t)
	want := modeOf(t, screen) | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	if !HasColor(screen) {
		t.Error("the console has no colour")
	}
	if got := modeOf(t, screen); got != want {
		t.Errorf("the mode is %#x, want %#x", got, want)
	}
}
