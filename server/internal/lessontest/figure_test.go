package lessontest

import (
	"slices"

	"marginalia/models"
	"marginalia/models/notebook"
)

// figure is a cell as a reader has it. Each move returns a new figure, and fails unless its control is on show.
type figure struct {
	*passage
	*notebook.Evaluation
}

func (l *lesson) figure(id string) figure {
	l.Helper()
	p := l.text(id)
	return figure{passage: p}.with(p.cell, l.notebook.Data[p.cell.Data])
}

func (f figure) with(cell notebook.Cell, data notebook.Data) figure {
	f.Helper()
	e, err := notebook.Evaluate(f.Context(), cell, data)
	if err != nil {
		f.Fatal(err)
	}
	return figure{f.passage, e}
}

func (f figure) needs(control string) {
	f.Helper()
	if !f.Cell.Shows(control) {
		f.Fatalf("%s hides %s", f.Cell.ID, control)
	}
}

func (f figure) set(name string, value any) figure {
	f.Helper()
	f.needs(name)
	parameter, applies := f.Cell.Parameter(name)
	if number, ok := value.(float64); !applies || ok && (number < parameter.SliderMin || number > parameter.SliderMax) {
		f.Fatalf("%s has no control that sets %s to %v", f.Cell.ID, name, value)
	}
	cell := f.Cell
	cell.Params = cell.Params.With(name, value)
	return f.with(cell, f.Data)
}

func (f figure) change(control string, change func(*notebook.Cell)) figure {
	f.Helper()
	f.needs(control)
	cell := f.Cell
	change(&cell)
	return f.with(cell, f.Data)
}

func (f figure) edit(control string, edit notebook.Edit) figure {
	f.Helper()
	f.needs(control)
	edited, err := edit.Apply(f.Context(), f.Cell, f.Data)
	if err != nil {
		f.Fatal(err)
	}
	return f.with(edited.Cell, edited.Data)
}

func (f figure) drag(i int, x, y float64) figure {
	f.Helper()
	if v := f.View; x < v.X[0] || x > v.X[1] || y < v.Y[0] || y > v.Y[1] {
		f.Fatalf("%s: (%g, %g) is out of view", f.Cell.ID, x, y)
	}
	data := f.Data
	data.Points = slices.Clone(data.Points)
	data.Points[i].X, data.Points[i].Y = x, y
	return f.with(f.Cell, data)
}

func (f figure) panel(tab string) *notebook.Panel {
	f.Helper()
	f.needs("tab_" + tab)
	panel, err := f.Open(f.Context(), tab, nil)
	if err != nil {
		f.Fatal(err)
	}
	if panel.Obstacle != "" {
		f.Fatalf("%s: %s", f.Cell.ID, panel.Obstacle)
	}
	return panel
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

func (f figure) param(name string) float64 { return f.Cell.Params.Number(name) }

func (f figure) count() float64 { return float64(len(f.Fitted())) }

func (f figure) slope(fit string) float64 { return f.Fit(fit).Weights[0] }

func (f figure) rmse() float64 { return *f.Primary().Metrics.RMSE }

func (f figure) residual(i int) float64 { return f.Data.Points[i].Y - f.Primary().Fitted[i] }

// where returns the fitted points that pass a test.
func (f figure) where(test func(i int) bool) []int {
	return slices.DeleteFunc(f.Fitted(), func(i int) bool { return !test(i) })
}

func (f figure) every(test func(i int) bool) bool { return len(f.where(test)) == len(f.Fitted()) }

func (f figure) sum(term func(i int) float64) (total float64) {
	for _, i := range f.Fitted() {
		total += term(i)
	}
	return total
}

func (f figure) mean() (mean models.Point) {
	mean.X = f.sum(func(i int) float64 { return f.Data.Points[i].X }) / f.count()
	mean.Y = f.sum(func(i int) float64 { return f.Data.Points[i].Y }) / f.count()
	return mean
}
