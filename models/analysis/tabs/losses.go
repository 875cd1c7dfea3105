package tabs

import (
	"cmp"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// Where no fit of the cell has a δ or an ε, they are these multiples of the median |e|. The first is Huber's own rule.
const usualElbow, usualTube = 1.345 / 0.6745, 0.75

// Loss is one way to price a residual.
type Loss struct {
	Label string
	At    func(residual float64) float64
	// Bend is the δ or ε at which it changes its form, or 0.
	Bend float64
	// Own says that it is the loss of the fit in focus.
	Own bool
}

// Losses lists each loss that a regression can have, with the δ and ε of the cell's fits or ones that suit the
// residuals of the fit in focus, which must have a result.
func Losses(e *analysis.Evaluation) (losses []Loss) {
	sizes := lists.Map(e.Used(), func(i int) float64 { return math.Abs(e.Tidy(e.Points[i].Y - e.Focus.Fitted[i])) })
	typical := cmp.Or(num.Median(sizes), slices.Max(sizes), e.View.Height()/10)
	usual := models.Params{"delta": notation.Round(usualElbow*typical, 2), "epsilon": notation.Round(usualTube*typical, 1)}
	seen := map[string]bool{}
	for _, spec := range e.Cell.Models() {
		if title := spec.Loss.Title; !seen[title] {
			seen[title] = true
			losses = append(losses, lossOf(e, spec, usual))
		}
	}
	return losses
}

func lossOf(e *analysis.Evaluation, spec *models.Spec, usual models.Params) Loss {
	has := func(f *analysis.Fit) bool { return f.OK() && f.Form.Spec.Loss.Title == spec.Loss.Title }
	loss, params, factor := Loss{Label: spec.Loss.Title, Own: has(e.Focus)}, usual, 1.0
	if fit, found := lists.Find(e.FocusFirst(), has); found {
		params = fit.Params
	}
	// A tube's loss is in the units of y and the others in their square, so it may need a factor to be seen beside them.
	if spec.Has(models.OffersTube) {
		if factor = math.Pow10(int(math.Round(math.Log10(usual.Number("delta"))))); factor != 1 {
			loss.Label += " × " + notation.Brief(factor)
		}
	}
	for _, p := range spec.Parameters {
		if usual[p.Name] != nil {
			loss.Label, loss.Bend = loss.Label+", "+notation.Setting(p, params[p.Name]), params.Number(p.Name)
		}
	}
	loss.At = func(residual float64) float64 { return factor * spec.Loss.At(params, residual) }
	return loss
}
