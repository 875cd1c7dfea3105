package notebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// Data is a set of points, with the names and axes that every cell using it shares.
type Data struct {
	Name   string `json:"name,omitempty"`
	Credit string `json:"credit,omitempty"`
	XLabel string `json:"x_label,omitempty"`
	YLabel string `json:"y_label,omitempty"`
	XDate  bool   `json:"x_date,omitempty"`
	YDate  bool   `json:"y_date,omitempty"`
	XTime  bool   `json:"x_time,omitempty"`
	YTime  bool   `json:"y_time,omitempty"`
	XLog   bool   `json:"x_log,omitempty"`
	YLog   bool   `json:"y_log,omitempty"`
	// InputLabels names the points' further inputs.
	InputLabels []string `json:"input_labels,omitempty"`
	// Classes holds the names that Point.Class chooses between.
	Classes []string `json:"classes,omitempty"`
	// Groups holds the names that Point.Group chooses between.
	Groups []string `json:"groups,omitempty"`
	Source *Source  `json:"source,omitempty"`
	// From is nil for points that were never chosen from a table.
	From *Origin `json:"from,omitempty"`
	// Given says that a live class gave the points.
	Given bool `json:"given,omitempty"`
	// View is nil while the axes follow the points.
	View   *View   `json:"view,omitempty"`
	Points []Point `json:"points"`

	// Table is the one that From names, where it is at hand. A request may hold only its columns in use: then
	// AllColumns lists them all. See [Sets.Attach].
	Table      *table.Table `json:"-"`
	AllColumns []Heading    `json:"-"`
}

// Point is a stored observation. Class is an index, so renaming a class touches no point.
type Point struct {
	X       float64       `json:"x"`
	Y       float64       `json:"y"`
	Inputs  models.Inputs `json:"inputs,omitzero"`
	Class   int           `json:"class,omitempty"`
	Outlier bool          `json:"outlier,omitempty"`
	Test    bool          `json:"test,omitempty"`
	// Split marks a test point that the seeded split chose, and so may take back.
	Split bool `json:"split,omitempty"`
	// Locked keeps the point from being moved, changed or erased on the figure.
	Locked bool `json:"locked,omitempty"`
	// Row counts the table's rows from 1. It is 0 for a point that was added since the columns were chosen.
	Row  int    `json:"row,omitempty"`
	Name string `json:"name,omitempty"`
	// Group counts Data.Groups from 1. It is 0 for a point of none.
	Group int `json:"group,omitempty"`
}

// Source records which built-in data set the points began as.
type Source struct {
	Name  string  `json:"name"`
	Size  int     `json:"size,omitempty"`
	Noise float64 `json:"noise"`
	Seed  uint32  `json:"seed"`
	// Knob is the generator's own setting, if it has been turned.
	Knob *float64 `json:"knob,omitempty"`
}

// NewData stores a data set.
func NewData(name string, set dataset.Set) (Data, error) {
	data := Data{
		Name: shorten(name), Credit: set.Credit, XLabel: shorten(set.XLabel), YLabel: shorten(set.YLabel),
		XDate: set.XDate, YDate: set.YDate, XTime: set.XTime, YTime: set.YTime, XLog: set.XLog, YLog: set.YLog,
		Points: make([]Point, len(set.Points)),
	}
	for _, p := range set.Points {
		if p.Class == "" || slices.Contains(data.Classes, p.Class) {
			continue
		}
		if len(data.Classes) == models.MaxClasses {
			return Data{}, models.Errorf(models.CodeTooManyClasses,
				"A cell takes up to %d classes, and these points have more. Pick two, or one against the rest.", models.MaxClasses)
		}
		data.Classes = append(data.Classes, p.Class)
	}
	models.SortClasses(data.Classes)
	for i, p := range set.Points {
		class := max(0, slices.Index(data.Classes, p.Class))
		data.Points[i] = Point{X: p.X, Y: p.Y, Inputs: p.Inputs, Class: class, Outlier: p.Outlier, Test: p.Test}
	}
	data.Classes, data.InputLabels = lists.Map(data.Classes, shorten), lists.Map(set.InputLabels, shorten)
	if f := set.Frame; f != nil {
		data.tryView(&View{X: [2]float64(f), Y: [2]float64(f[2:])})
	}
	return data, nil
}

func shorten(name string) string {
	if runes := []rune(name); len(runes) > MaxNameLength {
		return string(runes[:MaxNameLength-1]) + "…"
	}
	return name
}

// nameClasses makes at least two class names present, and all distinct, whatever was typed.
func (d *Data) nameClasses() {
	names := make([]string, max(2, len(d.Classes)))
	copy(names, d.Classes)
	for i := range names {
		names[i] = cmp.Or(names[i], string(rune('A'+i)))
		stem := []rune(names[i])
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s (%d)", string(stem[:min(len(stem), MaxNameLength-len(" (2)"))]), n)
		}
	}
	d.Classes = names
}

// Set returns the data as a data set.
func (d Data) Set(withClasses bool) dataset.Set {
	return dataset.Set{
		Points: d.ModelPoints(withClasses), XLabel: d.XLabel, YLabel: d.YLabel, InputLabels: d.InputLabels,
		XDate: d.XDate, YDate: d.YDate, XTime: d.XTime, YTime: d.YTime, XLog: d.XLog, YLog: d.YLog,
	}
}

// XScale says what x stands for.
func (d Data) XScale() notation.Scale { return notation.ScaleOf(d.XDate, d.XTime, d.XLog) }

// YScale says what y stands for.
func (d Data) YScale() notation.Scale { return notation.ScaleOf(d.YDate, d.YTime, d.YLog) }

// ModelPoints returns the points as a fit takes them.
func (d Data) ModelPoints(withClasses bool) []models.Point {
	points := make([]models.Point, len(d.Points))
	for i := range d.Points {
		p := &d.Points[i]
		points[i] = models.Point{X: p.X, Y: p.Y, Inputs: p.Inputs, Outlier: p.Outlier, Test: p.Test}
		if withClasses {
			points[i].Class = d.Classes[p.Class]
		}
	}
	return points
}

// Outliers counts the marked points that are not held out.
func (d Data) Outliers() int {
	return count(d.Points, func(p *Point) bool { return p.Outlier && !p.Test })
}

// HeldOut counts the test points.
func (d Data) HeldOut() int { return count(d.Points, func(p *Point) bool { return p.Test }) }

func count(points []Point, match func(*Point) bool) (n int) {
	for i := range points {
		if match(&points[i]) {
			n++
		}
	}
	return n
}

// PointName is what a sentence calls point i: its row's name, or else its number.
func (d Data) PointName(i int) string { return cmp.Or(d.Points[i].Name, "point "+d.PointLabel(i)) }

// PointLabel is PointName for a chart or a table.
func (d Data) PointLabel(i int) string { return cmp.Or(d.Points[i].Name, strconv.Itoa(i+1)) }

// PointNames lists some points for a sentence. It is empty if they are too many to list.
func (d Data) PointNames(indices []int) string {
	const most = 8
	if len(indices) == 0 || len(indices) > most {
		return ""
	}
	name, lead := d.PointName, ""
	if !d.Named() && len(indices) > 1 {
		name, lead = d.PointLabel, "points "
	}
	return lead + words.List(lists.Map(indices, name))
}
