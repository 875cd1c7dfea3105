package kernel

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/param"
	"marginalia/models/internal/period"
	"marginalia/models/internal/vector"
)

var periodicSpec = Spec{
	Name: "periodic", Title: "Periodic", Formula: `\exp(-\gamma \sin^2(\pi (u - v) / \text{period}))`,
	Help:   "Curves that repeat, for seasons and waves.",
	Series: true, UsualGamma: 1,
	Parameters: []param.Parameter{
		{
			Name: "period", Label: "Period", Help: "The distance in x after which the fit repeats.",
			Kind: "number", Min: param.Smallest, Max: param.Largest, SliderMin: 1e-2, SliderMax: 1e3, Log: true,
			Low: "repeats soon", High: "repeats late",
		},
		Gamma,
	},
	Choose: func(_ string, x, y []float64) float64 { return period.Find(x, y) },
	Width:  func(p param.Params) float64 { return p.Number("period") / math.Pi / math.Sqrt(2*p.Number("gamma")) },
	New: func(p param.Params, _ int) Kernel {
		k := &periodic{gamma: p.Number("gamma"), period: p.Number("period")}
		k.gains = sync.OnceValue(k.listGains)
		return k
	},
	Python: "np.exp(-gamma * np.sin(np.pi * (U - V.T) / period) ** 2)",
}

// periodic is exp(−γ sin²(π(u − v) / period)).
type periodic struct {
	gamma, period float64
	gains         func() []float64
}

// angle returns how far round its cycle x is. The remainder is exact, so a late date costs no digits.
func (k *periodic) angle(x float64) float64 {
	return 2 * math.Pi * (math.Remainder(x, k.period) / k.period)
}

func (k *periodic) At(u, v []float64) float64 {
	sine := math.Sin(k.angle(u[0]-v[0]) / 2)
	return vector.Decayed(sine*sine, k.gamma)
}

// lift winds x round the unit circle, where the kernel is RBF at γ/4.
func (k *periodic) lift(points Rows) (Kernel, Rows, func(Surface) Surface) {
	return rbf{k.gamma / 4, 2}, k.wind(points), func(s Surface) Surface { return wound{k, s} }
}

func (k *periodic) productCost() int { return windowCost }

func (k *periodic) sum(centres Rows, weights []float64) Surface {
	onCircle, lifted, back := k.lift(centres)
	return back(Sum(onCircle, lifted, weights))
}

func (k *periodic) wind(points Rows) Rows {
	circle := NewRows(points.Len(), 2)
	for i, x := range points.Data {
		circle.Data[2*i], circle.Data[2*i+1] = math.Sincos(k.angle(x))
	}
	return circle
}

// wound is a surface on the circle, as a function of x.
type wound struct {
	kernel   *periodic
	onCircle Surface
}

func (s wound) Add(dst []float64, points Rows) { s.onCircle.Add(dst, s.kernel.wind(points)) }

const (
	// negligibleShare is the part of the kernel below which a harmonic matters at no legal λ.
	negligibleShare = 1e-21
	// mostListed is the γ beyond which the harmonics are too many to list.
	mostListed = 1e6
)

// listGains returns the roots of the kernel's Fourier coefficients, which are exp(−γ/2) times the Bessel
// functions I₀(γ/2), 2·I₁(γ/2), 2·I₂(γ/2) and so on. Their ratios come from a backward recurrence, and they sum to 1.
func (k *periodic) listGains() []float64 {
	shares := make([]float64, 40+int(10*math.Sqrt(k.gamma)))
	for j, ratio := len(shares)-1, 0.0; j > 0; j-- {
		ratio = 1 / (4*float64(j)/k.gamma + ratio)
		shares[j] = ratio
	}
	shares[0], shares[1] = 1, 2*shares[1]
	floats.CumProd(shares, shares)
	total := floats.Sum(shares)
	var gains []float64
	for j := 0; j < 2 || j < len(shares) && shares[j] > negligibleShare*total; j++ {
		gains = append(gains, math.Sqrt(shares[j]/total))
	}
	return gains
}

func (k *periodic) Rank() int {
	if k.gamma > mostListed {
		return math.MaxInt32
	}
	return 2 * (len(k.gains()) - 1)
}

func (k *periodic) Constant() float64 { return k.gains()[0] }

// Expand gives the cosine and the sine of each harmonic.
func (k *periodic) Expand(dst, u []float64) {
	sin, cos := math.Sincos(k.angle(u[0]))
	harmonic := complex(1, 0)
	for j, gain := range k.gains()[1:] {
		harmonic *= complex(cos, sin)
		dst[2*j], dst[2*j+1] = gain*real(harmonic), gain*imag(harmonic)
	}
}
