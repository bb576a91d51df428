// Package rules treats rule sets as documents: it parses, extends, hashes and
// compares them, and holds the built-in ones. A [Set] gives the core that plays it.
package rules

import (
	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
)

// System is what a rule set referees: a kind of combat, or a whole game.
type System string

// The systems. Each is also the name of a document's section.
const (
	Mercy    System = "mercy"
	Pacifist System = "pacifist"
	Campaign System = "campaign"
)

// Noun is such as "a mercy set", for messages.
func (s System) Noun() string {
	if s == Campaign {
		return "a campaign"
	}
	return "a " + string(s) + " set"
}

// Document is one whole version, with its defaults and what it extends filled
// in. Exactly one of Mercy, Pacifist and Campaign is set.
type Document struct {
	Name        string          `json:"name"`
	Version     string          `json:"version"`
	Description string          `json:"description,omitzero" read:"text"`
	Mercy       *mercy.Rules    `json:"mercy,omitzero"`
	Pacifist    *pacifist.Rules `json:"pacifist,omitzero"`
	Campaign    *campaign.Rules `json:"campaign,omitzero"`
	Tests       []Test          `json:"tests"`
}

// Test is a request, and a part of the reply that it must get. Both are JSON.
type Test struct {
	Name    string     `json:"name" read:"required,text"`
	Request decode.Raw `json:"request,omitzero"`
	Expect  decode.Raw `json:"expect" read:"required"`
}

// Set is a checked rule version, ready to play. It is safe for concurrent use.
type Set struct {
	document Document
	ref      string
	hashes   hashes
	mercy    *mercy.Core
	pacifist *pacifist.Core
	campaign *campaign.Core
}

// Restore loads the JSON of a stored [Document] under the hash that it was
// stored with. It fills in no default, so a version keeps its meaning when a
// later release changes one.
func Restore(document []byte, hash string) (*Set, error) {
	var d Document
	if err := stored.ReadDocument(document, &d); err != nil {
		return nil, err
	}
	return compile(d, hashes{hash, d.mechanicsHash(hash)}, false)
}

// compile's errors point into the document's section.
func compile(d Document, h hashes, draft bool) (s *Set, err error) {
	s = &Set{document: d, ref: d.Name + "@" + d.Version, hashes: h}
	switch {
	case d.Mercy != nil:
		s.mercy, err = mercy.Compile(*d.Mercy)
	case d.Pacifist != nil:
		s.pacifist, err = pacifist.Compile(*d.Pacifist, pacifist.Origin{Rules: s.ref, Hash: h.content, MechanicsHash: h.mechanics, Draft: draft})
	case d.Campaign != nil:
		s.campaign, err = campaign.Compile(*d.Campaign)
	default:
		err = fault.New(fault.InvalidRules, "the document has no mercy, pacifist or campaign section")
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// section is the document's parameters alone, as JSON.
func (d *Document) section() []byte {
	switch {
	case d.Mercy != nil:
		return encode.JSON(d.Mercy)
	case d.Campaign != nil:
		return encode.JSON(d.Campaign)
	}
	return encode.JSON(d.Pacifist)
}

// Name is the name that all of this set's versions share.
func (s *Set) Name() string { return s.document.Name }

// Version is empty if the document left it out.
func (s *Set) Version() string { return s.document.Version }

// String gives the full form, such as "kern@1".
func (s *Set) String() string { return s.ref }

// Hash identifies the parameters. The name, version, description and tests are not part of it.
func (s *Set) Hash() string { return s.hashes.content }

// MechanicsHash is the Hash that a pacifist set would have with no words for people, such as captions. No other set has one.
func (s *Set) MechanicsHash() string { return s.hashes.mechanics }

// System says which of [Set.Mercy], [Set.Pacifist] and [Set.Campaign] gives a core.
func (s *Set) System() System {
	switch {
	case s.mercy != nil:
		return Mercy
	case s.campaign != nil:
		return Campaign
	}
	return Pacifist
}

// Mercy returns the core of a mercy set, or nil.
func (s *Set) Mercy() *mercy.Core { return s.mercy }

// Pacifist returns the core of a pacifist set, or nil.
func (s *Set) Pacifist() *pacifist.Core { return s.pacifist }

// Campaign returns the core of a campaign, or nil.
func (s *Set) Campaign() *campaign.Core { return s.campaign }

// Document shares its sections and tests with the set, so the caller must not change them.
func (s *Set) Document() Document { return s.document }

// WithVersion returns the same content under another version.
func (s *Set) WithVersion(version string) (*Set, error) {
	if flaw := versionFlaw(version); flaw != "" {
		return nil, fault.At(fault.InvalidRules, "/version", "%s", flaw)
	}
	d := s.document
	d.Version = version
	return compile(d, s.hashes, false)
}

// Override merges a JSON object over the set's section and checks the outcome
// like a document. The new set keeps this one's name and hash, and its
// encounters are drafts. Errors point into the patch.
func (s *Set) Override(patch []byte) (*Set, error) {
	var found mistakes
	d := s.document
	if err := found.add("", d.merge(s.System(), patch)); err != nil {
		return nil, err
	}
	if err := d.completeGroup(&found, "", patch, s.findForOverride); err != nil {
		return nil, err
	}
	changed, err := compile(d, s.hashes, true)
	if err := found.add("", err); err != nil {
		return nil, err
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return changed, nil
}
