package models_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"marginalia/models"
)

var wide = flag.Bool("wide", false, "certify the SVM on up to 4,000 points, which takes over a minute")

var convexKernels = []models.Params{
	{"kernel": "linear"},
	{"kernel": "poly", "degree": 3, "gamma": 0.5},
	{"kernel": "rbf", "gamma": 0.5},
}

func label(r *models.Result, p models.Point) float64 {
	if p.Class == r.Classes[1] {
		return 1
	}
	return -1
}

// plainKernel is the textbook formula, written apart from the package's own.
func plainKernel(params models.Params) func(u, v models.Point) float64 {
	gamma, coef0, degree := params.Number("gamma"), params.Number("coef0"), params.Number("degree")
	sum := func(u, v models.Point, term func(a, b float64) float64) float64 {
		total := term(u.X, v.X) + term(u.Y, v.Y)
		for j := range u.Inputs.Len() {
			total += term(u.Inputs.At(j), v.Inputs.At(j))
		}
		return total
	}
	product, square := func(a, b float64) float64 { return a * b }, func(a, b float64) float64 { return (a - b) * (a - b) }
	return map[string]func(u, v models.Point) float64{
		"linear": func(u, v models.Point) float64 { return sum(u, v, product) },
		"poly":   func(u, v models.Point) float64 { return math.Pow(gamma*sum(u, v, product)+coef0, degree) },
		"rbf":    func(u, v models.Point) float64 { return math.Exp(-gamma * sum(u, v, square)) },
		"laplacian": func(u, v models.Point) float64 {
			return math.Exp(-gamma * sum(u, v, func(a, b float64) float64 { return math.Abs(a - b) }))
		},
		"periodic": func(u, v models.Point) float64 {
			return math.Exp(-gamma * math.Pow(math.Sin(math.Pi*(u.X-v.X)/params.Number("period")), 2))
		},
		"sigmoid": func(u, v models.Point) float64 { return math.Tanh(gamma*sum(u, v, product) + coef0) },
	}[params.Text("kernel")]
}

// audit checks a fit from its α and b alone: feasibility, the duality gap, and that each role
// agrees with its multiplier. It returns the gap.
func audit(r *models.Result, points []models.Point) (float64, error) {
	k, c, hard := plainKernel(r.Params), r.Params.Number("c"), r.Params.Bool("hard_margin")
	var total, balance, norm, slack float64
	for i, p := range points {
		alpha, y := r.Alpha[i], label(r, p)
		var f, lost float64
		for j, q := range points {
			if r.Alpha[j] != 0 {
				term := r.Alpha[j] * label(r, q) * k(q, p)
				sum := f + term
				lost += (f - (sum - (sum - f))) + (term - (sum - f))
				f = sum
			}
		}
		f += lost
		total, balance, norm = total+alpha, balance+alpha*y, norm+alpha*y*f
		slack += max(0, 1-y*(f+r.Intercept))
		violated := r.Roles[i] == models.RoleInside || r.Roles[i] == models.RoleMisclassified
		if alpha < 0 || !hard && alpha > c || r.Roles[i] == models.RoleOutside && alpha > 0 || violated && alpha != c {
			return 0, fmt.Errorf("point %d is %s with α = %v and y·f = %v", i, r.Roles[i], alpha, y*r.Fitted[i])
		}
	}
	if math.Abs(balance) > 1e-12*total {
		return 0, fmt.Errorf("the sum of αy is %v", balance)
	}
	if hard {
		c = total // a finite C at which the hard-margin solution is also the soft one
	}
	primal := norm/2 + c*slack
	gap := math.Abs(primal-(total-norm/2)) / primal
	if !r.Converged || !(gap <= 1e-6) || math.Abs(primal-r.Objective) > 1e-6*primal {
		return gap, fmt.Errorf("gap %.2g (reported %.2g), objective %v (reported %v), warnings %v",
			gap, *r.DualityGap, primal, r.Objective, r.Warnings)
	}
	return gap, nil
}

func TestSVMIsCertified(t *testing.T) {
	kernels := append(slices.Clone(convexKernels),
		models.Params{"kernel": "poly", "degree": 6, "gamma": 0.5},
		models.Params{"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 0},
		models.Params{"kernel": "rbf", "gamma": 1e-3}, models.Params{"kernel": "rbf", "gamma": 1},
		models.Params{"kernel": "rbf", "gamma": 8}, models.Params{"kernel": "rbf", "gamma": 1e3})
	sizes := []int{2, 3, 5, 12, 41, 100}
	if *wide {
		sizes = append(sizes, 300, 2000)
	}
	var fits int
	var worst float64
	for _, n := range sizes {
		for seed, shape := range shapes {
			points := cloud(shape, n, uint64(seed))
			for _, kernel := range kernels {
				if n > 300 && kernel.Number("gamma") > 1 {
					continue
				}
				for _, c := range []float64{1e-3, 1, 1e3, 1e6} {
					gap, err := audit(mustFit(t, models.SVM, kernel.With("c", c), points), points)
					if err != nil {
						t.Errorf("%s, %d points, %v, C = %g: %v", shape, n, kernel, c, err)
					}
					fits, worst = fits+1, max(worst, gap)
				}
			}
		}
	}
	t.Logf("the largest gap in %d fits is %.2g", fits, worst)
}

func TestSVMWithManyFreeMultipliers(t *testing.T) {
	points := cloud("overlapping", 700, 1)
	for _, gamma := range []float64{30, 3000} {
		r := mustFit(t, models.SVM, models.Params{"kernel": "rbf", "gamma": gamma}, points)
		if _, err := audit(r, points); err != nil {
			t.Errorf("γ = %g: %v", gamma, err)
		}
	}
}

// forEachSVM runs a property on several shapes, kernels and costs.
func forEachSVM(t *testing.T, property func(*testing.T, models.Params, []models.Point, *models.Result)) {
	for seed, shape := range shapes {
		for _, kernel := range convexKernels {
			for _, c := range []float64{0.01, 1, 1000} {
				t.Run(fmt.Sprintf("%s/%s/%g", shape, kernel["kernel"], c), func(t *testing.T) {
					params, points := kernel.With("c", c), cloud(shape, 50, uint64(seed))
					property(t, params, points, mustFit(t, models.SVM, params, points))
				})
			}
		}
	}
}

func TestSVMRowOrderAndLabels(t *testing.T) {
	forEachSVM(t, func(t *testing.T, params models.Params, points []models.Point, r *models.Result) {
		swapped := changed(points, func(p *models.Point) { p.Class = map[string]string{"a": "b", "b": "a"}[p.Class] })
		slices.Reverse(swapped)
		other := mustFit(t, models.SVM, params, swapped)
		slices.Reverse(other.Roles)
		for i, p := range points {
			near(t, "f", -other.At(p.X, p.Y), r.Fitted[i], 1e-7)
		}
		if !slices.Equal(other.Roles, r.Roles) {
			t.Errorf("roles %v became %v", r.Roles, other.Roles)
		}
	})
}

func TestSVMShiftsWithTheData(t *testing.T) {
	forEachSVM(t, func(t *testing.T, params models.Params, points []models.Point, r *models.Result) {
		if params["kernel"] != "poly" {
			points = changed(points, func(p *models.Point) { p.X, p.Y = p.X+1e5, p.Y-2020 })
			moved := mustFit(t, models.SVM, params, points)
			allNear(t, "f", moved.Fitted, r.Fitted, 1e-6)
		}
	})
}

// Far from the origin only exact arithmetic can recompute the gap from α and b.
func TestLinearSVMIsCertifiedFarFromTheOrigin(t *testing.T) {
	exact := func(v float64) *big.Float { return big.NewFloat(v).SetPrec(400) }
	addProduct := func(sum, a, b *big.Float) *big.Float { return sum.Add(sum, exact(0).Mul(a, b)) }
	for seed, shape := range shapes {
		for _, c := range []float64{1e-3, 10, 1e6} {
			points := changed(cloud(shape, 41, uint64(seed)), func(p *models.Point) { p.X, p.Y = p.X+1e5, p.Y-2020 })
			r := mustFit(t, models.SVM, models.Params{"c": c}, points)
			wx, wy := exact(0), exact(0)
			for i, p := range points {
				addProduct(wx, exact(r.Alpha[i]*label(r, p)), exact(p.X))
				addProduct(wy, exact(r.Alpha[i]*label(r, p)), exact(p.Y))
			}
			gap, _ := addProduct(addProduct(exact(0), wx, wx), wy, wy).Float64()
			for i, p := range points {
				f, _ := addProduct(addProduct(exact(r.Intercept), wx, exact(p.X)), wy, exact(p.Y)).Float64()
				gap += c*max(0, 1-label(r, p)*f) - r.Alpha[i]
			}
			if !r.Converged || math.Abs(gap) > 1e-6*r.Objective {
				t.Errorf("%s, C = %g: gap %g, reported %g", shape, c, gap/r.Objective, *r.DualityGap)
			}
		}
	}
}

func TestSVMIgnoresOutsidePoints(t *testing.T) {
	forEachSVM(t, func(t *testing.T, params models.Params, points []models.Point, r *models.Result) {
		if r.Warned("intercept_not_unique") {
			return
		}
		for i, role := range r.Roles {
			points[i].Test = role == models.RoleOutside
		}
		without := mustFit(t, models.SVM, params, points)
		near(t, "objective", without.Objective, r.Objective, 1e-7)
		if !without.Warned("intercept_not_unique") {
			allNear(t, "f", without.Fitted, r.Fitted, 1e-6)
		}
	})
}

func TestSlackFallsAsCostRises(t *testing.T) {
	forEachSVM(t, func(t *testing.T, params models.Params, points []models.Point, r *models.Result) {
		c := params.Number("c")
		dearer := mustFit(t, models.SVM, params.With("c", 3*c), points)
		if before, after := r.Loss/c, dearer.Loss/(3*c); after > before+1e-7 {
			t.Errorf("total slack rose from %v to %v", before, after)
		}
	})
}

func TestFieldIsTheKernelSum(t *testing.T) {
	points, xs, ys := cloud("moons", 40, 1), []float64{-900, -2, 0.3, 1, 40}, []float64{-1, 0.5, 2}
	others := []models.Params{{"kernel": "rbf", "gamma": 30}, {"kernel": "sigmoid", "coef0": -1}}
	for _, params := range slices.Concat(convexKernels, others) {
		r := mustFit(t, models.SVM, params, points)
		k := plainKernel(r.Params)
		for _, xs := range [][]float64{xs, xs[1:]} {
			for at, got := range r.Field(xs, ys) {
				probe, want := models.Point{X: xs[at%len(xs)], Y: ys[at/len(xs)]}, r.Intercept
				for i, p := range points {
					want += r.Alpha[i] * label(r, p) * k(p, probe)
				}
				near(t, "field", got, want, 1e-11)
				near(t, "f", r.At(probe.X, probe.Y), want, 1e-11)
			}
		}
		near(t, "similarity", r.Similarity(points[0], points[1]), k(points[0], points[1]), 1e-15)
	}
}
