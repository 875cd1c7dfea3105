package lessontest

import (
	"context"
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
)

// figure is a cell as a reader has it. Each move returns a new figure, and fails unless its control is on show.
type figure struct {
	*passage
	*analysis.Evaluation
}

func (l *lesson) figure(id string) figure {
	l.Helper()
	p := l.text(id)
	return figure{passage: p}.of(p.cell, l.notebook.Data)
}

// next goes to the figure's next step.
func (f figure) next() figure {
	f.Helper()
	cell, sets, err := f.cell.AtStep(f.Cell.Step+1, f.saved)
	if err != nil {
		f.Fatal(err)
	}
	f.reached = max(f.reached, cell.Step)
	return f.of(cell, sets)
}

// marked returns the index of the point that a note is tied to.
func (f figure) marked(text string) int {
	f.Helper()
	at := slices.IndexFunc(f.Cell.Notes, func(note notebook.Note) bool { return note.Text == text && note.Point > 0 })
	if at < 0 {
		f.Fatalf("%s has no point marked %q", f.Cell.ID, text)
	}
	return f.Cell.Notes[at].Point - 1
}

// with replaces the cell, and the points in focus.
func (f figure) with(cell notebook.Cell, data notebook.Data) figure {
	f.Helper()
	sets := maps.Clone(f.Sets)
	sets[f.Key] = data
	return f.of(cell, sets)
}

func (f figure) of(cell notebook.Cell, sets notebook.Sets) figure {
	f.Helper()
	e, err := overlays.Evaluate(f.Context(), cell, sets)
	if err != nil {
		f.Fatal(err)
	}
	return figure{f.passage, e}
}

func (f figure) needs(control string) {
	f.Helper()
	if !f.Cell.Offers(control) {
		f.Fatalf("%s hides %s", f.Cell.ID, control)
	}
}

func (f figure) set(name string, value any) figure {
	f.Helper()
	f.needs(name)
	controls := f.Controls(f.Focus)
	at := slices.IndexFunc(controls, func(c analysis.Control) bool { return c.Name == name && !c.Void })
	if number, ok := value.(float64); at < 0 || ok && (number < controls[at].SliderMin || number > controls[at].SliderMax) {
		f.Fatalf("%s has no control that sets %s to %v", f.Cell.ID, name, value)
	}
	return f.edit(name, edit.Edit{Action: "set", Name: name, To: value})
}

func (f figure) change(control string, change func(*notebook.Cell)) figure {
	f.Helper()
	f.needs(control)
	cell := f.Cell
	change(&cell)
	return f.with(cell, f.Data)
}

func (f figure) edit(control string, change edit.Edit) figure {
	f.Helper()
	f.needs(control)
	edited, err := change.Apply(f.Context(), f.Cell, f.Sets)
	if err != nil {
		f.Fatal(err)
	}
	return f.of(edited.Cell, edited.Data)
}

func (f figure) drag(i int, x, y float64) figure {
	f.Helper()
	if v := f.View; x < v.X[0] || x > v.X[1] || y < v.Y[0] || y > v.Y[1] {
		f.Fatalf("%s: (%g, %g) is out of view", f.Cell.ID, x, y)
	}
	if f.Data.Points[i].Locked {
		f.Fatalf("%s: point %d is locked", f.Cell.ID, i+1)
	}
	data := f.Data
	data.Points = slices.Clone(data.Points)
	data.Points[i].X, data.Points[i].Y = x, y
	return f.with(f.Cell, data)
}

// look opens a tab, such as tabs.NewSweep.
func look[T any](f figure, tab string, compute func(context.Context, *analysis.Evaluation, tabs.SoFar[T]) (*T, error)) *T {
	f.Helper()
	if !slices.Contains(tabview.OfferedTabs(f.Evaluation), tab) {
		f.Fatalf("%s does not offer the tab %s", f.Cell.ID, tab)
	}
	numbers, err := compute(f.Context(), f.Evaluation, nil)
	if err != nil {
		f.Fatalf("%s: %v", f.Cell.ID, err)
	}
	return numbers
}

func (f figure) worked() *tabs.Worked { return look(f, "equations", tabs.NewWorked) }

func (f figure) kernel() *tabs.KernelView {
	return look(f, "kernel", tabs.NewKernelView)
}

func (f figure) sweep() *tabs.Sweep { return look(f, "sweep", tabs.NewSweep) }

func (f figure) weightSpace() *tabs.WeightSpace {
	return look(f, "weights", tabs.NewWeightSpace)
}

func (f figure) scores() *tabs.Validation {
	return look(f, "crossval", tabs.NewValidation)
}

// fit returns the cell's first fit of a model.
func (f figure) fit(model string) *analysis.Fit {
	return f.Fits[slices.IndexFunc(f.Fits, func(fit *analysis.Fit) bool { return fit.Stored.Model == model })]
}

// solves requires a task, counted from 0, to be solved here, and its wording to give the bounds that are checked.
func (f figure) solves(task int, phrase string) {
	f.Helper()
	var bounds []float64
	for i, condition := range f.Cell.Tasks[task].Conditions {
		bounds = append(bounds, condition.Value)
		if state := f.Solved[task]; state.Now[i] == nil {
			f.Errorf("%s: %s has no value", f.Cell.ID, condition.Measure)
		} else if !state.Met[i] {
			f.Errorf("%s: %v fails at %g", f.Cell.ID, condition, *state.Now[i])
		}
	}
	f.says(phrase, bounds[:len(f.read(phrase))]...)
	f.solved[task] = true
}

func (f figure) param(name string) float64 { return f.Focus.Form.Params.Number(name) }

func (f figure) count() float64 { return float64(len(f.Used())) }

func (f figure) slope(fit string) float64 { return f.fit(fit).Weights[0] }

func (f figure) rmse() float64 { return *f.Focus.Metrics.RMSE }

func (f figure) residual(i int) float64 { return f.Data.Points[i].Y - f.Focus.Fitted[i] }

// where returns the fitted points that pass a test.
func (f figure) where(test func(i int) bool) []int {
	return slices.DeleteFunc(f.Used(), func(i int) bool { return !test(i) })
}

func (f figure) every(test func(i int) bool) bool { return len(f.where(test)) == len(f.Used()) }

func (f figure) sum(term func(i int) float64) (total float64) {
	for _, i := range f.Used() {
		total += term(i)
	}
	return total
}

func (f figure) mean() (mean models.Point) {
	mean.X = f.sum(func(i int) float64 { return f.Data.Points[i].X }) / f.count()
	mean.Y = f.sum(func(i int) float64 { return f.Data.Points[i].Y }) / f.count()
	return mean
}
