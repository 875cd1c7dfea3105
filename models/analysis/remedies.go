package analysis

import (
	"context"
	"math"

	"marginalia/models"
	"marginalia/models/notation"
)

// Remedy is a change to the fit in focus that may mend what is wrong with it.
type Remedy struct {
	Offer    string
	Settings models.Params
}

// Remedies lists what to try where the fit in focus is flattened, is refused, or ran out of time or digits.
func (e *Evaluation) Remedies() (remedies []Remedy) {
	fit := e.Focus
	if fit == nil {
		return nil
	}
	strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
	use := func(value float64) Remedy {
		return Remedy{"Use " + notation.Setting(strength, value), models.Params{strength.Name: value}}
	}
	if e.UsualStrength > 0 {
		return []Remedy{use(e.UsualStrength)}
	}
	if fit.OK() && fit.HoldsAll() {
		return narrowerTube(fit)
	}
	refused := func(code string) bool { return fit.Problem != nil && fit.Problem.Code == code }
	stuck, inseparable := fit.Provisional() || refused(models.CodeOutOfReach), refused(models.CodeNotSeparable)
	if !stuck && !inseparable {
		return nil
	}
	unscaled := !fit.Form.Params.Bool("standardize")
	if unscaled && (stuck || e.badlyScaled()) {
		remedies = append(remedies, Remedy{"Standardize", models.Params{"standardize": true}})
	}
	const easing = 100
	if fit.Hard() {
		remedies = append(remedies, Remedy{"Use a soft margin", models.Params{strength.Unless: false}})
	} else if value := fit.Form.Params.Number(strength.Name); strength.Log && strength.Smoother < 0 &&
		value > strength.SliderMin && (!unscaled || !e.badlyScaled()) {
		remedies = append(remedies, use(value/easing))
	}
	return remedies
}

// badlyScaled reports whether the inputs are so far from unit scale that no other setting would help.
func (e *Evaluation) badlyScaled() bool {
	const far = 100.0
	v := e.View
	return max(-v.X[0], v.X[1], -v.Y[0], v.Y[1]) > far || min(v.Width(), v.Height()) < 1/far || !v.Within(far) ||
		(!e.Classified || e.Wide()) && UnlikeInputs(e.Data, e.Classified)
}

const (
	// A fit is flat if it explains less than flatShare of what it does at the usual strength,
	// where that explains at least leastExplained of y's variance.
	flatShare      = 0.2
	leastExplained = 0.1
)

func (e *Evaluation) noticeFlattening(ctx context.Context) error {
	fit := e.Lead()
	if fit == nil || e.Classified || fit.Metrics.R2 == nil || math.Abs(*fit.Metrics.R2) >= flatShare {
		return nil
	}
	strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
	usual := fit.Suggestions().Number(strength.Name)
	if usual == 0 || (fit.Params.Number(strength.Name)-usual)*float64(strength.Smoother) <= 0 {
		return nil
	}
	other, err := e.Refit(ctx, fit, models.Params{strength.Name: usual})
	if err == nil && other.OK() && *other.Metrics.R2 >= leastExplained && *fit.Metrics.R2 < flatShare**other.Metrics.R2 {
		e.UsualStrength = usual
	}
	return err
}
