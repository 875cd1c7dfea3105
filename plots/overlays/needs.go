package overlays

import (
	"marginalia/models"
	"marginalia/models/analysis"
)

// A Need is something that a fit must have for an overlay.
type Need struct {
	// Met takes nil in a cell without fits.
	Met func(*analysis.Evaluation, *analysis.Fit) bool
	// Words complete “needs …”, and are empty where no single change would meet it.
	Words string
	// That change gives the fit these Settings, or adds a fit of this Model.
	Settings models.Params
	Model    string
}

func offering(offer models.Offer, words, model string) Need {
	return Need{Words: words, Model: model, Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit != nil && fit.Form.Spec.Has(offer)
	}}
}

var (
	aFit = Need{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return fit != nil }}
	// oneF is met by two classes, or by one machine of several.
	oneF     = Need{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return !fit.Several() }}
	margins  = offering(models.OffersMargins, "an SVM", models.SVM)
	straight = Need{
		Words: "the linear kernel", Settings: models.Params{"kernel": "linear"},
		Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return fit != nil && fit.Form.Kernel.Straight },
	}
)
