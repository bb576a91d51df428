package rules

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/campaign"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/pacifist"
)

const maxTests = 1000

// source is a document as its author wrote it.
type source struct {
	// Schema is for editors.
	Schema      string     `json:"$schema"`
	Name        string     `json:"name" read:"literal"`
	Version     string     `json:"version" read:"literal"`
	Description string     `json:"description" read:"text"`
	Extends     string     `json:"extends"`
	Mercy       decode.Raw `json:"mercy"`
	Pacifist    decode.Raw `json:"pacifist"`
	Campaign    decode.Raw `json:"campaign"`
	Tests       []Test     `json:"tests"`
}

// sections is the shape of what a source keeps raw.
type sections struct {
	source
	Mercy    mercy.Rules    `json:"mercy"`
	Pacifist pacifist.Rules `json:"pacifist"`
	Campaign campaign.Rules `json:"campaign"`
}

// Parse reads a document in YAML or JSON, and reports all of its mistakes, with
// their lines, in one [fault.Error]. It does not run the document's tests.
//
// find gives the set that the document extends, and then those that its foes or fights name. If it is nil, they must be built in.
func Parse(file []byte, find func(ref string) (*Set, error)) (*Set, error) {
	if find == nil {
		find = findBuiltin
	}
	input := decode.NewFile(file)
	set, err := parse(input, find)
	return set, input.Locate(err)
}

type finder = func(ref string) (*Set, error)

func parse(file *decode.File, find finder) (*Set, error) {
	var src source
	var found mistakes
	if err := cmp.Or(found.add("", file.Read(&src)), found.add("", file.CheckBlanks(new(sections)))); err != nil {
		return nil, err
	}
	d := Document{Name: names.Fold(src.Name), Version: names.Fold(src.Version), Description: src.Description, Tests: src.Tests}
	found.fields = append(found.fields, d.checkHeading()...)

	var base *Set
	if src.Extends != "" {
		var err error
		if base, err = find(src.Extends); err != nil {
			return nil, found.orMissingBase(err)
		}
		d.Mercy, d.Pacifist, d.Campaign = base.document.Mercy, base.document.Pacifist, base.document.Campaign
	}
	system, patch, wrong := src.section(base)
	if wrong != nil {
		found.fields = append(found.fields, *wrong)
		return nil, found.err()
	}

	if err := found.add("/"+string(system), d.merge(system, patch)); err != nil {
		return nil, err
	}
	if err := d.completeGroup(&found, "/"+string(system), patch, find); err != nil {
		return nil, err
	}
	set, err := compile(d, d.hashes(), false)
	if err := cmp.Or(found.add("/"+string(system), err), d.requireFights(&found, find)); err != nil {
		return nil, err
	}
	if err := found.err(); err != nil {
		return nil, err
	}
	return set, nil
}

func (d *Document) checkHeading() []fault.Field {
	var r validate.Report
	if flaw := nameFlaw(d.Name); flaw != "" {
		r.Addf("/name", "%s", flaw)
	}
	if flaw := versionFlaw(d.Version); flaw != "" && d.Version != "" {
		r.Addf("/version", "%s", flaw)
	}
	r.Text("/description", strings.Join(strings.Fields(d.Description), " "))
	r.Length("/tests", len(d.Tests), maxTests)
	for i := range d.Tests {
		r.Item("/tests", i, func() { d.Tests[i].check(&r) })
	}
	if r.OK() {
		return nil
	}
	return fault.From(r.Err(fault.InvalidRules)).Fields
}

func (t *Test) check(r *validate.Report) {
	r.OptionalName("/name", t.Name)
	if decode.IsEmpty(t.Request) {
		t.Request = nil
	} else if t.Request.Kind() != '{' {
		r.Addf("/request", "is not an object; give the body of a request")
	}
	if !decode.IsEmpty(t.Expect) && t.Expect.Kind() != '{' {
		r.Addf("/expect", "is not an object; give some of the reply's fields")
	}
}

// section picks the document's system. An empty section counts only if nothing else does.
func (src *source) section(base *Set) (System, decode.Raw, *fault.Field) {
	var system, empty System
	var patch decode.Raw
	for _, section := range []struct {
		system System
		patch  decode.Raw
	}{{Mercy, src.Mercy}, {Pacifist, src.Pacifist}, {Campaign, src.Campaign}} {
		switch {
		case section.patch == nil:
		case decode.IsEmpty(section.patch):
			empty = section.system
		case system != "":
			return "", nil, &fault.Field{Pointer: "/" + string(section.system), Message: "cannot stand beside " + string(system) + "; write one document for each system"}
		default:
			system, patch = section.system, section.patch
		}
	}
	switch {
	case system != "":
	case base != nil:
		return base.System(), nil, nil
	case empty == "":
		return "", nil, &fault.Field{Message: "the document has no rules; give a mercy, a pacifist or a campaign section, or extends"}
	default:
		system = empty
	}
	if base != nil && base.System() != system {
		return "", nil, &fault.Field{Pointer: "/extends", Message: base.ref + " is " + base.System().Noun() + "; extend " + system.Noun()}
	}
	return system, patch, nil
}

// mistakes gathers what each stage of reading finds, so that an author sees all at once.
type mistakes struct {
	fields []fault.Field
	// missing counts those of them that name a set which is not known.
	missing int
}

// add takes in an error's fields, below a pointer. It hands back an error of any
// other sort, after which there is no point in reading on.
func (m *mistakes) add(pointer string, err error) error {
	if !fault.Is(err, fault.InvalidRequest) && !fault.Is(err, fault.InvalidRules) {
		return decode.Under(pointer, err)
	}
	earlier := m.fields
	for _, field := range fault.From(decode.Under(pointer, err)).Fields {
		// A value that could not be read is not also blamed for being missing.
		if !slices.ContainsFunc(earlier, func(e fault.Field) bool { return strings.HasPrefix(field.Pointer+"/", e.Pointer+"/") }) {
			m.fields = append(m.fields, field)
		}
	}
	return nil
}

func (m *mistakes) err() error {
	switch len(m.fields) {
	case 0:
		return nil
	case m.missing:
		return fault.In(fault.UnknownRules, m.fields...)
	}
	return fault.In(fault.InvalidRules, m.fields...)
}

// orMissingBase reports a failure to find what a document extends.
func (m *mistakes) orMissingBase(err error) error {
	known, ok := errors.AsType[*fault.Error](err)
	if !ok || known.Code != fault.UnknownRules && known.Code != fault.InvalidRequest {
		return err
	}
	m.addUnfound("/extends", known)
	return m.err()
}

func (m *mistakes) addUnfound(pointer string, err *fault.Error) {
	if err.Code == fault.UnknownRules {
		m.missing++
	}
	m.fields = append(m.fields, fault.Field{Pointer: pointer, Message: err.Message})
}
