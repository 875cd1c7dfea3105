package tabs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// maxGramRows keeps each entry of the heat map large enough to see.
const maxGramRows = 60

// KernelView shows the kernel at work on a cell's points.
type KernelView struct {
	Fit *analysis.Fit
	// Rows are the points of the Gram matrix: by x, or by class and then x. Of many, it is an even sample.
	Rows []int
	Gram [][]float64
	// Selected and Other are indices of fitted points.
	Selected, Other int

	// Offset is b in Σ αᵢ k(xᵢ, x) + b, and DigitsLost is set where that sum cancels to noise. Regression only.
	Offset     float64
	DigitsLost bool

	slice func(x float64) models.Point

	// Pair is for a classifier only.
	Pair *Pair
}

// Pair is the fit's kernel for two points in fitted units, worked directly and, for a polynomial, through its features.
type Pair struct {
	U, V   []float64
	Direct float64
	// Features is nil unless the kernel is a polynomial of two inputs.
	Features     []Monomial
	PhiU, PhiV   []float64
	WithFeatures float64
}

// Monomial is the feature Factor × x₁^Powers[0] × x₂^Powers[1].
type Monomial struct {
	Factor float64
	Powers [2]int
}

// NewKernelView computes the Kernel tab.
func NewKernelView(_ context.Context, e *analysis.Evaluation, _ SoFar[KernelView]) (*KernelView, error) {
	fit := e.Focus
	if fit.Alpha == nil {
		strength := fit.Strength()
		return nil, &analysis.Obstacle{
			Message: "Without a penalty there is no α, and so no bumps.",
			Remedy:  models.Params{strength.Name: strength.Default},
			Offer:   "Use " + notation.Setting(strength, strength.Default),
		}
	}
	fitted := e.Used()
	among := func(number, otherwise int) int {
		if slices.Contains(fitted, number-1) {
			return number - 1
		}
		return otherwise
	}
	k := &KernelView{Fit: fit, Selected: among(e.Cell.Study.Selected, middlePoint(fit, fitted))}
	k.Other = among(e.Cell.Study.Other, fitted[0])
	k.Rows = gramRows(e, fitted, k.Selected)
	for _, a := range k.Rows {
		row := lists.Map(k.Rows, func(b int) float64 { return fit.Similarity(e.Points[a], e.Points[b]) })
		k.Gram = append(k.Gram, row)
	}
	if e.Classified {
		k.Pair = newPair(fit, e.Points[k.Selected], e.Points[k.Other])
		return k, nil
	}
	k.Offset, k.slice = dualOffset(fit), e.Slice()
	sum := k.Offset
	for _, i := range fitted {
		sum += fit.Alpha[i] * fit.Similarity(e.Points[i], e.Points[k.Selected])
	}
	k.DigitsLost = !agree(e, sum, fit.Fitted[k.Selected])
	return k, nil
}

// middlePoint returns the middle one of some points. Of a tube's it prefers a support vector, whose α is not 0.
func middlePoint(fit *analysis.Fit, indices []int) int {
	pulling := lists.Drop(indices, func(i int) bool { return fit.Alpha[i] == 0 })
	if fit.Has(models.OffersTube) && len(pulling) > 0 {
		indices = pulling
	}
	return indices[len(indices)/2]
}

// dualOffset returns the b of f = Σ αᵢ k(xᵢ, ·) + b, whose kernel takes inputs in the units that were fitted.
func dualOffset(fit *analysis.Fit) float64 {
	if weights, b := fit.FeatureWeights(); weights != nil {
		return b
	}
	if !fit.Has(models.OffersTube) || !fit.Kernel().Straight {
		return fit.Intercept
	}
	centre, _ := fit.InputScaling()
	return fit.Predict(models.Point{X: centre[0], Inputs: models.NewInputs(centre[1:]...)})
}

// Bump returns αᵢ k(xᵢ, x).
func (k *KernelView) Bump(i int, x float64) float64 {
	return k.Fit.Alpha[i] * k.Fit.Similarity(k.Fit.Request.Points[i], k.slice(x))
}

func gramRows(e *analysis.Evaluation, fitted []int, selected int) []int {
	order := func(a, b int) int {
		byClass := 0
		if e.Classified {
			byClass = e.Data.Points[a].Class - e.Data.Points[b].Class
		}
		return cmp.Or(byClass, cmp.Compare(e.Across(a), e.Across(b)), a-b)
	}
	sorted := slices.SortedFunc(slices.Values(fitted), order)
	if len(sorted) <= maxGramRows {
		return sorted
	}
	rows := []int{selected}
	for i := range maxGramRows - 1 {
		rows = append(rows, sorted[i*len(sorted)/(maxGramRows-1)])
	}
	slices.SortFunc(rows, order)
	return slices.Compact(rows)
}

func newPair(fit *analysis.Fit, u, v models.Point) *Pair {
	p := &Pair{U: inFittedUnits(fit, u), V: inFittedUnits(fit, v), Direct: fit.Similarity(u, v)}
	if !fit.Kernel().Powers || fit.Sample.Wide() {
		return p
	}
	// By the multinomial theorem, (γ u·v + coef0)^degree has one term for each product of powers.
	degree, gamma, coef0 := int(fit.Params.Number("degree")), fit.Params.Number("gamma"), fit.Params.Number("coef0")
	for total := range degree + 1 {
		for second := range total + 1 {
			count := float64(combin.Binomial(degree, total) * combin.Binomial(total, second))
			factor := math.Sqrt(count * math.Pow(gamma, float64(total)) * math.Pow(coef0, float64(degree-total)))
			if m := (Monomial{factor, [2]int{total - second, second}}); factor != 0 {
				p.Features, p.PhiU, p.PhiV = append(p.Features, m), append(p.PhiU, m.at(p.U)), append(p.PhiV, m.at(p.V))
			}
		}
	}
	p.WithFeatures = floats.Dot(p.PhiU, p.PhiV)
	return p
}

func (m Monomial) at(x []float64) float64 {
	return m.Factor * math.Pow(x[0], float64(m.Powers[0])) * math.Pow(x[1], float64(m.Powers[1]))
}
