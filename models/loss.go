package models

import (
	"math"

	"marginalia/models/internal/logit"
)

// PointLoss declares what one point adds to the objective, before any price C.
type PointLoss struct {
	// Title is short, for a chart's key. Formula is in TeX.
	Title, Formula string
	// At takes a result's Params, and the residual y − f of a regression or the y·f of a classifier.
	At func(p Params, v float64) float64
}

var (
	squaredLoss = PointLoss{"Squared", `e^2`, func(_ Params, e float64) float64 { return e * e }}

	huberPointLoss = PointLoss{"Huber", `h(e)`, func(p Params, e float64) float64 {
		inner := min(math.Abs(e), p.Number("delta"))
		return inner * (2*math.Abs(e) - inner)
	}}

	tubeLoss = PointLoss{"ε-insensitive", `\max(0, |e| - \varepsilon)`, func(p Params, e float64) float64 {
		return max(0, math.Abs(e)-p.Number("epsilon"))
	}}

	hingeLoss = PointLoss{"Hinge", `\max(0, 1 - yf)`, func(_ Params, margin float64) float64 {
		return max(0, 1-margin)
	}}

	logisticLoss = PointLoss{"Logistic", `\log(1 + e^{-yf})`, func(_ Params, margin float64) float64 {
		return logit.Loss(margin)
	}}
)
