package views

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notebook"
)

func sweepOptions(cell notebook.Cell) (options []option) {
	labels := map[string]string{"lambda": "λ", "c": "C", "gamma": "γ", "degree": "Degree", "kernel": "Kernels"}
	for _, name := range cell.Sweepable() {
		options = append(options, option{name, labels[name]})
	}
	return options
}

// playerSlider repeats λ or C inside a panel, where the margin's slider may have scrolled away.
func playerSlider(p *notebook.Panel) slider {
	s := parameterSlider(p.Evaluation, p.Cell.Strength())
	s.id += ".player"
	return s
}

func budgetSlider(p *notebook.Panel) slider {
	free := max(floats.Dot(p.Weights.Free, p.Weights.Free), 1e-100)
	return slider{id: part(p.Cell, "budget"), value: p.Weights.Budget, digits: 4, effect: edit("budget"), Parameter: models.Parameter{
		Label: "Budget t", Help: "The most that ‖w‖² may be.", Max: 1e300, SliderMax: 1.05 * free, Low: "w = 0", High: "enough for OLS",
	}}
}

func stepSlider(p *notebook.Panel) slider {
	last := float64(p.Descent.Steps)
	return slider{id: part(p.Cell, "step"), value: min(max(float64(p.Cell.Study.Step), 0), last), effect: bind("cell.study.step"), Parameter: models.Parameter{
		Label: "Step", Kind: "integer", Max: last, SliderMin: 1, SliderMax: last, Log: true, Low: "start", High: "end",
	}}
}

func shareSlider(cell notebook.Cell) slider {
	return slider{id: part(cell, "share"), value: 100 * cell.Study.TestShare, effect: edit("hold_out"), Parameter: models.Parameter{
		Label: "Held out, %", Kind: "integer", Max: 90, SliderMax: 90, Low: "none", High: "most",
	}}
}

func stepStory(p *notebook.Panel) string {
	step := p.Descent.Current
	standing := fmt.Sprintf("The objective is %s; the optimum is %s.", notebook.Number(step.Objective, 4), notebook.Number(p.Descent.Optimum, 4))
	if step.Visited < 0 {
		return "SGD starts at w = 0 and b = 0, with no boundary yet. Press Step. " + standing
	}
	effect := "That is at least 1, so it adds nothing of its own: w only shrinks."
	if step.Pushed {
		effect = "That is below 1, so it pushes the boundary."
	}
	return fmt.Sprintf("Point %d has y·f = %s. %s The step size is η = %s. %s", step.Visited+1, notebook.Number(step.Margin, 4), effect, number(step.Rate), standing)
}

func remedyLabel(remedy models.Params) string {
	switch {
	case remedy["degree"] != nil:
		return "Use plain powers to degree " + number(remedy.Number("degree"))
	case remedy["kernel"] != nil:
		return "Use a linear kernel and a soft margin"
	case remedy["lambda"] != nil:
		return "Use " + notebook.Setting("lambda", remedy)
	}
	return "Use a soft margin"
}
