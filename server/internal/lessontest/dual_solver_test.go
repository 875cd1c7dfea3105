package lessontest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notebook"
)

const (
	// textbookGap is how far from the optimality conditions the textbook solver stops.
	textbookGap = 1e-9
	// onEdge is how near a margin or a tube's edge a point counts as on it.
	onEdge = 1e-6
	// hardPrice stands in for the hard margin's unbounded C.
	hardPrice = 1e6
)

// dualFit is a kernel machine f = Σ weight·k + b, solved by plain methods that share no code with package models.
type dualFit struct {
	points []notebook.Point
	kernel func(p, q notebook.Point) float64
	// weight is αy for a classifier, and the signed α for a regression.
	weight []float64
	b      float64
}

func newDualFit(points []notebook.Point, params models.Params, regression bool) *dualFit {
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	across, up := 1.0, 1.0
	if params.Bool("standardize") {
		across, up = stat.PopStdDev(xs, nil), stat.PopStdDev(ys, nil)
	}
	if regression {
		up = math.Inf(1)
	}
	name, gamma := params.Text("kernel"), params.Number("gamma")
	kernel := func(p, q notebook.Point) float64 {
		if name == "rbf" {
			dx, dy := (p.X-q.X)/across, (p.Y-q.Y)/up
			return math.Exp(-gamma * (dx*dx + dy*dy))
		}
		dot := p.X*q.X/(across*across) + p.Y*q.Y/(up*up)
		if name == "poly" {
			return math.Pow(gamma*dot+params.Number("coef0"), params.Number("degree"))
		}
		return dot
	}
	return &dualFit{points: points, kernel: kernel, weight: make([]float64, len(points))}
}

func (m *dualFit) at(p notebook.Point) float64 {
	f := m.b
	for i, q := range m.points {
		f += m.weight[i] * m.kernel(p, q)
	}
	return f
}

func (m *dualFit) gram() *mat.Dense {
	k := mat.NewDense(len(m.points), len(m.points), nil)
	k.Apply(func(i, j int, _ float64) float64 { return m.kernel(m.points[i], m.points[j]) }, k)
	return k
}

// multiplier is one bounded part of a point's weight, which tries to bring f at that point to the target.
type multiplier struct {
	point                    int
	target, low, high, value float64
}

// optimise is Platt's SMO: it shifts weight within the pair that most breaks the optimality conditions.
func (m *dualFit) optimise(parts []multiplier) *dualFit {
	k, f := m.gram(), make([]float64, len(m.points))
	for {
		var rise, fall *multiplier
		most, least := math.Inf(-1), math.Inf(1)
		for i := range parts {
			p := &parts[i]
			short := p.target - f[p.point]
			if p.value < p.high && short > most {
				rise, most = p, short
			}
			if p.value > p.low && short < least {
				fall, least = p, short
			}
		}
		if most-least < textbookGap {
			m.b = (most + least) / 2
			return m
		}
		i, j := rise.point, fall.point
		step := min((most-least)/max(0, k.At(i, i)+k.At(j, j)-2*k.At(i, j)), rise.high-rise.value, fall.value-fall.low)
		rise.value, fall.value = rise.value+step, fall.value-step
		m.weight[i] += step
		m.weight[j] -= step
		floats.AddScaled(f, step, k.RawRowView(i))
		floats.AddScaled(f, -step, k.RawRowView(j))
	}
}

// side is y for a point of two classes.
func side(p notebook.Point) float64 { return float64(2*p.Class - 1) }

func textbookSVM(points []notebook.Point, params models.Params) *dualFit {
	sizes := map[int]float64{}
	for _, p := range points {
		sizes[p.Class]++
	}
	var parts []multiplier
	for i, p := range points {
		price := params.Number("c")
		if params.Bool("hard_margin") {
			price = hardPrice
		} else if params.Text("class_weight") == "balanced" {
			price *= float64(len(points)) / (2 * sizes[p.Class])
		}
		y := side(p)
		parts = append(parts, multiplier{point: i, target: y, low: min(0, y*price), high: max(0, y*price)})
	}
	return newDualFit(points, params, false).optimise(parts)
}

func textbookSVR(points []notebook.Point, params models.Params) *dualFit {
	price, epsilon := params.Number("c"), params.Number("epsilon")
	var parts []multiplier
	for i, p := range points {
		parts = append(parts,
			multiplier{point: i, target: p.Y - epsilon, high: price},
			multiplier{point: i, target: p.Y + epsilon, low: -price})
	}
	return newDualFit(points, params, true).optimise(parts)
}

// textbookRidge solves (K + λI)α + b = y with Σα = 0.
func (f figure) textbookRidge(points []notebook.Point, params models.Params) *dualFit {
	m, n := newDualFit(points, params, true), len(points)
	system, y := mat.NewDense(n+1, n+1, nil), mat.NewVecDense(n+1, nil)
	system.Copy(m.gram())
	for i, p := range points {
		system.Set(i, i, system.At(i, i)+params.Number("lambda"))
		system.Set(i, n, 1)
		system.Set(n, i, 1)
		y.SetVec(i, p.Y)
	}
	if err := y.SolveVec(system, y); err != nil {
		f.Fatal(err)
	}
	m.weight, m.b = y.RawVector().Data[:n], y.AtVec(n)
	return m
}

func (f figure) textbookOn(points []notebook.Point, params models.Params) *dualFit {
	switch f.Focus.Stored.Model {
	case "svm":
		return textbookSVM(points, params)
	case "svr":
		return textbookSVR(points, params)
	}
	return f.textbookRidge(points, params)
}

// byDual solves the fit in focus afresh, and requires the figure to show the same f at every point.
func (f figure) byDual() *dualFit {
	f.Helper()
	const agreement = 1e-4
	fitted := slices.DeleteFunc(slices.Clone(f.Data.Points), func(p notebook.Point) bool { return p.Test })
	m := f.textbookOn(fitted, f.Focus.Form.Params)
	for _, p := range f.Data.Points {
		if got, want := f.Focus.At(p.X, p.Y), m.at(p); !near(got, want, agreement*max(1, math.Abs(want))) {
			f.Fatalf("%s: f at %v is %g, and by the textbook %g", f.Cell.ID, p, got, want)
		}
	}
	return m
}

// focusOn brings a fit, counted from 1, into focus.
func (f figure) focusOn(fit int) figure {
	f.Helper()
	cell := f.Cell
	cell.Focus = fit
	return f.with(cell, f.Data)
}

func tally(points []notebook.Point, test func(notebook.Point) bool) (count float64) {
	for _, p := range points {
		if test(p) {
			count++
		}
	}
	return count
}

// w is a linear kernel's gradient.
func (m *dualFit) w() (across, up float64) {
	return m.at(notebook.Point{X: 1}) - m.b, m.at(notebook.Point{Y: 1}) - m.b
}

func (m *dualFit) width() float64 { return 2 / math.Hypot(m.w()) }

func (m *dualFit) alpha(i int) float64 { return math.Abs(m.weight[i]) }

func (m *dualFit) supports() float64 {
	return float64(floats.Count(func(weight float64) bool { return math.Abs(weight) > textbookGap }, m.weight))
}

func (m *dualFit) slack(p notebook.Point) float64 { return max(0, 1-side(p)*m.at(p)) }

func (m *dualFit) hasSlack(p notebook.Point) bool { return m.slack(p) > onEdge }

func (m *dualFit) mistakes(p notebook.Point) bool { return m.slack(p) > 1 }

// dual is a linear SVM's Σα − ½‖w‖², with every α scaled by a share.
func (m *dualFit) dual(share float64) float64 {
	return share*floats.Norm(m.weight, 1) - math.Pow(share*math.Hypot(m.w()), 2)/2
}

func (m *dualFit) rmse(points []notebook.Point) float64 {
	total := 0.0
	for _, p := range points {
		total += math.Pow(p.Y-m.at(p), 2)
	}
	return math.Sqrt(total / float64(len(points)))
}
