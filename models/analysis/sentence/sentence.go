// Package sentence writes what is said of a figure: the one sentence that says what it shows, its fits' warnings,
// and their remedies.
package sentence

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
)

// Of says what the figure shows. It is made from the result, and empty where nothing true can be said.
func Of(e *analysis.Evaluation) string {
	lead := e.Lead()
	switch {
	case lead == nil || lead.Provisional():
		return ""
	case e.Sliced() && !lead.Boundless():
		return boundarySentence(e, lead) + " This is a slice, so a point can lie on the wrong side and still be right."
	case e.Classified:
		return boundarySentence(e, lead)
	case e.UsualStrength > 0:
		strength := lead.Strength()
		return fmt.Sprintf("At %s the penalty has flattened %s.",
			notation.Setting(strength, lead.Params[strength.Name]), lead.Title)
	case lead.Has(models.OffersTube):
		return tubeSentence(lead)
	case e.Inputs() > 1 && lead.IsLinear() && !lead.Unsettled():
		return inputsSentence(e, lead)
	case lead.IsLine():
		return lineSentence(e, lead)
	}
	return curveSentence(e, lead)
}

// holders counts the support vectors, and those of them whose α is not 0. Only those hold the fit.
// A fit of several machines has no α of its own.
func holders(f *analysis.Fit) (holding, ringed int) {
	const rounding = 1e-7
	least := rounding * floats.Norm(f.Alpha, math.Inf(1))
	for i, role := range f.Roles {
		if !role.Supports() || f.Several() {
			continue
		}
		if ringed++; math.Abs(f.Alpha[i]) > least {
			holding++
		}
	}
	return holding, ringed
}
