package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes reports whether the terminal now obeys colour codes. The classic console prints them
// until it is asked not to, and refuses that before Windows 10 or in its legacy mode.
// The mode is left on, since other programs may be writing to the same console.
func enableEscapes(terminal *os.File) bool {
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
