package operations

import "github.com/rulesd/rulesd/internal/registry"

// PathRequest is a request with fields in its route's path.
type PathRequest interface {
	// PathFields gives each of those fields, by its parameter's name.
	PathFields() map[string]*string
}

// IDRequest names a record or a playthrough.
type IDRequest struct {
	ID string `json:"-"`
}

// PathFields implements [PathRequest].
func (r *IDRequest) PathFields() map[string]*string { return map[string]*string{"id": &r.ID} }

// OwnerRequest names a player's account.
type OwnerRequest struct {
	Owner string `json:"-"`
}

// PathFields implements [PathRequest].
func (r *OwnerRequest) PathFields() map[string]*string { return map[string]*string{"owner": &r.Owner} }

// NameRequest names a rule set.
type NameRequest struct {
	Name string `json:"-"`
}

// PathFields implements [PathRequest].
func (r *NameRequest) PathFields() map[string]*string { return map[string]*string{"name": &r.Name} }

// VersionRequest names one version of a rule set, which may be "current".
type VersionRequest struct {
	Name, Version string `json:"-"`
}

// PathFields implements [PathRequest].
func (r *VersionRequest) PathFields() map[string]*string {
	return map[string]*string{"name": &r.Name, "version": &r.Version}
}

// PromoteRequest names the version to make current.
type PromoteRequest struct {
	Name    string `json:"-"`
	Version string `json:"version" read:"required,literal"`
}

// PathFields implements [PathRequest].
func (r *PromoteRequest) PathFields() map[string]*string { return map[string]*string{"name": &r.Name} }

// PublishRequest has its options in the query. Its body is the document as it
// was written, so that mistakes keep their lines.
type PublishRequest struct {
	registry.PublishOptions
	Document []byte `json:"-"`
}
