package simulate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/mercy"
	"github.com/rulesd/rulesd/rules"
)

const maxSweepValues = 101

func (s *Sweep) check(r *validate.Report) {
	ranged := s.From != 0 || s.To != 0 || s.Step != 0
	if s.Parameter == "" && !ranged && len(s.Values) == 0 {
		return
	}
	r.Name("/parameter", s.Parameter)
	tagcheck.Report(r, s, nil)
	switch {
	case ranged && len(s.Values) > 0:
		r.Addf("/values", "cannot be sent with from, to or step; give a list or a range")
	case !ranged && len(s.Values) == 0:
		r.Addf("/values", "is required; list the values to try, or give from, to and step")
	case s.To < s.From:
		r.Addf("/to", "is %v, under from; give the highest value to try", s.To)
	case ranged && s.To > s.From && s.To-s.From < s.step():
		r.Addf("/step", "is %v, more than the whole range; give a smaller one", s.step())
	case s.Step >= 0 && (s.To-s.From)/s.step() >= maxSweepValues:
		r.Addf("/step", "is %v, which gives over %d values; use a larger step or a shorter range", s.step(), maxSweepValues)
	case r.Length("/values", len(s.Values), maxSweepValues):
		for i, value := range s.Values {
			if kind := value.Kind(); kind == '{' || kind == '[' || kind == 'n' {
				r.Item("/values", i, func() { r.Addf("", "must be a number, a name, true or false") })
			}
		}
	}
}

func (s *Sweep) step() fixed.Micro { return cmp.Or(s.Step, fixed.One) }

// values is empty where there is no sweep.
func (s *Sweep) values() []decode.Raw {
	if s.Parameter == "" {
		return nil
	}
	if len(s.Values) > 0 {
		return s.Values
	}
	var values []decode.Raw
	for value := s.From; value <= s.To; value += s.step() {
		values = append(values, value.Append(nil))
	}
	return values
}

// path is the parameter's place in the fight or in the rules.
func (s *Sweep) path() []string {
	path := strings.Split(names.Fold(s.Parameter), ".")
	switch {
	case len(path) == 1 && path[0] == "melee":
		return []string{eachAttacker, "melee"}
	case len(path) > 1 && path[0] == "mercy":
		return path[1:]
	}
	return path
}

// fightFields are the parts of an experiment that a sweep can set.
type fightFields struct {
	Attackers     []mercy.Attacker `json:"attackers"`
	Defender      *mercy.Attacker  `json:"defender"`
	Target        Target           `json:"target"`
	Aim           mercy.Aim        `json:"aim"`
	HoursBetween  fixed.Milli      `json:"hours_between"`
	DeathOnDowned fixed.Micro      `json:"death_on_downed"`
}

// eachAttacker begins the path of a field that is set for all of the attackers.
const eachAttacker = "attacker"

// sideAt is the fight with the swept parameter at one value.
func (e *Experiment) sideAt(set *rules.Set, value decode.Raw) (side, error) {
	path := e.Sweep.path()
	ofFight := append(names.Sorted(decode.Members(encode.JSON(fightFields{}))), eachAttacker)
	if _, found := names.Among(path[0], ofFight); found {
		varied, err := e.with(path, value)
		if err != nil {
			return side{}, err
		}
		return varied.sideUnder(set.Mercy())
	}
	parameters := encode.JSON(set.Document().Mercy)
	ofRules := names.Sorted(decode.Members(encode.JSON(mercy.Rules{AllowRanged: true}))) // AllowRanged is left out when false.
	if _, found := names.Among(path[0], ofRules); !found {
		return side{}, unknownParameter(path[0], slices.Concat([]string{"melee"}, ofFight, ofRules))
	}
	patch, err := patchAt(parameters, path, value, false)
	if err != nil {
		return side{}, err
	}
	changed, err := set.Override(patch)
	if err != nil {
		return side{}, err
	}
	return e.sideUnder(changed.Mercy())
}

// with sets a field of the fight.
func (e *Experiment) with(path []string, value decode.Raw) (varied *Experiment, err error) {
	if path[0] == "defender" && e.Defender == nil {
		return nil, fault.At(fault.InvalidRequest, parameterPointer, `is a field of the defender, but there is none; add one, such as {"melee": 6}`)
	}
	f := fightFields{slices.Clone(e.fight().Attackers), e.Defender, e.Target, e.Aim, e.HoursBetween, e.DeathOnDowned}
	if path[0] != eachAttacker {
		f, err = withField(f, path, value)
	}
	for i := 0; path[0] == eachAttacker && i < len(f.Attackers) && err == nil; i++ {
		f.Attackers[i], err = withField(f.Attackers[i], path[1:], value)
	}
	varied = &Experiment{Attackers: f.Attackers, Defender: f.Defender, Target: f.Target, Aim: f.Aim, HoursBetween: f.HoursBetween, DeathOnDowned: f.DeathOnDowned}
	if e.Attacker != nil && len(f.Attackers) == 1 {
		varied.Attacker = &f.Attackers[0]
	}
	return varied, err
}

// withField goes through the reader, so a value is taken and refused as in a request.
func withField[T any](current T, path []string, value decode.Raw) (changed T, err error) {
	whole, err := patchAt(encode.JSON(current), path, value, true)
	if err == nil {
		err = decode.Merge(whole, &changed, new(T))
	}
	return changed, err
}

// patchAt makes the patch that sets one place of current. A list is replaced
// and not merged, so from a list downward the patch must be whole.
func patchAt(current decode.Raw, path []string, value decode.Raw, whole bool) (patch decode.Raw, err error) {
	if len(path) == 0 {
		return value, nil
	}
	if current.Kind() == '[' {
		return patchItem(current, path, value)
	}
	members := decode.Members(current)
	key, found := names.Among(path[0], names.Sorted(members))
	switch {
	case current.Kind() != '{':
		return nil, fault.At(fault.InvalidRequest, parameterPointer, "goes on to %s below a plain value; end it one name sooner", names.Quote(path[0]))
	case !found && path[0] == "armor" && members["parts"] != nil:
		key, members["armor"] = "armor", decode.Raw("{}") // A body with none leaves it out.
	case !found && len(path) > 1:
		// A patch would add a misspelt kind or body, and the sweep would be flat.
		return nil, unknownParameter(path[0], names.Sorted(members))
	case !found:
		key = path[0] // It is an optional field, or one that the reader will refuse.
	}
	member, err := patchAt(members[key], path[1:], value, whole)
	if err != nil {
		return nil, err
	}
	if !whole {
		clear(members)
	}
	members[key] = member
	return encode.JSON(members), nil
}

// patchItem finds an item as a diff names it: by its id, or else by its index.
func patchItem(list decode.Raw, path []string, value decode.Raw) (decode.Raw, error) {
	var items []decode.Raw
	if err := json.Unmarshal(list, &items); err != nil {
		return nil, err
	}
	keys := make([]string, len(items))
	for i, item := range items {
		if json.Unmarshal(decode.Members(item)["id"], &keys[i]) != nil {
			keys[i] = strconv.Itoa(i)
		}
	}
	i := slices.IndexFunc(keys, func(key string) bool { return names.Fold(key) == path[0] })
	if i < 0 {
		return nil, unknownParameter(path[0], keys)
	}
	item, err := patchAt(items[i], path[1:], value, true)
	if err != nil {
		return nil, err
	}
	items[i] = item
	return encode.JSON(items), nil
}

const parameterPointer = "/sweep/parameter"

func unknownParameter(name string, known []string) error {
	return fault.At(fault.InvalidRequest, parameterPointer, "%s", names.Unknown("parameter", name, known))
}

// errorAt points an error at the sweep that caused it.
func (s *Sweep) errorAt(index int, value decode.Raw, err error) error {
	known := fault.From(err)
	if len(known.Fields) == 0 || known.Fields[0].Pointer == parameterPointer {
		return err
	}
	pointer := "/sweep"
	if len(s.Values) > 0 {
		pointer += "/values/" + strconv.Itoa(index)
	}
	return fault.At(fault.InvalidRequest, pointer, "cannot set %s to %s: %s", names.Quote(s.Parameter), names.Quote(Label(value)), known.Message)
}

// Label is a swept or changed value as people write it, with no quotes around a name.
func Label(value decode.Raw) string {
	var name string
	if value.Kind() == '"' && json.Unmarshal(value, &name) == nil {
		return name
	}
	return string(value)
}
