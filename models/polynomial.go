package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
)

// powers describes the explicit features gains[j]·zʲ, for j from first, of the fitted input z.
type powers struct {
	first int
	gains []float64
}

func plainPowers(params Params) powers {
	gains := slices.Repeat([]float64{1}, int(params.Number("degree"))+1)
	gains[0] = 0
	return powers{first: 1, gains: gains}
}

// A polynomial is a regression fit on explicit features.
type polynomial struct {
	powers
	units
	// lone is d > 1 where zᵈ is the only feature; the basis is then a line in zᵈ.
	lone        int
	basis       *lsq.Basis
	offset      float64   // taken out of the targets, so that their level costs no digits
	targets     []float64 // y − offset
	coordinates []float64 // of the fit, in the basis
	curve       lsq.Polynomial
	weights     []float64 // of the features
	bias        float64   // b, in fitted units
}

func fitPolynomial(r *Result, features powers) error {
	p, err := newPolynomial(r, features)
	if err != nil {
		return err
	}
	r.Converged = true
	p.finish(r, p.basis.Solve(p.targets))
	return nil
}

func newPolynomial(r *Result, features powers) (*polynomial, error) {
	s, degree := r.sample, len(features.gains)-1
	p := &polynomial{powers: features, units: s.units, targets: slices.Clone(s.y)}
	if !finite(features.gains...) {
		return nil, errOverflow()
	}
	design := lsq.Design{
		X: s.x, Centre: s.centre[0], Scale: s.scale[0], Gains: features.gains,
		Lambda: r.Params.Number("lambda"), Intercept: r.Params.Bool("intercept"),
	}
	if degree > 1 && floats.Max(features.gains[:degree]) == 0 {
		p.lone = degree
		design.X, design.Centre, design.Scale, design.Gains = make([]float64, len(s.x)), 0, 1, []float64{0, features.gains[degree]}
		for i, x := range s.x {
			design.X[i] = p.variable(x)
		}
	}
	var ok bool
	if p.basis, ok = lsq.NewBasis(design); !ok {
		return nil, errOverflow()
	}
	if design.Intercept {
		p.offset = median(s.y)
		floats.AddConst(-p.offset, p.targets)
	}
	if p.lone == 0 && p.basis.Degree < degree {
		r.warnLowered(degree, p.basis.Degree)
	}
	return p, nil
}

func (r *Result) warnLowered(asked, fitted int) {
	switch {
	case fitted > 0:
		r.warn(warnNotUnique, "There are too few different x values for degree %d: many curves fit equally well, so this one has degree %d. Add points at other x values, or lower the degree.", asked, fitted)
	case !r.Params.Bool("intercept"):
		r.warn(warnNotUnique, "Every point has x = 0, so every curve through the origin fits equally well and this one is flat. Add a point at another x, or switch the intercept on.")
	case len(r.sample.used) == 1:
		r.warn(warnNotUnique, "One point cannot fix a slope, so the fit is a flat line through it. Add a point at another x.")
	default:
		r.warn(warnNotUnique, "Every point has the same x, so every slope fits equally well and the fit is a flat line. Add a point at another x.")
	}
}

func (p *polynomial) finish(r *Result, coordinates []float64) {
	p.coordinates, p.curve = coordinates, p.basis.Polynomial(coordinates)
	inFitted := p.expand(p.centre[0], p.scale[0])
	if r.Params.Bool("intercept") {
		p.bias, inFitted[0] = inFitted[0], 0
	}
	for j := p.first; j < len(p.gains); j++ {
		var w float64
		if p.gains[j] > 0 {
			w = inFitted[j] / p.gains[j]
		}
		p.weights = append(p.weights, w)
	}
	r.function, r.NormSquared = p, floats.Dot(p.weights, p.weights)
	if r.Params.Number("lambda") == 0 {
		// Unpenalised weights on timestamps can be too large to square, and the fit is still good.
		r.NormSquared = min(r.NormSquared, math.MaxFloat64)
	}
	// Without an intercept the polynomial kernel still has a constant feature, which is not b.
	if inFitted[0] == 0 {
		inData := p.expand(0, 1)
		r.Intercept, r.Weights = inData[0], inData[1:]
	}
	r.scoreRegression(p.basis.Residuals(p.targets, coordinates))
}

// expand returns the coefficients of the fit in powers of (x − centre)/scale, from power 0.
func (p *polynomial) expand(centre, scale float64) []float64 {
	coefficients := make([]float64, len(p.gains))
	if p.lone == 0 {
		copy(coefficients, p.curve.Expand(centre, scale))
	} else {
		line := p.curve.Expand(0, 1)
		shift, stretch := (centre-p.centre[0])/p.scale[0], scale/p.scale[0]
		for j := range coefficients {
			coefficients[j] = line[1] * binomial(p.lone, j) * power(stretch, j) * power(shift, p.lone-j)
		}
		coefficients[0] += line[0]
	}
	coefficients[0] += p.offset
	return coefficients
}

func (p *polynomial) variable(x float64) float64 {
	if p.lone > 0 {
		return power(p.fitted(x, 0)[0], p.lone)
	}
	return x
}

func (p *polynomial) at(point Point) float64 { return p.offset + p.curve.At(p.variable(point.X)) }

func (p *polynomial) values(_ context.Context, points []Point) []float64 { return evaluate(p, points) }

// Features returns a regression's penalised features at x, in fitted units and uncentred: the
// powers 1…d of x, or φ₀…φ_d for the polynomial kernel. It is nil for RBF and for an SVM.
func (r *Result) Features(x float64) []float64 {
	p, ok := r.function.(*polynomial)
	if !ok {
		return nil
	}
	z := p.fitted(x, 0)[0]
	features := make([]float64, 0, len(p.gains))
	for j := p.first; j < len(p.gains); j++ {
		features = append(features, p.gains[j]*math.Pow(z, float64(j)))
	}
	return features
}

// FeatureWeights returns w and b such that f(x) = w·Features(x) + b, or nil where Features is.
func (r *Result) FeatureWeights() (w []float64, b float64) {
	p, ok := r.function.(*polynomial)
	if !ok {
		return nil, 0
	}
	return slices.Clone(p.weights), p.bias
}
