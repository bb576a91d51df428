package names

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
