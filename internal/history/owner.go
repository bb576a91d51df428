package history

import "regexp"

// ownerField cannot match inside a string, where each quote has a backslash before it.
var ownerField = regexp.MustCompile(`"owner"\s*:\s*"(?:[^"\\]|\\.)*"`)

// HideOwner is for a caller who may not learn whose record it is. The request and the reply hold the owner too.
func (r *Record) HideOwner() {
	if r.Owner == "" {
		return
	}
	blank := []byte(`"owner":""`)
	r.Owner, r.Request, r.Reply = "", ownerField.ReplaceAllLiteral(r.Request, blank), ownerField.ReplaceAllLiteral(r.Reply, blank)
}
