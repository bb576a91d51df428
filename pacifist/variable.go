package pacifist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// Variable is a number that rises and falls during a fight, and stays within its bounds.
type Variable struct {
	// Start is by default 0, or the bound that is nearest to 0.
	Start *fixed.Milli `json:"start,omitzero"`
	Min   *fixed.Milli `json:"min,omitzero"`
	Max   *fixed.Milli `json:"max,omitzero"`
	// Drift is added for each second, or each turn.
	Drift fixed.Milli `json:"drift,omitzero"`
}

// VariableValue is how a variable stands.
type VariableValue struct {
	Name  string      `json:"name" read:"required"`
	Value fixed.Milli `json:"value" read:"required"`
}

// maxValue is as far as a formula goes.
const maxValue = 1e12 * fixed.Unit

// variable is a [Variable], compiled.
type variable struct {
	name string
	// index is its place in a snapshot's Variables, and carry that in its DriftCarry, if it drifts.
	index, carry           int
	start, min, max, drift fixed.Milli
	raisedBy, loweredBy    movers
}

func (v *variable) String() string { return v.name }

func (v *variable) bounded(value fixed.Milli) fixed.Milli { return min(max(value, v.min), v.max) }

func (c *foeRules) compileVariables(r *validate.Report) {
	if len(c.rules.Variables) == 0 || !r.Length("/variables", len(c.rules.Variables), maxVariables) {
		return
	}
	c.variableNamed = validate.Entries(r, "/variables", c.rules.Variables, func(name string, rules Variable) *variable {
		v := compileVariable(r, name, &rules)
		v.index, v.carry = len(c.variables), len(c.drifting)
		c.variables, c.variablesBytes = append(c.variables, v), c.variablesBytes+names.JSONBytes(name)+entryBytes
		if v.drift != 0 {
			c.drifting = append(c.drifting, v)
		}
		return v
	})
}

func compileVariable(r *validate.Report, name string, rules *Variable) *variable {
	v := &variable{name: name, min: *cmp.Or(rules.Min, new(-maxValue)), max: *cmp.Or(rules.Max, new(maxValue)), drift: rules.Drift}
	v.start = *cmp.Or(rules.Start, new(v.bounded(0)))
	isForeign := func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	switch {
	case strings.IndexFunc(name, unicode.IsLetter) != 0 || strings.ContainsFunc(name, isForeign):
		r.Addf("", "is no name that a formula could hold; use letters, digits and _, and start with a letter")
	case isFormulaWord(names.Fold(name)):
		r.Addf("", "is one of the formulas' own words; choose another name")
	}
	validate.Range(r, "/min", v.min, -maxValue, maxValue)
	validate.Range(r, "/max", v.max, -maxValue, maxValue)
	validate.Range(r, "/drift", v.drift, -validate.MaxAmount, validate.MaxAmount)
	if rules.Min != nil && rules.Max != nil && v.min > v.max {
		r.Addf("/min", "is above max; swap them")
	} else if rules.Start != nil {
		validate.Range(r, "/start", v.start, v.min, v.max)
	}
	return v
}

func (c *foeRules) variableNames() []string { return convert(c.variables, (*variable).String) }

// validateStartVariables is for the values of a start, which a snapshot keeps too.
func validateStartVariables(r *validate.Report, pointer string, values []VariableValue) {
	if !r.Length(pointer, len(values), maxNames) {
		return
	}
	for i, given := range values {
		r.Item(pointer, i, func() {
			r.Name("/name", given.Name)
			validate.Range(r, "/value", given.Value, -maxValue, maxValue)
		})
	}
}

// knowVariables reports each value of a start that no foe has a variable for, or that repeats an earlier one.
func (c *Core) knowVariables(r *validate.Report, values []VariableValue) {
	if len(values) == 0 {
		return
	}
	seen := map[*variable]bool{}
	for i, given := range values {
		r.Item("/variables", i, func() {
			switch v := c.findVariable(given.Name); {
			case v == nil:
				r.Unknown("/name", "variable", given.Name, c.variableNames)
			case seen[v]:
				r.Addf("/name", "%s is listed twice; keep one", names.Quote(given.Name))
			default:
				seen[v] = true
			}
		})
	}
}

// findVariable gives that of the first foe who has one by this name, or nil.
func (c *Core) findVariable(name string) *variable {
	for _, foe := range c.foes {
		if v, known := names.Find(foe.variableNamed, name); known {
			return v
		}
	}
	return nil
}

func (c *Core) variableNames() []string {
	return names.Distinct(slices.Concat(convert(c.foes, (*foeRules).variableNames)...))
}

// startVariables gives each variable the value that the encounter began with.
func (f *foe) startVariables() {
	if len(f.firstValues) < len(f.variables) {
		f.firstValues = f.valuesFrom(f.fight.StartVariables)
	}
	f.fight.spend(visiting, len(f.variables))
	f.Variables, f.DriftCarry = append(f.Variables[:0], f.firstValues...), append(f.DriftCarry[:0], make([]int, len(f.drifting))...)
}

// valuesFrom passes over a name that it does not know, which is another foe's or was dropped by an upgrade.
func (c *foeRules) valuesFrom(start []VariableValue) []VariableValue {
	values := convert(c.variables, func(v *variable) VariableValue { return VariableValue{v.name, v.start} })
	for _, given := range start {
		if v, known := names.Find(c.variableNamed, given.Name); known {
			values[v.index].Value = v.bounded(given.Value)
		}
	}
	return values
}

// assign drops what drift had gathered toward the next thousandth.
func (f *foe) assign(v *variable, value fixed.Milli) {
	f.Variables[v.index].Value = v.bounded(value)
	if v.drift != 0 {
		f.DriftCarry[v.carry] = 0
	}
}

// setVariable takes a set event.
func (f *foe) setVariable(event *Event) refusal {
	v, known := names.Find(f.variableNamed, event.Name)
	if !known {
		return refusal{UnknownVariable, f.fight.suggester.Unknown("variable", event.Name, f.variableNames)}
	}
	f.assign(v, *event.Amount)
	return refusal{}
}

// loadVariables brings each value within its bounds, since a game that keeps it as a float32 may have rounded it past one.
func (f *foe) loadVariables(r *validate.Report) {
	if len(f.Variables) != len(f.variables) {
		r.Addf("/variables", "has %d entries, where the rules have %d"+sendItBackWithOverrides, len(f.Variables), len(f.variables))
		return
	}
	for i, v := range f.variables {
		held := &f.Variables[i]
		held.Value = v.bounded(held.Value)
		if held.Name != v.name {
			r.Item("/variables", i, func() {
				r.Addf("/name", "is %s, where the rules have %s"+sendItBackWithOverrides, names.Quote(held.Name), names.Quote(v.name))
			})
		}
	}
	if len(f.DriftCarry) != len(f.drifting) {
		r.Addf("/drift_carry", "has %d entries, where the rules have %d variables that drift"+sendItBackWithOverrides, len(f.DriftCarry), len(f.drifting))
		return
	}
	for i, carry := range f.DriftCarry {
		r.Item("/drift_carry", i, func() { validate.Range(r, "", carry, 0, int(fixed.Unit)-1) })
	}
}
