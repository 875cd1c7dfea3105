package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

var polyKernelSpec = KernelSpec{
	Name: "poly", Title: "Polynomial", Powers: true,
	Parameters: []Parameter{
		{
			Name: "degree", Label: "Degree", Help: "The highest power of the inputs that the kernel can use.",
			Kind: "integer", Default: 3.0, Min: 1, Max: maxDegree, SliderMin: 1, SliderMax: maxDegree,
			Low: "straight", High: "wiggly", Smoother: -1,
		},
		gammaParameter.minor(),
		{
			Name: "coef0", Label: "coef0", Symbol: "coef0", Minor: true,
			Help: "The constant in the kernel: a larger one favours the lower powers, and 0 leaves only the highest.",
			Kind: "number", Default: 1.0, Max: largestNumber, SliderMax: 10,
			Low: "highest power only", High: "lower powers too",
		},
	},
	build: func(p Params) kernel {
		return polyKernel{degree: int(p.Number("degree")), gamma: p.Number("gamma"), coef0: p.Number("coef0")}
	},
}

const maxDegree = 15

// polyKernel is (γ u·v + coef0)^degree.
type polyKernel struct {
	degree       int
	gamma, coef0 float64
	linear       bool // it stands for the linear kernel, which has no constant feature
}

func (k polyKernel) at(u, v vector) float64 { return power(k.gamma*u.dot(v)+k.coef0, k.degree) }

func (k polyKernel) between(u, v []float64) float64 {
	return power(k.gamma*floats.Dot(u, v)+k.coef0, k.degree)
}

func (k polyKernel) column(dst []float64, points []vector, v vector) {
	for i, u := range points {
		dst[i] = k.at(u, v)
	}
}

// powers returns the explicit features in one input: √(binom(degree, j) γʲ coef0^(degree − j))·xʲ.
func (k polyKernel) powers() powers {
	features := powers{gains: make([]float64, k.degree+1)}
	if k.linear {
		features.first = 1
	}
	for j := range features.gains {
		features.gains[j] = math.Sqrt(binomial(k.degree, j)) *
			power(math.Sqrt(k.gamma), j) * power(math.Sqrt(k.coef0), k.degree-j)
	}
	return features
}

// polySurface holds the coefficient of xᵃyᵇ at [a][b].
type polySurface [][]float64

// sum expands the kernel into monomials. At a large C the moments Σ weightᵢ·xᵢᵃ·yᵢᵇ cancel to a
// tiny part of their terms, so they are summed in twice the precision.
func (k polyKernel) sum(centres []vector, weights []float64) surface {
	d := k.degree
	moments := make([]twofold, (d+1)*(d+1))
	for i, c := range centres {
		outer := twofold{high: weights[i]}
		for a := 0; a <= d; a++ {
			term := outer
			for b := 0; a+b <= d; b++ {
				moments[a*(d+1)+b].add(term)
				term = term.times(c[1])
			}
			outer = outer.times(c[0])
		}
	}
	s := k.shares()
	for a := range s {
		for b := range s[a] {
			s[a][b] *= moments[a*(d+1)+b].value()
		}
	}
	return s
}

// shares returns the c with k(u, v) = Σ c[a][b]·(u₀v₀)ᵃ(u₁v₁)ᵇ.
func (k polyKernel) shares() polySurface {
	d := k.degree
	s := make(polySurface, d+1)
	for a := range s {
		s[a] = make([]float64, d+1-a)
		for b := range s[a] {
			s[a][b] = binomial(d, a+b) * binomial(a+b, a) * power(k.gamma, a+b) * power(k.coef0, d-a-b)
		}
	}
	return s
}

// rank is the number of features in two inputs, at most.
func (k polyKernel) rank() int { return (k.degree + 1) * (k.degree + 2) / 2 }

// features returns the explicit features in two inputs, one column each. The constant is left
// out, since the intercept does its work for free.
func (k polyKernel) features(points []vector) (columns [][]float64) {
	for a, row := range k.shares() {
		for b, share := range row {
			if a+b == 0 || share == 0 {
				continue
			}
			column, gain := make([]float64, len(points)), math.Sqrt(share)
			for i, p := range points {
				column[i] = gain * power(p[0], a) * power(p[1], b)
			}
			columns = append(columns, column)
		}
	}
	return columns
}

// weigh returns the function w·features.
func (k polyKernel) weigh(w []float64) surface {
	s := k.shares()
	s[0][0] = 0
	for _, row := range s {
		for b, share := range row {
			if share != 0 {
				row[b], w = math.Sqrt(share)*w[0], w[1:]
			}
		}
	}
	return s
}

func (s polySurface) add(dst []float64, points []vector) {
	if len(s) == 2 {
		constant, slope := s[0][0], vector{s[1][0], s[0][1]}
		for i, p := range points {
			dst[i] += constant + slope.dot(p)
		}
		return
	}
	for i, p := range points {
		var sum float64
		for a := len(s) - 1; a >= 0; a-- {
			sum = sum*p[0] + horner(s[a], p[1])
		}
		dst[i] += sum
	}
}

func (s polySurface) addGrid(dst, xs, ys []float64) {
	powersOfX := slices.Repeat([]float64{1}, len(xs))
	for _, inY := range s {
		for j, y := range ys {
			floats.AddScaled(dst[j*len(xs):][:len(xs)], horner(inY, y), powersOfX)
		}
		floats.Mul(powersOfX, xs)
	}
}

func horner(coefficients []float64, x float64) float64 {
	var sum float64
	for j := len(coefficients) - 1; j >= 0; j-- {
		sum = sum*x + coefficients[j]
	}
	return sum
}

func power(base float64, exponent int) float64 {
	result := 1.0
	for range exponent {
		result *= base
	}
	return result
}

func binomial(n, k int) float64 {
	result := 1.0
	for i := range k {
		result = result * float64(n-i) / float64(i+1)
	}
	return result
}

// A twofold is a number held as an unevaluated sum, with about 32 digits (Dekker, 1971).
type twofold struct{ high, low float64 }

func (t twofold) value() float64 { return t.high + t.low }

func (t twofold) times(v float64) twofold {
	high := float64(t.high * v) // the conversion forbids fusing this product with a later sum
	return twofold{high, math.FMA(t.high, v, -high) + t.low*v}
}

func (t *twofold) add(u twofold) {
	sum := t.high + u.high
	part := sum - t.high
	t.low += (t.high - (sum - part)) + (u.high - part) + u.low
	t.high = sum
}
