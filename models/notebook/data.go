package notebook

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/dataset"
)

// Data is a set of points, with the names and axes that every cell using it shares.
type Data struct {
	Name   string `json:"name,omitempty"`
	Credit string `json:"credit,omitempty"`
	XLabel string `json:"x_label,omitempty"`
	YLabel string `json:"y_label,omitempty"`
	XDate  bool   `json:"x_date,omitempty"`
	YDate  bool   `json:"y_date,omitempty"`
	// Classes holds the two names that Point.Class chooses between.
	Classes []string `json:"classes,omitempty"`
	Source  *Source  `json:"source,omitempty"`
	// View is nil while the axes follow the points.
	View   *View   `json:"view,omitempty"`
	Points []Point `json:"points"`
}

// Point is a stored observation. Class is an index, so renaming a class touches no point.
type Point struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Class   int     `json:"class,omitempty"`
	Outlier bool    `json:"outlier,omitempty"`
	Test    bool    `json:"test,omitempty"`
}

// Source records which built-in data set the points began as.
type Source struct {
	Name  string  `json:"name"`
	Size  int     `json:"size,omitempty"`
	Noise float64 `json:"noise"`
	Seed  uint32  `json:"seed"`
}

// View is the least range that each axis shows.
type View struct {
	X [2]float64 `json:"x"`
	Y [2]float64 `json:"y"`
}

// NewData stores a data set. It must have at most two classes.
func NewData(name string, set dataset.Set) (Data, error) {
	data := Data{
		Name: shorten(name), Credit: set.Credit, XLabel: shorten(set.XLabel), YLabel: shorten(set.YLabel),
		XDate: set.XDate, YDate: set.YDate, Points: make([]Point, len(set.Points)),
	}
	for _, p := range set.Points {
		if p.Class == "" || slices.Contains(data.Classes, p.Class) {
			continue
		}
		if len(data.Classes) == 2 {
			return Data{}, models.Errorf(models.CodeTooManyClasses, "An SVM separates two classes, and these points have more. Pick two, or one against the rest.")
		}
		data.Classes = append(data.Classes, p.Class)
	}
	slices.Sort(data.Classes)
	for i, p := range set.Points {
		data.Points[i] = Point{X: p.X, Y: p.Y, Class: max(0, slices.Index(data.Classes, p.Class)), Outlier: p.Outlier, Test: p.Test}
	}
	for i, class := range data.Classes {
		data.Classes[i] = shorten(class)
	}
	if f := set.Frame; f != nil {
		data.View = &View{X: [2]float64{f[0], f[1]}, Y: [2]float64{f[2], f[3]}}
		if !data.View.holds(data.Points) {
			data.View = nil
		}
	}
	return data, nil
}

func shorten(name string) string {
	if runes := []rune(name); len(runes) > MaxNameLength {
		return string(runes[:MaxNameLength-1]) + "…"
	}
	return name
}

// nameClasses makes the two class names present and distinct, whatever was typed.
func (d *Data) nameClasses() {
	names := []string{"A", "B"}
	for i, name := range d.Classes {
		if name != "" {
			names[i] = name
		}
	}
	if names[0] == names[1] {
		names[1] = string([]rune(names[1])[:min(len([]rune(names[1])), MaxNameLength-4)]) + " (2)"
	}
	d.Classes = names
}

func (d Data) modelPoints(withClasses bool) []models.Point {
	points := make([]models.Point, len(d.Points))
	for i, p := range d.Points {
		points[i] = models.Point{X: p.X, Y: p.Y, Outlier: p.Outlier, Test: p.Test}
		if withClasses {
			points[i].Class = d.Classes[p.Class]
		}
	}
	return points
}

// Outliers counts the marked points that are not held out.
func (d Data) Outliers() int { return d.count(func(p Point) bool { return p.Outlier && !p.Test }) }

// HeldOut counts the test points.
func (d Data) HeldOut() int { return d.count(func(p Point) bool { return p.Test }) }

func (d Data) count(match func(Point) bool) (n int) {
	for _, p := range d.Points {
		if match(p) {
			n++
		}
	}
	return n
}

// view returns the stored view, or else one that holds every point.
func (d Data) view(cellType string) View {
	if d.View != nil {
		return View{X: drawable(d.View.X), Y: drawable(d.View.Y)}
	}
	if len(d.Points) == 0 {
		if cellType == SVM {
			return View{X: [2]float64{-3, 3}, Y: [2]float64{-3, 3}}
		}
		return View{X: [2]float64{0, 10}, Y: [2]float64{0, 10}}
	}
	extent := d.extent()
	return View{X: padded(extent.X), Y: padded(extent.Y)}
}

func (d Data) extent() View {
	v := View{X: [2]float64{math.Inf(1), math.Inf(-1)}, Y: [2]float64{math.Inf(1), math.Inf(-1)}}
	for _, p := range d.Points {
		v.X = [2]float64{min(v.X[0], p.X), max(v.X[1], p.X)}
		v.Y = [2]float64{min(v.Y[0], p.Y), max(v.Y[1], p.Y)}
	}
	return v
}

func (v View) holds(points []Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool {
		return p.X < v.X[0] || p.X > v.X[1] || p.Y < v.Y[0] || p.Y > v.Y[1]
	})
}

func padded(r [2]float64) [2]float64 {
	r = drawable(r)
	pad := 0.08 * (r[1] - r[0])
	return [2]float64{r[0] - pad, r[1] + pad}
}

// drawable widens a range that is one value, or only rounding noise.
func drawable(r [2]float64) [2]float64 {
	middle := (r[0] + r[1]) / 2
	if r[1]-r[0] > max(4e-15*math.Abs(middle), 1e-100) {
		return r
	}
	half := max(1, 1e-6*math.Abs(middle))
	return [2]float64{middle - half, middle + half}
}

// along returns the value a given share of the way through a range.
func along(r [2]float64, share float64) float64 { return r[0] + share*(r[1]-r[0]) }
