package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/views/export"
	"marginalia/views/tabview"
)

// A shape is a kind of data. A regression has no classes.
type shape struct{ inputs, classes int }

var shapes = []shape{{1, 0}, {2, 0}, {20, 0}, {2, 2}, {2, 6}, {20, 2}}

func (s shape) String() string {
	if s.classes == 0 {
		return fmt.Sprintf("%d in", s.inputs)
	}
	return fmt.Sprintf("%d in, %d classes", s.inputs, s.classes)
}

// draw returns points that no request has had before.
func (s shape) draw(n int) (notebook.Data, error) {
	if s.inputs == 1 { // a generator's points have a truth to draw
		return notebook.Drawn("Wave", notebook.Source{Name: "wave", Size: n, Noise: 0.5, Seed: rand.Uint32()})
	}
	data := notebook.Data{Classes: make([]string, s.classes)} // a notebook names them itself
	for i := range n {
		u := lists.Make(s.inputs, func(int) float64 { return math.Round(1e4*rand.NormFloat64()) / 1e4 })
		p := notebook.Point{X: u[0], Y: u[0] + math.Sin(2*u[1]) + rand.NormFloat64()/2, Inputs: models.NewInputs(u[1:]...)}
		if s.classes > 0 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i%s.classes) / float64(s.classes))
			p = notebook.Point{X: u[0] + 2*cos, Y: u[1] + 2*sin, Class: i % s.classes, Inputs: models.NewInputs(u[2:]...)}
		}
		data.Points = append(data.Points, p)
	}
	return data, nil
}

// A subject is one model with one kernel, on one shape of data.
type subject struct {
	shape
	model, kernel string
	// furnished adds what some tabs and overlays need: a second fit, names, groups, a note, outliers and test points.
	furnished bool
}

func (s subject) notebook(points int) (*notebook.Notebook, error) {
	data, err := s.draw(points)
	if err != nil {
		return nil, err
	}
	cell := newCell(s.cellType(), models.Params{"kernel": s.kernel, "standardize": true}, s.model)
	cell.Focus = 1
	if s.furnished {
		cell.Fits = append(cell.Fits, notebook.Fit{Model: analysis.Addable(cell)[0].Name})
		cell.Notes = []notebook.Note{{Text: "A note"}}
		data.Groups = []string{"one", "other"}
		for i := range data.Points {
			p := &data.Points[i]
			p.Name, p.Group, p.Outlier, p.Test = fmt.Sprint("Row ", i), 1+i%2, i%50 == 0, i%5 == 1
		}
	}
	return new(holding(cell, data)), nil
}

func (s shape) cellType() string {
	if s.classes > 0 {
		return notebook.SVM
	}
	return notebook.Regression
}

// An item is one request that can be timed at any size.
type item struct {
	subject
	what, path string
	// prepare, if not nil, opens a tab or switches an overlay on.
	prepare func(*notebook.Notebook) error
	body    func(*notebook.Notebook) any
	// order is the power of the number of points that its method needs.
	order float64
}

func (it item) String() string {
	return fmt.Sprintf("%s | %s %s | %v", it.what, it.model, it.kernel, it.shape)
}

func (it item) request(points int) ([]byte, error) {
	n, err := it.notebook(points)
	if err == nil && it.prepare != nil {
		err = it.prepare(n)
	}
	if err != nil {
		return nil, fmt.Errorf("%v: %w", it, err)
	}
	return encode(it.body(n)), nil
}

func asCell(n *notebook.Notebook) any { return map[string]any{"cell": n.Cells[0], "data": n.Data} }

func asNotebook(n *notebook.Notebook) any { return n }

func asFigure(film string) func(*notebook.Notebook) any {
	return func(n *notebook.Notebook) any { return map[string]any{"notebook": n, "cell": "cell", "film": film} }
}

// allItems reads the tables of models, kernels, tabs, overlays, formats and films.
func allItems(ctx context.Context) (items []item, err error) {
	for _, shape := range shapes {
		filmed := map[string]bool{}
		for _, spec := range analysis.Addable(notebook.Cell{Type: shape.cellType()}) {
			kernels := notebook.Kernels(spec.Name)
			if kernels == nil {
				kernels = []string{models.LookupKernel("").Name}
			}
			for i, kernel := range kernels {
				if shape.inputs > 1 && (spec.OneInput || models.LookupKernel(kernel).Series) {
					continue
				}
				some, err := subject{shape: shape, model: spec.Name, kernel: kernel}.items(ctx, i == 0, filmed)
				if err != nil {
					return nil, err
				}
				items = append(items, some...)
			}
		}
	}
	return items, nil
}

// trial evaluates a few points, to see what a subject offers.
func (s subject) trial(ctx context.Context) (*analysis.Evaluation, error) {
	n, err := s.notebook(36)
	if err != nil {
		return nil, err
	}
	return analysis.Evaluate(ctx, n.Cells[0], n.Data)
}

// items has the exports only if asked, and each film only once, since painting takes the same time for any fit.
func (s subject) items(ctx context.Context, withExports bool, filmed map[string]bool) (items []item, err error) {
	furnished := s
	furnished.furnished = true
	plain, err := s.trial(ctx)
	full, fullErr := furnished.trial(ctx)
	if err := cmp.Or(err, fullErr); err != nil {
		return nil, fmt.Errorf("%s %s, %v: %w", s.model, s.kernel, s.shape, err)
	}
	add := func(of subject, what, path string, body func(*notebook.Notebook) any, prepare func(*notebook.Notebook) error) {
		items = append(items, item{of, what, path, prepare, body, orderOf(plain.Focus)})
	}
	add(s, "cell", "ui/cell", asCell, nil)
	for _, tab := range tabview.OfferedTabs(plain) {
		add(s, "tab "+tab, "ui/panel", asCell, opening(tab))
	}
	for _, o := range append(slices.Clone(overlays.All), threeD) {
		if prepare := switchOn(ctx, o, *plain); prepare != nil {
			add(s, "overlay "+overlayName(o), "ui/cell", asCell, prepare)
		} else if prepare := switchOn(ctx, o, *full); prepare != nil {
			add(furnished, "overlay "+overlayName(o), "ui/cell", asCell, prepare)
		}
	}
	for _, film := range export.Films(plain, "") {
		if !filmed[film.Name] {
			filmed[film.Name] = true
			add(s, "film "+film.Name, "api/v1/figure?format=gif", asFigure(film.Name), nil)
		}
	}
	if !withExports {
		return items, nil
	}
	for _, format := range sheet.Formats() {
		if format != "gif" { // which is a film
			add(s, "export "+format, "api/v1/figure?format="+format, asFigure(""), nil)
		}
	}
	add(s, "export csv", "ui/csv", asCell, nil)
	add(s, "export python", "ui/python", asCell, nil)
	add(s, "export html", "ui/export", asNotebook, nil)
	add(s, "export slides", "ui/file?whole&format=pdf", asNotebook, nil)
	add(s, "export ipynb", "ui/file?whole&format=ipynb", asNotebook, nil)
	return items, nil
}

func opening(tab string) func(*notebook.Notebook) error {
	return func(n *notebook.Notebook) error {
		n.Cells[0].Tab = tab
		return nil
	}
}

// threeD is a view, but it is switched on as an overlay is.
var threeD = &overlays.Overlay{Name: notebook.ThreeD}

func overlayName(o *overlays.Overlay) string {
	return cmp.Or(o.Name, fmt.Sprint("number ", 1+slices.Index(overlays.All, o)))
}

// switchOn returns how to have an overlay drawn in a cell like e's, or nil if it cannot be.
func switchOn(ctx context.Context, o *overlays.Overlay, e analysis.Evaluation) func(*notebook.Notebook) error {
	show := func(n *notebook.Notebook) error {
		n.Cells[0].Show = []string{o.Name}
		return nil
	}
	switch {
	case o == threeD:
		if e.Cell.Show = []string{o.Name}; e.InThreeD() {
			return show
		}
	case !o.Applies(&e, e.Focus):
	case o.Hand != nil:
		return func(n *notebook.Notebook) error {
			cell, sets, err := notebook.Normalized(n.Cells[0], n.Data)
			n.Cells[0] = cell
			return cmp.Or(err, o.Hand.Place(ctx, &n.Cells[0], sets, true))
		}
	case o.Unasked == nil:
		return show
	default:
		for _, tab := range append([]string{""}, tabview.OfferedTabs(&e)...) {
			if e.Cell.Tab = tab; o.On(&e) {
				return opening(tab)
			}
		}
	}
	return nil
}

// orderOf is 1 for a fit on a fixed number of features, 2 for one that reads a kernel's matrix, and 3 for one that
// factors it. A line through every pair of points is of order 2 as well.
func orderOf(fit *analysis.Fit) float64 {
	switch kernel := fit.Form.Kernel; {
	case fit.Form.Spec.Name == models.TheilSen:
		return 2
	case kernel.Straight || kernel.Powers && fit.Sample.Inputs() <= 2 && !fit.Sample.Classified:
		return 1
	case fit.Has(models.OffersSmoother):
		return 3
	}
	return 2
}
