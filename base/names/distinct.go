package names

import (
	"fmt"
	"strings"
)

// Distinct drops empty names, and all but the first spelling of each. It never returns nil.
func Distinct(list []string) []string {
	kept, seen := []string{}, map[string]bool{"": true}
	for _, name := range list {
		if key := Fold(name); !seen[key] {
			kept, seen[key] = append(kept, name), true
		}
	}
	return kept
}

const mostListed = 8

// Few lists the first names and counts the rest, so that a message stays short however many there are.
func Few(list []string) string {
	if len(list) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:mostListed], ", "), len(list)-mostListed)
	}
	return strings.Join(list, ", ")
}
