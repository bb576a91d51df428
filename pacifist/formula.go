package pacifist

import (
	"slices"

	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
)

// This file says what the names in a formula stand for.

type operandKind int

const (
	ofVariable operandKind = iota
	ofStory
	ofHealth
	ofMaxHealth
	ofAttempt
	ofAmount
	// ofOne has no name. It is only for [atPlainAmount].
	ofOne
)

var formulaWords = map[string]operandKind{"health": ofHealth, "max_health": ofMaxHealth, "attempt": ofAttempt, "amount": ofAmount}

func isFormulaWord(folded string) bool {
	_, taken := formulaWords[folded]
	return taken || formula.IsFunction(folded)
}

type operand struct {
	kind     operandKind
	variable *variable
	// storyKey is a folded flag.
	storyKey string
}

func (o operand) drifts() bool { return o.variable != nil && o.variable.drift != 0 }

// boundFormula is a formula with an operand for each of its inputs.
type boundFormula struct {
	*formula.Formula
	text     string
	operands []operand
}

// formulaTally is of those that have been compiled.
type formulaTally struct{ count, bytes int }

func (t formulaTally) isOver() bool { return t.count > maxFormulas || t.bytes > maxFormulaBytes }

// zeroFormula stands in for one that has been reported.
var zeroFormula = &boundFormula{Formula: formula.Zero}

func (c *foeRules) compileFormula(r *validate.Report, text formula.Text, place checkPlace) *boundFormula {
	if c.tally.isOver() || r.Full() {
		return zeroFormula
	}
	c.tally = formulaTally{c.tally.count + 1, c.tally.bytes + min(len(text), formula.MaxBytes)}
	if c.tally.isOver() {
		r.Addf("", "is one formula too many; a rule set, with all its foes, holds at most %d, and %d bytes of them", maxFormulas, maxFormulaBytes)
		return zeroFormula
	}
	parsed, err := formula.Parse(text)
	if err != nil {
		r.Addf("", "%v", err)
		return zeroFormula
	}
	bound, mistakes := &boundFormula{Formula: parsed, text: string(text), operands: make([]operand, len(parsed.Inputs))}, r.Count()
	for i, input := range parsed.Inputs {
		bound.operands[i] = c.compileOperand(r, input, place)
		if r.Count() > mistakes {
			return zeroFormula
		}
	}
	return bound
}

func (c *foeRules) compileOperand(r *validate.Report, input formula.Input, place checkPlace) operand {
	if input.IsStory {
		return operand{kind: ofStory, storyKey: c.askStory(r, "", input.Name)}
	}
	key := names.Fold(input.Name)
	if v, known := c.variableNamed[key]; known {
		return operand{kind: ofVariable, variable: v}
	}
	kind, known := formulaWords[key]
	switch {
	case place == betweenFights:
		r.Addf("", "uses %s, but between fights there is only the story; write story(%[1]s) for how often that flag has been given", names.Quote(input.Name))
	case !known:
		r.Unknown("", "name", input.Name, func() []string { return append(c.variableNames(), names.Sorted(formulaWords)...) })
	case kind == ofAmount && place == watched:
		r.Addf("", "uses amount, but no event is in hand here; keep the amount in a variable, by a trigger that has a by")
	}
	return operand{kind: kind}
}

// reads reports whether any operand is of one of these kinds.
func (b *boundFormula) reads(kinds ...operandKind) bool {
	return slices.ContainsFunc(b.operands, func(o operand) bool { return slices.Contains(kinds, o.kind) })
}

// soleVariable is the variable that is the whole formula, or nil.
func (b *boundFormula) soleVariable() *variable {
	if !b.IsOneInput() {
		return nil
	}
	return b.operands[0].variable
}

func (f *foe) evaluate(b *boundFormula) fixed.Micro {
	f.fight.spend(visiting, b.Steps())
	return b.Eval(func(i int) fixed.Micro { return f.operand(&b.operands[i]) })
}

func (f *foe) operand(o *operand) fixed.Micro {
	switch o.kind {
	case ofVariable:
		return asMicro(f.valueOf(o.variable))
	case ofStory:
		return fixed.Micro(f.fight.story[o.storyKey]) * fixed.One
	case ofHealth:
		return asMicro(f.BossHealth)
	case ofMaxHealth:
		return asMicro(f.StartHealth)
	case ofOne:
		return fixed.One
	case ofAttempt:
		return fixed.Micro(f.fight.Attempt) * fixed.One
	}
	return asMicro(f.inHand.amount)
}

const microsPerMilli = fixed.One / fixed.Micro(fixed.Unit)

func asMicro(value fixed.Milli) fixed.Micro { return fixed.Micro(value) * microsPerMilli }

func asMilli(value fixed.Micro) fixed.Milli {
	return fixed.Milli(fixed.MulDiv(value, 1, microsPerMilli))
}
