package sentence

import (
	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
)

// Remedy is a change to the fit in focus that may mend what is wrong with it.
type Remedy struct {
	Offer    string
	Settings models.Params
}

func use(p models.Parameter, value float64) Remedy {
	return Remedy{"Use " + notation.Setting(p, value), models.Params{p.Name: value}}
}

// Remedies lists what to try where the fit in focus is flattened, is refused, or ran out of time or digits.
func Remedies(e *analysis.Evaluation) (remedies []Remedy) {
	fit := e.Focus
	switch {
	case fit == nil:
		return nil
	case e.UsualStrength > 0:
		return []Remedy{use(fit.Strength(), e.UsualStrength)}
	case fit.OK() && holdsAll(fit):
		return narrower(fit)
	}
	stuck := fit.Provisional() || fit.Refused(models.CodeOutOfReach)
	if !stuck && !fit.Refused(models.CodeNotSeparable) {
		return nil
	}
	strength, unscaled := fit.Strength(), !fit.Form.Params.Bool("standardize")
	if unscaled && (stuck || badlyScaled(e)) {
		remedies = append(remedies, Remedy{"Standardize", models.Params{"standardize": true}})
	}
	const easing = 100
	if fit.Hard() {
		remedies = append(remedies, Remedy{"Use a soft margin", models.Params{strength.Unless: false}})
	} else if value := fit.Form.Params.Number(strength.Name); strength.Log && strength.Smoother < 0 &&
		value > strength.SliderMin && (!unscaled || !badlyScaled(e)) {
		remedies = append(remedies, use(strength, value/easing))
	}
	return remedies
}

// badlyScaled reports whether the inputs are so far from unit scale that no other setting would help.
func badlyScaled(e *analysis.Evaluation) bool {
	const far = 100.0
	v := e.View
	return max(-v.X[0], v.X[1], -v.Y[0], v.Y[1]) > far || min(v.Width(), v.Height()) < 1/far || !v.Within(far) ||
		(!e.Classified || e.Wide()) && analysis.UnlikeInputs(e.Data, e.Classified)
}
