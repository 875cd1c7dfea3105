package kernel

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/lists"
)

var polySpec = Spec{
	Name: "poly", Title: "Polynomial", Powers: true, InScikit: true,
	Help:    "Curves made of powers of the inputs, such as a quadratic or a cubic.",
	Formula: `(\gamma\, u \cdot v + \text{coef0})^{\text{degree}}`,
	Parameters: []param.Parameter{
		{
			Name: "degree", Label: "Degree", Help: "The highest power of the inputs that the kernel can use.",
			Kind: "integer", Default: 3.0, Min: 1, Max: maxDegree, SliderMin: 1, SliderMax: maxDegree,
			Low: "straight", High: "wiggly", Smoother: -1,
		},
		param.Minor(Gamma),
		{
			Name: "coef0", Label: "coef0", Symbol: "coef0", Minor: true,
			Help: "The constant in the kernel: a larger one favours the lower powers, and 0 leaves only the highest.",
			Kind: "number", Default: 1.0, Max: param.Largest, SliderMax: 10,
			Low: "highest power only", High: "lower powers too",
		},
	},
	New: func(p param.Params, inputs int) Kernel {
		k := &poly{inputs: inputs, degree: int(p.Number("degree")), gamma: p.Number("gamma"), coef0: p.Number("coef0")}
		if k.monomials = sync.OnceValue(k.listMonomials); inputs == 2 {
			return planarPoly{k}
		}
		return k
	},
}

const (
	maxDegree = 15
	// maxLifted is the most features that a solver is given in place of the inputs.
	maxLifted = 300
)

// poly is (γ u·v + coef0)^degree. Its features are the monomials up to that degree, each with a gain.
type poly struct {
	inputs, degree int
	gamma, coef0   float64
	monomials      func() []monomial
}

// A monomial is an input times the last monomial of one degree less.
type monomial struct {
	degree, input int
	gain          float64
	feature       bool // with coef0 = 0, only those of the highest degree are
}

func (k *poly) At(u, v []float64) float64 { return num.Power(k.gamma*dot(u, v)+k.coef0, k.degree) }

// share is the coefficient of (u·v)ʲ in the kernel.
func (k *poly) share(j int) float64 {
	return num.Binomial(k.degree, j) * num.Power(k.gamma, j) * num.Power(k.coef0, k.degree-j)
}

// gain is the root of share, and stays in range longer.
func (k *poly) gain(j int) float64 {
	return math.Sqrt(num.Binomial(k.degree, j)) *
		num.Power(math.Sqrt(k.gamma), j) * num.Power(math.Sqrt(k.coef0), k.degree-j)
}

func (k *poly) Gains() (first int, gains []float64) { return 0, lists.Make(k.degree+1, k.gain) }

func (k *poly) Constant() float64 { return k.gain(0) }

func (k *poly) Rank() int {
	count := num.Binomial(k.inputs+k.degree, k.degree) - 1
	if k.coef0 == 0 {
		count = num.Binomial(k.inputs+k.degree-1, k.degree)
	}
	return int(min(math.Round(count), math.MaxInt32))
}

// listMonomials takes the inputs in order, so that each monomial arises once. Ways counts its orderings.
func (k *poly) listMonomials() (list []monomial) {
	var extend func(last, repeats, degree int, ways float64)
	extend = func(last, repeats, degree int, ways float64) {
		gain := k.gain(degree)
		for input := last; input < k.inputs; input, repeats = input+1, 0 {
			orderings := ways * float64(degree) / float64(repeats+1)
			list = append(list, monomial{degree, input, gain * math.Sqrt(orderings), k.coef0 > 0 || degree == k.degree})
			if degree < k.degree {
				extend(input, repeats+1, degree+1, orderings)
			}
		}
	}
	extend(0, 0, 1, 1)
	return list
}

func (k *poly) Expand(dst, u []float64) {
	products := [maxDegree + 1]float64{1}
	for _, m := range k.monomials() {
		if products[m.degree] = products[m.degree-1] * u[m.input]; m.feature {
			dst[0], dst = m.gain*products[m.degree], dst[1:]
		}
	}
}

// lift makes few features the inputs of the linear kernel.
func (k *poly) lift(points Rows) (Kernel, Rows, func(Surface) Surface) {
	if k.Rank() > maxLifted {
		return k, points, unchanged
	}
	lifted := NewRows(points.Len(), k.Rank())
	for i := range points.Len() {
		k.Expand(lifted.Row(i), points.Row(i))
	}
	return linear{k.Rank()}, lifted, func(s Surface) Surface { return weighed{k, s.(Plane)} }
}

func (k *poly) sum(centres Rows, weights []float64) Surface {
	return polyTerms{terms{k, centres, weights}, k}
}

// polyTerms is a sum with too many features to list.
type polyTerms struct {
	terms
	poly *poly
}

// addGrid multiplies the terms out. On a grid each is a power of c + p·x + q·y.
func (s polyTerms) addGrid(dst []float64, g Grid) {
	k, base, sum := s.poly, g.base(), newBivariate(s.poly.degree)
	for i, weight := range s.weights {
		centre := s.centres.Row(i)
		c, p, q := k.gamma*dot(centre, base)+k.coef0, k.gamma*centre[g.Across], k.gamma*centre[g.Up]
		for a, row := range sum {
			for b := range row {
				row[b] += weight * num.Power(p, a) * num.Power(q, b) * num.Power(c, k.degree-a-b)
			}
		}
	}
	for a, row := range sum {
		for b := range row {
			row[b] *= num.Binomial(k.degree, a+b) * num.Binomial(a+b, a)
		}
	}
	sum.addOver(dst, g.Xs, g.Ys)
}

// weighed is the function w·φ.
type weighed struct {
	poly    *poly
	weights []float64
}

func (s weighed) Add(dst []float64, points Rows) {
	features := make([]float64, len(s.weights))
	for i := range points.Len() {
		s.poly.Expand(features, points.Row(i))
		dst[i] += floats.Dot(s.weights, features)
	}
}

// along returns the function of two inputs, while the others stay put.
func (s weighed) along(across, up int, through []float64) bivariate {
	type product struct {
		a, b int
		rest float64
	}
	sum, weights := newBivariate(s.poly.degree), s.weights
	products := [maxDegree + 1]product{{rest: 1}}
	for _, m := range s.poly.monomials() {
		p := products[m.degree-1]
		switch m.input {
		case across:
			p.a++
		case up:
			p.b++
		default:
			p.rest *= through[m.input]
		}
		if products[m.degree] = p; m.feature {
			sum[p.a][p.b] += weights[0] * m.gain * p.rest
			weights = weights[1:]
		}
	}
	return sum
}

func (s weighed) addGrid(dst []float64, g Grid) {
	s.along(g.Across, g.Up, g.Through).addOver(dst, g.Xs, g.Ys)
}

func (s weighed) Coefficients() []float64 { return s.along(-1, 0, nil)[0] }

// planarPoly is the kernel in two inputs, where a sum is a small table of coefficients.
type planarPoly struct{ *poly }

func (k planarPoly) lift(points Rows) (Kernel, Rows, func(Surface) Surface) {
	return k, points, unchanged
}

func (k planarPoly) Weigh(w []float64) Surface { return weighed{k.poly, w}.along(0, 1, nil) }

// sum expands the kernel into monomials. At a large C the moments Σ weightᵢ·xᵢᵃ·yᵢᵇ cancel to a
// tiny part of their terms, so they are summed in twice the precision.
func (k planarPoly) sum(centres Rows, weights []float64) Surface {
	d := k.degree
	moments := make([]twofold, (d+1)*(d+1))
	for i, weight := range weights {
		x, y, outer := centres.Data[2*i], centres.Data[2*i+1], twofold{high: weight}
		for a := 0; a <= d; a++ {
			term := outer
			for b := 0; a+b <= d; b++ {
				moments[a*(d+1)+b].add(term)
				term = term.times(y)
			}
			outer = outer.times(x)
		}
	}
	s := newBivariate(d)
	for a, row := range s {
		for b := range row {
			row[b] = k.share(a+b) * num.Binomial(a+b, a) * moments[a*(d+1)+b].value()
		}
	}
	return s
}

// A bivariate is a polynomial that holds the coefficient of xᵃyᵇ at [a][b].
type bivariate [][]float64

func newBivariate(degree int) bivariate {
	return lists.Make(degree+1, func(a int) []float64 { return make([]float64, degree+1-a) })
}

func (s bivariate) Add(dst []float64, points Rows) {
	for i := range points.Len() {
		x, y, sum := points.Data[2*i], points.Data[2*i+1], 0.0
		for a := len(s) - 1; a >= 0; a-- {
			sum = sum*x + num.Horner(s[a], y)
		}
		dst[i] += sum
	}
}

func (s bivariate) addGrid(dst []float64, g Grid) {
	if g.Across == 1 {
		turned := newBivariate(len(s) - 1)
		for a, row := range s {
			for b, c := range row {
				turned[b][a] = c
			}
		}
		s = turned
	}
	s.addOver(dst, g.Xs, g.Ys)
}

func (s bivariate) addOver(dst, xs, ys []float64) {
	powersOfX := slices.Repeat([]float64{1}, len(xs))
	for _, inY := range s {
		for j, y := range ys {
			floats.AddScaled(dst[j*len(xs):][:len(xs)], num.Horner(inY, y), powersOfX)
		}
		floats.Mul(powersOfX, xs)
	}
}
