package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notebook"
)

// What a Projection runs along.
const (
	AlongW      = "w"
	AlongF      = "f"
	alongSpread = "spread"
)

// A Projection lays points of many inputs on a figure so that the boundary and margins are exact upright lines.
// Across is f / ‖w‖, the signed distance from the boundary in fitted units, or f itself for a curved kernel. Up is
// the first principal component of what is left. Without an f, the axes are the first two principal components.
type Projection struct {
	X, Y  []float64
	Names [2]string
	View  notebook.View
	// Slope is f at 1 across.
	Slope float64
}

// Projection returns how a fit lays the points out. With nil, that is the fit in focus if it has these points.
func (s *Sample) Projection(fit *Fit) *Projection {
	if fit == nil {
		fit = s.focus
	}
	if !fit.OK() {
		return s.project(nil)
	}
	if fit.projection == nil {
		machine := fit.OneMachine()
		fit.projection = machine.Sample.project(machine)
	}
	return fit.projection
}

func (s *Sample) project(fit *Fit) *Projection {
	p := &Projection{Names: [2]string{"widest direction", "widest other direction"}}
	p.View.Along = alongSpread
	if len(s.Points) == 0 {
		p.View.X, p.View.Y = [2]float64{-3, 3}, [2]float64{-3, 3}
		return p
	}
	c := s.cloud(fit)
	first, second := widest(c.scatter)
	switch {
	case fit == nil || fit.Boundless():
		p.X, p.Y = c.along(first), c.along(second)
	case fit.Kernel().Straight && floats.Norm(fit.FittedWeights, 2) > 0:
		p.Slope, p.View.Along, p.Names[0] = floats.Norm(fit.FittedWeights, 2), AlongW, "distance from the boundary, along w"
		up, _ := widest(c.without(floats.ScaleTo(make([]float64, len(first)), 1/p.Slope, fit.FittedWeights)))
		if floats.Dot(up, c.compass(first, second, fit.Signs)) < 0 {
			floats.Scale(-1, up)
		}
		p.X, p.Y = floats.ScaleTo(make([]float64, len(s.Points)), 1/p.Slope, fit.Fitted), c.along(up)
	default:
		p.Slope, p.View.Along, p.Names = 1, AlongF, [2]string{"the decision value f", "widest direction"}
		p.X, p.Y = fit.Fitted, c.along(first)
	}
	p.frame(s.stored, fit.Has(models.OffersMargins))
	return p
}

// frame takes the stored view if it is of these axes, and else a round one, which seldom moves as a slider does.
func (p *Projection) frame(stored *notebook.View, margins bool) {
	if stored != nil && stored.Along == p.View.Along {
		p.View = stored.Drawable()
		return
	}
	held := 0.0
	if p.Slope > 0 && margins {
		held = 1 / p.Slope
	}
	p.View.X = outward(min(floats.Min(p.X), -held), max(floats.Max(p.X), held))
	p.View.Y = outward(floats.Min(p.Y), floats.Max(p.Y))
	p.View = p.View.Drawable()
}

// outward widens a range to whole steps of a power of two, which is up to an eighth of its length.
func outward(low, high float64) [2]float64 {
	if !(high > low) {
		return [2]float64{low, high}
	}
	step, room := math.Exp2(math.Floor(math.Log2((high-low)/8))), 0.02*(high-low)
	return [2]float64{step * math.Floor((low-room)/step), step * math.Ceil((high+room)/step)}
}

// A cloud is all of a sample's points in fitted units, centred, with their scatter matrix. Marked and held-out points
// count too, so that marking one does not turn the figure.
type cloud struct {
	rows    *mat.Dense
	scatter *mat.SymDense
}

func (s *Sample) cloud(fit *Fit) cloud {
	c := cloud{mat.NewDense(len(s.Points), s.Data.Coordinates(), nil), new(mat.SymDense)}
	var scales []float64
	if fit != nil {
		_, scales = fit.InputScaling()
	}
	column := make([]float64, len(s.Points))
	for j := range s.Data.Coordinates() {
		for i, p := range s.Data.Points {
			column[i] = p.Coordinate(j) - s.Data.Points[0].Coordinate(j)
		}
		if floats.AddConst(-stat.Mean(column, nil), column); scales != nil {
			floats.Scale(1/scales[j], column)
		}
		c.rows.SetCol(j, column)
	}
	c.scatter.SymOuterK(1, c.rows.T())
	return c
}

func (c cloud) along(direction []float64) []float64 {
	var scores mat.VecDense
	scores.MulVec(c.rows, mat.NewVecDense(len(direction), direction))
	return scores.RawVector().Data
}

// without returns the scatter once a unit direction u is projected out: (I − uuᵀ) S (I − uuᵀ).
func (c cloud) without(direction []float64) *mat.SymDense {
	u := mat.NewVecDense(len(direction), direction)
	var su mat.VecDense
	su.MulVec(c.scatter, u)
	rest := mat.NewSymDense(len(direction), nil)
	rest.RankTwo(c.scatter, -1, u, &su)
	// Taking away more than all of u keeps it from being chosen where nothing is left.
	rest.SymRankOne(rest, mat.Dot(u, &su)-mat.Trace(c.scatter), u)
	return rest
}

// compass returns a direction that decides the sign of the upright axis. It depends on the points alone, so the figure
// does not turn over as C moves w. The upright axis is perpendicular to w and near the plane of the first two principal
// components, and w points roughly from one class's mean to the other's. So the compass is that diagonal of the plane
// which lies more nearly across the line between the means.
func (c cloud) compass(first, second, signs []float64) []float64 {
	lead, lean := floats.Dot(c.along(first), signs), floats.Dot(c.along(second), signs)
	steady, other := first, second
	if math.Abs(lead) > math.Abs(lean) {
		steady, other = second, first
	}
	return floats.AddScaledTo(make([]float64, len(first)), steady, -math.Copysign(1, lead*lean), other)
}

// widest returns the two leading eigenvectors of a scatter matrix, each with a sign that rounding cannot change.
func widest(scatter *mat.SymDense) (first, second []float64) {
	n := scatter.SymmetricDim()
	var eigen mat.EigenSym
	if !eigen.Factorize(scatter, true) {
		return make([]float64, n), make([]float64, n)
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	signed := func(column int) []float64 {
		v, sum := mat.Col(nil, column, &vectors), 0.0
		for j, entry := range v {
			sum += entry / math.Sqrt(float64(j)+math.Pi) // uneven weights, since entries often cancel exactly
		}
		floats.Scale(math.Copysign(1, sum), v)
		return v
	}
	return signed(n - 1), signed(n - 2)
}
