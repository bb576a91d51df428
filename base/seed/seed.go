// Package seed makes seeds for requests that have none.
package seed

import "strconv"

// OrNew returns given, or a random seed if that is empty. A new one starts with
// a letter, so that no engine takes it for a number and rounds it.
func OrNew(given string) string {
	if given != "" {
		return given
	}
	return "s" + strconv.FormatUint(random(), 36)
}
