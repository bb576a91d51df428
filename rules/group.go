package rules

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/pacifist"
)

// A group is stored whole: reading its document copies each foe's rules into it.

// writtenFoes is a patch's foes, before their own rules have been given their defaults.
type writtenFoes struct {
	Foes []struct {
		Name     decode.Raw `json:"name"`
		Rules    decode.Raw `json:"rules"`
		Pacifist decode.Raw `json:"pacifist"`
	} `json:"foes"`
}

// completeGroup follows the merge of a patch, and does nothing unless the document is a group.
// It notes mistakes below pointer, and returns any other error.
func (d *Document) completeGroup(found *mistakes, pointer string, patch decode.Raw, find finder) error {
	if d.Pacifist == nil || len(d.Pacifist.Foes) == 0 || len(d.Pacifist.Foes) > pacifist.MaxFoes {
		return nil
	}
	var written writtenFoes
	_ = decode.Read(patch, &written) // every other parameter is unknown here; the merge has reported the real mistakes
	size := 0
	for i := range min(len(written.Foes), len(d.Pacifist.Foes)) {
		foe := &d.Pacifist.Foes[i]
		if err := completeFoe(found, pointer+"/foes/"+strconv.Itoa(i), foe, written.Foes[i].Pacifist, find); err != nil {
			return err
		}
		size += len(encode.JSON(foe))
		if size > decode.MaxBytes {
			return found.add(pointer, fault.At(fault.InvalidRules, "/foes", "have over 1 MiB of rules together; use fewer foes, or smaller ones"))
		}
	}
	return found.add(pointer, refuseIdleParameters(*d.Pacifist))
}

func completeFoe(found *mistakes, pointer string, foe *pacifist.Foe, written decode.Raw, find finder) error {
	foe.Pacifist = nil
	if !decode.IsEmpty(written) {
		foe.Pacifist, _ = mergePacifist(written, nil) // Its mistakes were reported when the group was read.
	}
	if foe.Rules == "" {
		return nil
	}
	mistake := func(format string, args ...any) error {
		return found.add(pointer, fault.At(fault.InvalidRules, "/rules", format, args...))
	}
	set, err := find(foe.Rules)
	switch unknown := fault.Is(err, fault.UnknownRules); {
	case unknown && foe.Pacifist != nil: // a fetched group, on a server that lacks the set
		return nil
	case unknown || fault.Is(err, fault.InvalidRequest):
		found.addUnfound(pointer+"/rules", fault.From(err))
		return nil
	case err != nil:
		return err
	case set.System() != Pacifist:
		return mistake("%s", notPacifist(set))
	case foe.Pacifist != nil && !bytes.Equal(encode.JSON(foe.Pacifist), set.document.section()):
		return mistake("%s differs from the rules written out under pacifist; keep one of the two", set)
	}
	foe.Rules, foe.Pacifist = set.ref, set.document.Pacifist
	return nil
}

// refuseIdleParameters reports what a group would ignore, since each foe has its own.
func refuseIdleParameters(group pacifist.Rules) error {
	group.Foes, group.Labels, group.Captions, group.Boss.Name, group.Retry.Attempts = nil, nil, pacifist.Captions{}, "", 0
	group.Clock, group.Endings = "", nil
	idle := pacifistDefaults
	idle.Outcomes = pacifist.Outcomes{Spared: new(pacifist.Outcome), Defeated: new(pacifist.Outcome)}
	if group.DefaultDamage != "" { // Its damage then has only what it lists.
		idle.Damage = nil
	}
	var fields []fault.Field
	for _, change := range diff(nil, "", encode.JSON(&idle), encode.JSON(&group)) {
		section, _, _ := strings.Cut(change.Parameter, ".")
		if section == "boss" || section == "retry" {
			section = strings.ReplaceAll(change.Parameter, ".", "/")
		}
		fields = append(fields, fault.Field{Pointer: "/" + section, Message: "does nothing in a group, where each foe has its own; move it to the foe's rules"})
	}
	if len(fields) == 0 {
		return nil
	}
	return fault.In(fault.InvalidRules, slices.Compact(fields)...)
}

// findForOverride knows the sets that this group's foes came from, and the built-in ones.
func (s *Set) findForOverride(ref string) (*Set, error) {
	name, version, err := SplitRef(ref)
	if err != nil {
		return nil, err
	}
	for _, foe := range s.document.Pacifist.Foes {
		if foeName, foeVersion, _ := SplitRef(foe.Rules); foeName == name && cmp.Or(version, foeVersion) == foeVersion {
			return &Set{document: Document{Pacifist: foe.Pacifist}, ref: foe.Rules}, nil
		}
	}
	if set, found := Builtin(ref); found {
		return set, nil
	}
	return nil, fault.New(fault.UnknownRules, "overrides can name only a built-in set or one that the group has; write this foe's rules under pacifist, or publish the group")
}
