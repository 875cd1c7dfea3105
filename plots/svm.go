package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

func svmMarks(e *notebook.Evaluation) []chart.Mark {
	var regions, lines []chart.Mark
	var roles []models.Role
	if fit := e.Lead; fit != nil {
		shading, line := decision(e, fit)
		regions, lines, roles = []chart.Mark{shading, slacks(e)}, []chart.Mark{line}, fit.Roles
	}
	if e.Ghost != nil {
		lines = append(lines, boundary(e.Ghost, ghostStyle, e.Ghost.Label, "data-ghost", e.Ghost.Model))
	}
	for i, pin := range e.Pins {
		if pin.Problem == nil {
			lines = append(lines, boundary(pin, pinStyles[i], pin.Label, "data-pin", strconv.Itoa(i)))
		}
	}
	return []chart.Mark{layer("regions", regions...), withPoints(e, roles, layer("fits", lines...))}
}

// positiveClass returns the index of the class that a fit takes as +1.
func positiveClass(e *notebook.Evaluation, fit *notebook.Fit) int {
	if slices.Index(e.Data.Classes, fit.Classes[0]) == 1 {
		return 0
	}
	return 1
}

func signInks(e *notebook.Evaluation, fit *notebook.Fit) map[float64]*canvas.Ink {
	positive := positiveClass(e, fit)
	return map[float64]*canvas.Ink{1: classInks[positive], -1: classInks[1-positive]}
}

// sample evaluates f across the frame, as finely as the kernel needs for smooth lines.
func sample(f *chart.Frame, fit *notebook.Fit) contour.Field {
	step := vg.Length(4)
	switch fit.Params.Text("kernel") {
	case "linear":
		step = f.Size().X + f.Size().Y // interpolating between the four corners is exact
	case "rbf":
		_, scale := fit.Scaling()
		sigma := 1 / math.Sqrt(2*fit.Params.Number("gamma"))
		across := sigma * scale[0] * float64(f.Size().X) / (f.XAxis.Range[1] - f.XAxis.Range[0])
		up := sigma * scale[1] * float64(f.Size().Y) / (f.YAxis.Range[1] - f.YAxis.Range[0])
		step = vg.Length(min(max(min(across, up)/10, 1.5), 5))
	}
	step = max(step, f.Size().X/600)
	xs, ys := f.XAxis.Samples(f.Size().X, step), f.YAxis.Samples(f.Size().Y, step)
	return contour.Field{Values: fit.Field(xs, ys), Columns: len(xs), Rows: len(ys), Area: f.Rectangle}
}

// decision returns both classes' regions with their margins, and the boundary, which must be drawn after them.
func decision(e *notebook.Evaluation, fit *notebook.Fit) (regions, line chart.Mark) {
	inks := signInks(e, fit)
	if fit.Warned("no_boundary") {
		return func(f *chart.Frame) {
			if value := fit.Fitted[0]; math.Abs(value) > 1e-6 {
				f.Shape(f.Path(), tint(inks[math.Copysign(1, value)], 0.08))
			}
		}, together()
	}
	var edge [][]vg.Point
	return func(f *chart.Frame) { edge = shadeField(f, sample(f, fit), inks) },
		func(f *chart.Frame) { drawBoundary(f, edge, fit.Provisional()) }
}

// shadeField draws the regions and margins, and returns where f = 0.
func shadeField(f *chart.Frame, field contour.Field, inks map[float64]*canvas.Ink) (edge [][]vg.Point) {
	for _, sign := range []float64{-1, 1} {
		side, beyond := field.Beyond(sign, 0), field.Beyond(sign, 1)
		f.Shape(chart.Join(nil, side.Rings...), tint(inks[sign], 0.08))
		f.Shape(chart.Join(nil, beyond.Rings...), tint(inks[sign], 0.13))
		f.Lines(beyond.Lines, stroke(inks[sign], 1.3, 7, 4.5), "", "data-margin", strconv.Itoa(int(sign)))
		edge = side.Lines
	}
	return edge
}

func drawBoundary(f *chart.Frame, edge [][]vg.Point, provisional bool) {
	style, label := fitStyles[models.SVM], ""
	if provisional {
		style, label = stroke(canvas.Black, 2, 10, 7), "provisional"
	}
	f.Lines(edge, style, label, "data-fit", models.SVM)
}

func boundary(fit *notebook.Fit, style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) {
		if !fit.Warned("no_boundary") {
			f.Lines(sample(f, fit).Beyond(1, 0).Lines, style, label, attrs...)
		}
	}
}

// slacks joins each violating point of a linear SVM to its own margin, along w as it was fitted.
func slacks(e *notebook.Evaluation) chart.Mark {
	return func(f *chart.Frame) {
		fit := e.Lead
		if fit.Params.Text("kernel") != "linear" || fit.Warned("no_boundary") || len(e.Data.Points) > mostSeparateMarks {
			return
		}
		_, scale := fit.Scaling()
		var paths [2]vg.Path
		for i, role := range fit.Roles {
			if role != models.RoleInside && role != models.RoleMisclassified {
				continue
			}
			p, reach := e.Data.Points[i], e.Sign(i)*fit.Slack[i]/fit.NormSquared
			foot := f.At(p.X+reach*fit.Weights[0]*scale[0]*scale[0], p.Y+reach*fit.Weights[1]*scale[1]*scale[1])
			paths[p.Class] = chart.Join(paths[p.Class], f.Clip([]vg.Point{f.At(p.X, p.Y), foot})...)
		}
		for class, path := range paths {
			f.Shape(path, faded(stroke(classInks[class], 1.5), 0.7), "data-slack", strconv.Itoa(class))
		}
	}
}
