// Package seed makes seeds for requests that have none.
package seed

import (
	"math/rand/v2"
	"strconv"
)

// OrNew returns given, or a random seed if that is empty. A new one starts with
// a letter, so that no engine takes it for a number and rounds it.
func OrNew(given string) string {
	if given != "" {
		return given
	}
	return "s" + strconv.FormatUint(rand.Uint64(), 36)
}
