package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/refusal"
	"marginalia/models/internal/undetermined"
	"marginalia/models/lists"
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

// A polynomial is a regression fit on explicit features: powers of x, then the further inputs.
type polynomial struct {
	powers
	*sample
	// lone is d > 1 where zᵈ is the only feature; the design is then a line in zᵈ.
	lone      int
	design    lsq.Design
	basis     *lsq.Basis // nil for lasso and Theil–Sen
	offset    float64    // taken out of the targets, so that their level costs no digits
	targets   []float64  // y − offset
	curve     lsq.Polynomial
	residuals []float64
	weights   []float64 // of the features
	bias      float64   // b, in fitted units
	slope     float64   // the weight of x, in the data's units
}

func fitPolynomial(r *Result, features powers) error {
	p := newPolynomial(r, features)
	if err := p.factorise(r); err != nil {
		return err
	}
	r.Converged = true
	p.settle(p.basis.Solve(p.targets))
	p.report(r)
	return nil
}

func newPolynomial(r *Result, features powers) *polynomial {
	s, degree := r.sample, len(features.gains)-1
	p := &polynomial{powers: features, sample: s}
	p.design = lsq.Design{
		X: s.x, Units: p.unitsOfX(), Gains: features.gains,
		Lambda: r.Params.Number("lambda"), Intercept: r.Params["intercept"] != false,
	}
	for _, in := range s.further {
		units := lsq.Units{Centre: in.centre, Scale: in.scale}
		p.design.Further = append(p.design.Further, lsq.Input{Values: in.values, Units: units})
	}
	if r.Params.Bool(standardizePowersParameter.Name) {
		p.standardizeColumns()
	} else if degree > 1 && floats.Max(features.gains[:degree]) == 0 {
		p.lone = degree
		p.design.X, p.design.Units = make([]float64, len(s.x)), lsq.DataUnits
		p.design.Gains = []float64{0, features.gains[degree]}
		for i, x := range s.x {
			p.design.X[i] = p.variable(x)
		}
	}
	p.targets, p.offset = r.targets()
	return p
}

// standardizeColumns gives each feature that varies a standard deviation of 1. Centring them would change
// only b.
func (p *polynomial) standardizeColumns() {
	for j, in := range p.further {
		if _, sd := num.MeanAndDeviation(in.values); sd > 0 {
			p.design.Further[j].Scale = sd
		}
	}
	// zʲ − cʲ = z·(zʲ⁻¹ − cʲ⁻¹) + cʲ⁻¹·(z − c) has the deviation of zʲ, and keeps its digits far from 0.
	middle, rises, z := num.Median(p.x), make([]float64, len(p.x)), make([]float64, len(p.x))
	for i, x := range p.x {
		z[i] = p.fittedX(x)
	}
	sizes := num.Magnitudes(z)
	for j := 1; j < len(p.gains); j++ {
		lower := num.Power(p.fittedX(middle), j-1)
		for i, x := range p.x {
			rises[i] = z[i]*rises[i] + lower*((x-middle)/p.scale[0])
		}
		constant := j%2 == 0 && floats.Min(sizes) == floats.Max(sizes)
		if _, sd := num.MeanAndDeviation(rises); sd > 0 && !constant {
			p.gains[j] = 1 / sd
		}
	}
}

func (p *polynomial) fittedX(x float64) float64 { return (x - p.centre[0]) / p.scale[0] }

func (p *polynomial) unitsOfX() lsq.Units { return lsq.Units{Centre: p.centre[0], Scale: p.scale[0]} }

func (p *polynomial) degree() int { return len(p.gains) - 1 }

// factorise finds the basis, and warns of the weights that the data cannot determine.
func (p *polynomial) factorise(r *Result) error {
	if !num.Finite(p.gains...) {
		return refusal.Overflow()
	}
	var ok bool
	if p.basis, ok = lsq.NewBasis(p.design); !ok {
		return refusal.Overflow()
	}
	if lack := p.undetermined(p.basis.Reach); p.design.Lambda > 0 {
		r.warnOfAny(warnRedundantInputs, lack.Settled())
	} else {
		r.warnOfAny(warnNotUnique, lack.OfPowers(), lack.OfInputs())
	}
	return nil
}

func (p *polynomial) undetermined(reach lsq.Reach) undetermined.Weights {
	return undetermined.Weights{Design: p.design, Reach: reach, Asked: p.degree(), Names: p.names}
}

// settle adopts the fit that has these coordinates in the basis.
func (p *polynomial) settle(coordinates []float64) {
	p.curve, p.residuals = p.basis.Polynomial(coordinates), p.basis.Residuals(p.targets, coordinates)
}

// report fills in the result from the curve and its residuals.
func (p *polynomial) report(r *Result) {
	inFitted, further := p.expand(p.unitsOfX(), p.design.Further)
	inData, furtherInData := slices.Clone(inFitted), further
	if r.Params.Bool("standardize") || r.Params.Bool(standardizePowersParameter.Name) {
		inData, furtherInData = p.expand(lsq.DataUnits, nil)
	}
	if p.design.Intercept {
		p.bias, inFitted[0] = inFitted[0], 0
	}
	for j := p.first; j < len(p.gains); j++ {
		var w float64
		if p.gains[j] > 0 {
			w = inFitted[j] / p.gains[j]
		}
		p.weights = append(p.weights, w)
	}
	p.weights = append(p.weights, further...)
	r.function, r.NormSquared = p, floats.Dot(p.weights, p.weights)
	if p.design.Lambda == 0 {
		// Unpenalised weights on timestamps can be too large to square, and the fit is still good.
		r.NormSquared = min(r.NormSquared, math.MaxFloat64)
	}
	if r.scoreRegression(p.residuals); len(p.further) == 0 {
		r.Polynomial = exactEquation(p, p.x)
	}
	if p.degree() > 0 {
		p.slope = inData[1]
	}
	// Without an intercept the polynomial kernel still has a constant feature, which is not b.
	if inFitted[0] != 0 {
		return
	}
	if fitted := p.weights[1-p.first:]; num.Finite(fitted...) {
		r.FittedWeights = slices.Clone(fitted)
	}
	r.Intercept = inData[0]
	if p.reproducedBy(inData, furtherInData) {
		r.Weights = slices.Concat(inData[1:], furtherInData)
	} else {
		r.warn(WarnWeightsLeftOut, "In plain powers of x, rounding would spoil this curve, so its weights in the "+
			"data's units are left out. The fit and its predictions are not affected.")
	}
}

// expand returns the coefficients of the fit in the given units: of the powers of x from 0, and of
// the further inputs. For those, nil stands for the data's units.
func (p *polynomial) expand(x lsq.Units, further []lsq.Input) (powers, weights []float64) {
	powers = make([]float64, len(p.gains))
	if p.lone == 0 {
		var determined []float64
		determined, weights = p.curve.Expand(x, further)
		copy(powers, determined)
	} else {
		line, _ := p.curve.Expand(lsq.DataUnits, nil)
		shift, stretch := (x.Centre-p.centre[0])/p.scale[0], x.Scale/p.scale[0]
		for j := range powers {
			powers[j] = line[1] * num.Binomial(p.lone, j) * num.Power(stretch, j) * num.Power(shift, p.lone-j)
		}
		powers[0] += line[0]
	}
	powers[0] += p.offset
	return powers, weights
}

func (p *polynomial) variable(x float64) float64 {
	if p.lone > 0 {
		return num.Power(p.fittedX(x), p.lone)
	}
	return x
}

func (p *polynomial) at(point Point) float64 {
	if len(p.further) == 0 {
		return p.offset + p.curve.At(p.variable(point.X), nil)
	}
	var further [MaxInputs]float64
	for j := range point.Inputs.Len() {
		further[j] = point.Inputs.At(j)
	}
	return p.offset + p.curve.At(point.X, further[:point.Inputs.Len()])
}

func (p *polynomial) values(_ context.Context, points []Point) []float64 { return evaluate(p, points) }

func (p *polynomial) leverage() []float64 { return p.basis.Leverage() }

func (p *polynomial) variances(_ context.Context, points []Point) ([]float64, error) {
	variances := lists.Map(points, func(point Point) float64 {
		return p.basis.Variance(p.variable(point.X), point.Inputs.Values())
	})
	return variances, nil
}

// FeaturesAt returns a regression's penalised features at a point, in fitted units and uncentred: the
// powers 1…d of x and then the further inputs, or φ₀…φ_d for the polynomial kernel of one input.
// It is nil for any other kernel that is not linear, and for a classifier.
func (r *Result) FeaturesAt(point Point) []float64 {
	p, ok := r.function.(*polynomial)
	if !ok {
		return nil
	}
	point = p.complete(point)
	features := make([]float64, 0, len(p.weights))
	for j := p.first; j < len(p.gains); j++ {
		features = append(features, p.gains[j]*math.Pow(p.fittedX(point.X), float64(j)))
	}
	for j, in := range p.design.Further {
		features = append(features, (point.Inputs.At(j)-in.Centre)/in.Scale)
	}
	return features
}

// Features is FeaturesAt x, with any further inputs at their means.
func (r *Result) Features(x float64) []float64 { return r.FeaturesAt(Point{X: x}) }

// FeatureWeights returns w and b such that f = w·FeaturesAt + b, or nil where FeaturesAt is.
func (r *Result) FeatureWeights() (w []float64, b float64) {
	p, ok := r.function.(*polynomial)
	if !ok {
		return nil, 0
	}
	return slices.Clone(p.weights), p.bias
}

// Slope returns the slope in the data's units, if the fit is a straight line in its only input.
// The mean, which fits no slope, does not count.
func (r *Result) Slope() (float64, bool) {
	if r.InputCount() > 1 {
		return 0, false
	}
	if p, ok := r.function.(*polynomial); ok && p.degree() == 1 {
		return p.slope, true
	}
	if len(r.Weights) == 1 {
		return r.Weights[0], true
	}
	return 0, false
}
