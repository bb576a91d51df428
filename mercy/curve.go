package mercy

import (
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/validate"
)

// CurvePoint is the base chance to hit, or to dodge, at one level of skill.
type CurvePoint struct {
	Melee  fixed.Milli `json:"melee" read:"required"`
	Chance fixed.Micro `json:"chance" read:"required"`
}

func checkCurve(r *validate.Report, pointer string, curve []CurvePoint) {
	r.Length(pointer, len(curve), maxCurvePoints)
	for i, point := range curve {
		r.Item(pointer, i, func() {
			validate.Range(r, "/melee", point.Melee, -maxMelee, maxMelee)
			r.Fraction("/chance", point.Chance)
			if i > 0 && point.Melee <= curve[i-1].Melee {
				r.Addf("/melee", "is not above the point before; list the points by rising skill")
			}
		})
	}
}

// readCurve gives the chance as the exact fraction millionths / span. A curve
// is level beyond its ends, and 0 if it has no points.
func readCurve(curve []CurvePoint, melee fixed.Milli) (millionths, span int64) {
	var low CurvePoint
	for i, high := range curve {
		switch {
		case melee >= high.Melee:
			low = high
		case i == 0:
			return int64(high.Chance), 1
		default:
			span = int64(high.Melee - low.Melee)
			return int64(low.Chance)*span + int64(high.Chance-low.Chance)*int64(melee-low.Melee), span
		}
	}
	return int64(low.Chance), 1
}
