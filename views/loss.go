package views

import "marginalia/models"

// negligibleLoss is the share of the objective below which a priced slack is the solver's rounding.
const negligibleLoss = 1e-9

// shownLoss is the loss term of a margin or a tube, with 0 where points only touch the edge.
func shownLoss(r *models.Result) float64 {
	if r.Loss < negligibleLoss*r.Objective {
		return 0
	}
	return r.Loss
}
