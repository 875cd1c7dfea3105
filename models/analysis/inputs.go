package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Inputs returns how many inputs a regression on the points has. A classifier's two are its axes, and count as 1.
func (s *Sample) Inputs() int {
	if s.Classified {
		return 1
	}
	return s.Data.InputCount()
}

// Place returns where point i stands on the figure, unless that is SeenAlong.
func (s *Sample) Place(i int) (x, y float64) {
	return notebook.View{Input: s.Input, Pair: s.pair}.PlaceOf(s.Data.Points[i])
}

// Across returns the first coordinate of Place.
func (s *Sample) Across(i int) float64 {
	x, _ := s.Place(i)
	return x
}

// AcrossScale says what the horizontal axis stands for.
func (s *Sample) AcrossScale() notation.Scale {
	if s.Classified {
		return s.Data.CoordinateScale(s.Pair()[0])
	}
	return s.Data.InputScale(s.Input)
}

// UpScale says what the vertical axis stands for.
func (s *Sample) UpScale() notation.Scale { return s.Data.CoordinateScale(s.Pair()[1]) }

// Held names what a curve holds still, as in "radio at its mean". It is empty if there is nothing to hold.
func (s *Sample) Held() string {
	var held []int
	for j := range s.Inputs() {
		if j != s.Input && (!s.Data.Follows(j) || s.Data.Follows(s.Input)) {
			held = append(held, j)
		}
	}
	switch len(held) {
	case 0:
		return ""
	case 1:
		return s.Data.InputName(held[0]) + " at its mean"
	}
	return "the other inputs at their means"
}

// Bends reports whether inputs such as x² change along a regression's curve, so that even a linear fit is no line.
func (s *Sample) Bends() bool { return !s.Data.Follows(s.Input) && s.Data.Follower() != nil }

// InputNames lists what people read for each input, x first.
func (s *Sample) InputNames() []string {
	if s.Classified {
		return lists.Make(s.Data.Coordinates(), s.Data.CoordinateName)
	}
	return lists.Make(s.Inputs(), s.Data.InputName)
}

// FitsInABox reports whether all of a cell's points have exactly two inputs and a target, or three and a class.
func (e *Evaluation) FitsInABox() bool {
	return e.Data.Coordinates() == 3 && !slices.ContainsFunc(e.Fits, func(f *Fit) bool { return f.Data.Coordinates() != 3 })
}

// InThreeD reports whether the cell's figure is a box of all its inputs.
func (e *Evaluation) InThreeD() bool {
	return e.Cell.Draws(notebook.ThreeD) && e.FitsInABox() && !e.Sliced()
}

// Slice returns the point that each x on the figure stands for: the inputs that are not on show are at their means,
// unless they are computed from the others.
func (s *Sample) Slice() func(x float64) models.Point {
	slice := s.DefinedSlice()
	return func(x float64) models.Point {
		p, _ := slice(x)
		return p
	}
}

// DefinedSlice is Slice, but also says whether every computed input is defined at x.
func (s *Sample) DefinedSlice() func(x float64) (models.Point, bool) {
	if s.Inputs() == 1 {
		return func(x float64) (models.Point, bool) { return models.Point{X: x}, true }
	}
	mean, follow, bends := s.mean(), s.Data.Follower(), s.Bends()
	return func(x float64) (models.Point, bool) {
		at := mean.WithInput(s.Input, x)
		p, defined := notebook.Point{X: at.X, Y: at.Y, Inputs: at.Inputs}, true
		if bends {
			p, defined = follow(p)
		}
		return models.Point{X: p.X, Inputs: p.Inputs}, defined
	}
}

// Curve returns a regression's f along its sample's Slice. It is NaN where a computed input is undefined.
func (f *Fit) Curve() func(x float64) float64 {
	slice := f.Sample.DefinedSlice()
	return func(x float64) float64 {
		if p, defined := slice(x); defined {
			return f.Predict(p)
		}
		return math.NaN()
	}
}

// IsLinear reports whether a regression has one weight for each input: it is a line, a plane, or the like.
func (f *Fit) IsLinear() bool {
	return f.OK() && !f.Sample.Classified && len(f.Weights) == f.Sample.Inputs() &&
		(f.Form.Kernel.Straight || f.Params.Number("degree") == 1)
}

// UnlikeInputs reports whether a penalty would fall far more heavily on some of the inputs than on others.
func UnlikeInputs(data notebook.Data, classified bool) bool {
	count, input := data.InputCount(), notebook.Point.Input
	if classified {
		count, input = data.Coordinates(), notebook.Point.Coordinate
	}
	narrowest, widest := math.Inf(1), 0.0
	values := make([]float64, len(data.Points))
	for j := range count {
		for i, p := range data.Points {
			values[i] = input(p, j) - input(data.Points[0], j)
		}
		if spread := stat.PopStdDev(values, nil); spread > 0 {
			narrowest, widest = min(narrowest, spread), max(widest, spread)
		}
	}
	return widest > UnlikeScales*narrowest
}

// UnlikeScales is how many times one input may spread as far as another before they are standardized.
const UnlikeScales = 5
