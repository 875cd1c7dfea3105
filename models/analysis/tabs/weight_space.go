package tabs

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// WeightSpace is least squares on one or two weights, in fitted units, with each penalty as a budget.
// The squared error at w is Least + (w − Free)ᵀ Curvature (w − Free).
type WeightSpace struct {
	Names     []string
	Curvature [][]float64
	// Free is the solution without a penalty, and Least its squared error.
	Free  []float64
	Least float64
	// Allowance is that of the fit in focus, or nil if it has no penalty. Others are those of fits of the same features.
	*Allowance
	Others []*Allowance
	// Lines is nil unless the fit is a straight line.
	Lines *LinePlane
}

// An Allowance is a penalised fit, seen as the best that a budget allows.
type Allowance struct {
	Fit *analysis.Fit
	// Diamond says that the budget bounds ‖w‖₁, and not ‖w‖².
	Diamond bool
	// Weights are the solution at the fit's λ, with its squared error and what it spends.
	Weights       []float64
	Error, Budget float64
	// Unspent says that Budget is more than that, since the free solution needs no more.
	Unspent bool
	// Path runs from the free solution to zero as λ grows.
	Path [][]float64
	// Duals holds ridge's dual, the least of ‖e‖² + λ(‖w‖² − Budget), at each of Lambdas.
	Lambdas, Duals []float64
}

// LinePlane is the squared error of every straight line, in the data's units. At a slope w and an intercept b it is
// Least + Spread·(w − Slope)² + Count·(b + w·MeanX − MeanY)².
type LinePlane struct {
	Slope, MeanX, MeanY, Spread, Count, Least float64
	// Spots are the cell's straight fits.
	Spots []LineSpot
}

// LineSpot is one straight line. My line has no Fit.
type LineSpot struct {
	Fit              *analysis.Fit
	Slope, Intercept float64
}

// HasWeightSpace leaves the tab out where there are too many inputs for any setting to help.
func HasWeightSpace(e *analysis.Evaluation) bool { return e.Inputs() <= 2 }

// NewWeightSpace computes the Weight space tab.
func NewWeightSpace(ctx context.Context, e *analysis.Evaluation, _ SoFar[WeightSpace]) (_ *WeightSpace, err error) {
	fit := e.Focus
	d := newDesign(fit)
	// A feature that is constant over the points gets no weight.
	var varying []int
	for j := range d.W {
		if d.XtX[j][j] > 0 {
			varying = append(varying, j)
		}
	}
	if d.W == nil || len(varying) > 2 {
		return nil, tooManyWeights(fit)
	}
	free := fit
	if fit.HasBudget() {
		if free, err = e.AtPenalty(ctx, fit, 0); err != nil {
			return nil, err
		}
	}
	s := &WeightSpace{Names: num.Pick(fit.WeightNames(), varying), Least: free.Loss}
	s.Free = num.Pick(free.Penalised(), varying)
	s.Curvature = lists.Map(varying, func(j int) []float64 { return num.Pick(d.XtX[j], varying) })
	if len(varying) == 0 || free.Unsettled() && len(varying) == len(d.W) || s.flat() {
		return nil, models.Errorf(models.CodeTooFewPoints,
			"These points do not settle the weights: many fit equally well. Add points at other values of the inputs.")
	}
	for _, other := range append([]*analysis.Fit{fit}, rivalsOf(e, fit)...) {
		if !other.HasBudget() {
			continue
		}
		a := &Allowance{Fit: other, Diamond: other.Has(models.OffersDiamond), Error: other.Loss, Budget: other.Spent()}
		if a.Weights = num.Pick(other.Penalised(), varying); other == fit {
			s.Allowance = a
		} else {
			s.Others = append(s.Others, a)
		}
	}
	if fit.IsLine() {
		s.Lines = linePlane(e, fit)
	}
	if s.Allowance == nil {
		return s, nil
	}
	strength := fit.Strength()
	if allowed := e.Cell.Study.Budget; allowed > s.Budget && fit.Form.Params.Number(strength.Name) == strength.Min {
		s.Budget, s.Unspent = allowed, true
	}
	return s, trace(ctx, e, s, varying)
}

func tooManyWeights(fit *analysis.Fit) error {
	const message = "Weight space can be drawn for one weight or two: a line, a polynomial of degree 2, or a plane."
	if fit.Sample.Inputs() > 1 {
		return &analysis.Obstacle{Message: message, Remedy: models.Params{"kernel": "linear"}, Offer: "Fit a plane"}
	}
	remedy := models.Params{"kernel": "poly", "degree": 2.0}
	if fit.Stored.Takes("powers") {
		remedy["powers"] = true
	}
	return &analysis.Obstacle{Message: message, Remedy: remedy, Offer: "Use plain powers to degree 2"}
}

// Correlation is that of the two features, or their cosine without an intercept. It is 0 for one.
func (s *WeightSpace) Correlation() float64 {
	if a := s.Curvature; len(a) == 2 {
		return a[0][1] / math.Sqrt(a[0][0]) / math.Sqrt(a[1][1])
	}
	return 0
}

// flat reports whether the valley's floor is level, to rounding.
func (s *WeightSpace) flat() bool {
	const rounding = 1e-14
	return 1-math.Abs(s.Correlation()) < rounding
}

// trace follows the fit in focus as λ grows.
func trace(ctx context.Context, e *analysis.Evaluation, s *WeightSpace, varying []int) error {
	s.Path = [][]float64{s.Free}
	if s.Diamond {
		knots, err := s.Fit.Path(ctx)
		for _, knot := range slices.Backward(knots) {
			s.Path = append(s.Path, num.Pick(knot.Weights, varying))
		}
		return err
	}
	// The weights move while λ is near the curvature's eigenvalues, which lie between these two.
	const steps, beyond = 71, 100
	high, low := 0.0, math.Inf(1)
	for j, row := range s.Curvature {
		high, low = high+row[j], min(low, row[j]*(1-math.Abs(s.Correlation())))
	}
	strength := s.Fit.Strength()
	lambdas := logSpaced(low/beyond, high*beyond, steps)
	if own := s.Fit.Params.Number(strength.Name); own > strength.Min {
		// The dual rises and falls around the fit's own λ, wherever that is.
		for _, factor := range []float64{0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1, 1.2, 1.5, 1.8, 2.2, 3, 10} {
			lambdas = append(lambdas, own*factor)
		}
		slices.Sort(lambdas)
	}
	for _, lambda := range lambdas {
		other, err := e.AtPenalty(ctx, s.Fit, lambda)
		if err != nil {
			return err
		}
		lambda = other.Params.Number(strength.Name)
		s.Path = append(s.Path, num.Pick(other.Penalised(), varying))
		s.Lambdas, s.Duals = append(s.Lambdas, lambda), append(s.Duals, other.Loss+lambda*(other.NormSquared-s.Budget))
	}
	s.Path = append(s.Path, make([]float64, len(varying)))
	return nil
}

func linePlane(e *analysis.Evaluation, fit *analysis.Fit) *LinePlane {
	xs, ys := fittedPlaces(e)
	p := &LinePlane{MeanX: stat.Mean(xs, nil), MeanY: stat.Mean(ys, nil), Count: float64(len(xs))}
	centre(xs)
	centre(ys)
	if p.Spread = floats.Dot(xs, xs); p.Spread == 0 {
		return nil
	}
	p.Slope = floats.Dot(xs, ys) / p.Spread
	floats.AddScaled(ys, -p.Slope, xs)
	p.Least = floats.Dot(ys, ys)
	for _, other := range e.Fits {
		if slope, straight := other.LineSlope(); straight && other.Sample == fit.Sample {
			p.Spots = append(p.Spots, LineSpot{other, slope, other.At(p.MeanX, 0) - slope*p.MeanX})
		}
	}
	if l := e.Cell.MyLine; l != nil {
		p.Spots = append(p.Spots, LineSpot{Slope: (l.Y[1] - l.Y[0]) / (l.X[1] - l.X[0]), Intercept: l.At(0)})
	}
	return p
}

// Norm writes what the budget bounds.
func (a *Allowance) Norm() string {
	if a.Diamond {
		return "‖w‖₁"
	}
	return "‖w‖²"
}

// Generous returns a budget that is clearly more than the free solution needs.
func (s *WeightSpace) Generous() float64 {
	const surplus, least = 1.5, 1e-100
	needed := floats.Dot(s.Free, s.Free)
	if s.Diamond {
		needed = floats.Norm(s.Free, 1)
	}
	return notation.Round(surplus*max(needed, least), 2)
}
