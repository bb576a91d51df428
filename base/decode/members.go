package decode

import "github.com/go-json-experiment/json"

// Members splits a JSON object into its members. It returns nil for any other value.
func Members(object Raw) (members map[string]Raw) {
	if json.Unmarshal(object, &members) != nil {
		return nil
	}
	return members
}
