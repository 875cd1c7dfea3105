package browsertest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/notebook"
)

// The notebooks of these tests have a regression cell called line and an SVM cell called margin.
const (
	line   = "[data-id=line] "
	margin = "[data-id=margin] "
)

func ramp() notebook.Data {
	data := notebook.Data{View: &notebook.View{X: [2]float64{0, 10}, Y: [2]float64{0, 10}}}
	for i, y := range []float64{2.1, 2.4, 3.9, 3.8, 5.2, 5.1, 6.6, 6.9} {
		data.Points = append(data.Points, notebook.Point{X: float64(i + 1), Y: y})
	}
	return data
}

func clouds() notebook.Data {
	data := notebook.Data{Classes: []string{"A", "B"}, View: &notebook.View{X: [2]float64{-4, 4}, Y: [2]float64{-3, 3}}}
	for i, p := range []xy{{-2, 1}, {2, -1}, {-1.5, -1.2}, {1.4, 1.1}, {-0.6, 0.3}, {0.7, -0.4}, {-2.6, -0.3}, {2.7, 0.6}, {0.9, 1.9}, {-0.4, -1.8}, {-1.1, 2}, {1.6, -2.1}} {
		data.Points = append(data.Points, notebook.Point{X: p.X, Y: p.Y, Class: i % 2})
	}
	return data
}

var (
	lineCell   = notebook.Cell{ID: "line", Type: notebook.Regression, Data: "ramp"}
	marginCell = notebook.Cell{ID: "margin", Type: notebook.SVM, Data: "clouds"}
)

// bookOf gives a cell that names no fits OLS and ridge at λ = 1, or an SVM at C = 1.
func bookOf(cells ...notebook.Cell) notebook.Notebook {
	book := notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Title: "Trial",
		Cells: append([]notebook.Cell{}, cells...), Data: notebook.Sets{},
	}
	for i, cell := range cells {
		if !cell.HasFigure() {
			continue
		}
		book.Data[cell.Data] = notebook.Sets{"ramp": ramp(), "clouds": clouds()}[cell.Data]
		switch {
		case cell.Fits != nil:
		case cell.Classifies():
			book.Cells[i].Fits = fitsAt(models.SVM, "c", 1)
		default:
			book.Cells[i].Fits = append([]notebook.Fit{{Model: models.OLS}}, fitsAt(models.Ridge, "lambda", 1)...)
			book.Cells[i].Focus = cmp.Or(cell.Focus, 2)
		}
	}
	return book
}

// fitsAt returns a fit for each value of a parameter.
func fitsAt(model, parameter string, values ...float64) (fits []notebook.Fit) {
	for _, value := range values {
		settings := notebook.Settings{Params: models.Params{parameter: value}}
		fits = append(fits, notebook.Fit{Model: model, Settings: settings})
	}
	return fits
}

// axes is where a figure's frame is in the window, and what it spans.
type axes struct {
	Left, Top, Width, Height float64
	Span                     [4]float64
}

func (b *tab) axes(cell string) axes {
	b.t.Helper()
	return eval[axes](b, `all($1).map((outline) => {
		const {left, top, width, height} = outline.getBoundingClientRect();
		return {Left: left, Top: top, Width: width, Height: height, Span: outline.dataset.frame.split(' ').map(Number)};
	})[0]`, cell+"[data-figure=main] [data-frame]")
}

// figure scrolls a cell's figure into the window.
func (b *tab) figure(cell string) axes {
	b.t.Helper()
	eval[bool](b, "!shown($1).scrollIntoView({block: 'center'})", cell+".plot")
	return b.axes(cell)
}

func (a axes) pixel(x, y float64) xy {
	return xy{a.Left + a.Width*(x-a.Span[0])/(a.Span[1]-a.Span[0]), a.Top + a.Height*(a.Span[3]-y)/(a.Span[3]-a.Span[2])}
}

func (a axes) data(pixel xy) xy {
	return xy{a.Span[0] + (pixel.X-a.Left)/a.Width*(a.Span[1]-a.Span[0]), a.Span[3] - (pixel.Y-a.Top)/a.Height*(a.Span[3]-a.Span[2])}
}

// middles returns where each element is in the window.
func (b *tab) middles(selector string) []xy {
	b.t.Helper()
	return eval[[]xy](b, "all($1).map((mark) => mark.getBoundingClientRect()).map((box) => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))", selector)
}

func mark(cell string, index int) string {
	return fmt.Sprintf(`%s[data-figure=main] [data-point="%d"]`, cell, index)
}

// trace returns pixels spread along a drawn line.
func (b *tab) trace(selector string) []xy {
	b.t.Helper()
	pixels := eval[[]xy](b, `all($1).filter((path) => path.getTotalLength() > 0).flatMap((path) => Array.from({length: 20}, (_, i) => {
		const {x, y} = path.getPointAtLength(path.getTotalLength() * (i + 0.5) / 20).matrixTransform(path.getScreenCTM());
		return {x, y};
	}))`, selector)
	if len(pixels) == 0 {
		b.t.Fatalf("%s is not drawn", selector)
	}
	return pixels
}

func (b *tab) near(what string, got, want xy) {
	b.t.Helper()
	if math.Hypot(got.X-want.X, got.Y-want.Y) > 1.5 {
		b.t.Fatalf("%s is at pixel %.1f, want %.1f", what, got, want)
	}
}

// matchesAPI checks that each mark of a cell is at its point, and that a model's lines and rings are
// those that /api/v1/fit gives for the points and these parameters.
func (b *tab) matchesAPI(id, model string, params models.Params) {
	b.t.Helper()
	cell, data := b.cell(id)
	b.drawnAsAPI("[data-id='"+id+"'] ", "[data-fit="+model+"]", data, cell.ExcludeOutliers, model, params)
}

// drawnAsAPI is matchesAPI for one line in one cell or pane.
func (b *tab) drawnAsAPI(in, fit string, data notebook.Data, exclude bool, model string, params models.Params) {
	b.t.Helper()
	frame, figure := b.axes(in), in+"[data-figure=main] "
	marks := b.middles(figure + "[data-point]")
	equal(b.t, "marks", len(marks), len(data.Points))
	var points []map[string]any
	for i, p := range data.Points {
		b.near(fmt.Sprint("mark ", i), marks[i], frame.pixel(p.X, p.Y))
		points = append(points, map[string]any{"x": p.X, "y": p.Y, "outlier": p.Outlier})
		if model == "svm" {
			points[i]["class"] = data.Classes[p.Class]
		}
	}
	request := map[string]any{"model": model, "params": params, "points": points, "exclude_outliers": exclude}
	lines := map[string]float64{fit: 0}
	if model == "svm" {
		lines["[data-margin='1']"], lines["[data-margin='-1']"] = 1, -1
		roles := b.fit(request).Roles
		equal(b.t, "roles", eval[[]string](b, "all($1).map((mark) => mark.dataset.role)", figure+"[data-point]"), roles)
		for i, role := range roles {
			ringed := b.count(fmt.Sprintf("%scircle[data-of='%d']", figure, i)) == 1
			equal(b.t, fmt.Sprintf("point %d (%s) is ringed", i, role), ringed, role != "outside" && role != "excluded")
		}
	}
	for selector, level := range lines {
		b.followsLevel(figure+selector, frame, request, level)
	}
}

// followsLevel checks that the true line passes within a pixel of the drawn one: that f − level,
// or for a curve f − y, changes sign around each traced pixel.
func (b *tab) followsLevel(selector string, frame axes, request map[string]any, level float64) {
	b.t.Helper()
	var around []xy
	for _, pixel := range b.trace(selector) {
		around = append(around, frame.data(pixel.plus(-1, 0)), frame.data(pixel.plus(1, 0)), frame.data(pixel.plus(0, -1)), frame.data(pixel.plus(0, 1)))
	}
	request["predict"] = around
	values := b.fit(request).Predictions
	for i := range values {
		if values[i] -= level; request["model"] != "svm" {
			values[i] -= around[i].Y
		}
	}
	for four := range slices.Chunk(values, 4) {
		if slices.Min(four) > 0 || slices.Max(four) < 0 {
			b.t.Fatalf("%s is more than a pixel from the API's fit for %v: it is off by %.3g", selector, request["params"], four)
		}
	}
}

func tool(cell, name string) string { return cell + ".tools input[value='" + name + "']" }

func kernel(cell, name string) string {
	return cell + `input[data-name=kernel][value='"` + name + `"']`
}

// chooseKernel presses a kernel's button, or takes it from the list of further ones.
func (b *tab) chooseKernel(cell, name string) {
	b.t.Helper()
	if b.count(kernel(cell, name)) > 0 {
		b.click(kernel(cell, name))
	} else {
		b.choose(cell+"select[data-name=kernel]", models.LookupKernel(name).Title)
	}
}

func box(cell, parameter string) string {
	return cell + `.settings .box[data-bind$=".params.` + parameter + `"]`
}

func slider(cell, parameter string) string {
	return cell + `.settings [type=range][data-bind$=".params.` + parameter + `"]`
}

func action(name string) string { return "[data-action=" + name + "]" }

// tabButton is the button of a group of tabs, by the group's first or open tab. See also openTab.
func tabButton(cell, name string) string { return cell + "[data-tab=" + name + "]" }

const fileMenu = ".bar summary"

func moreMenu(cell string) string { return cell + ".more summary" }

func showMenu(cell string) string { return cell + "summary|Show" }

func cellMenu(cell string) string { return cell + ".cell-menu summary" }

func dataMenu(cell string) string { return cell + "summary|Data:" }
