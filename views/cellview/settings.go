// Package cellview renders one cell: its figure, its controls and its result in words.
package cellview

import (
	"slices"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// offered lists the controls of a fit that the author left visible.
func offered(e *analysis.Evaluation, fit *analysis.Fit) []analysis.Control {
	controls := slices.DeleteFunc(e.Controls(fit), func(c analysis.Control) bool {
		return !e.Cell.Offers(c.Name) && (c.Name != fit.Form.Spec.Strength || !e.Cell.Offers(notebook.MainSlider))
	})
	for i, c := range controls {
		controls[i].Choices = lists.Drop(c.Choices, func(choice string) bool {
			return c.Name == "kernel" && choice != c.Value && !e.Cell.Offers("kernel:"+choice)
		})
	}
	return controls
}

// underPane reports whether a control stands under its fit's pane, where there are panes.
func underPane(c analysis.Control) bool { return c.Alone && !c.Minor && c.Choices == nil }

// MarginControls divides the controls of the fit in focus between the margin and "More".
func MarginControls(e *analysis.Evaluation) (main, more []analysis.Control) {
	return divided(e, offered(e, e.Focus))
}

func divided(e *analysis.Evaluation, controls []analysis.Control) (main, more []analysis.Control) {
	for _, c := range controls {
		endsSlider := slices.ContainsFunc(controls, func(other analysis.Control) bool { return other.Unless == c.Name })
		switch {
		case endsSlider:
		case e.SideBySide() && underPane(c):
		case isBalance(c) && e.Focus.Uneven():
			main = append(main, c)
		case c.Minor:
			more = append(more, c)
		default:
			main = append(main, c)
		}
	}
	// An author who leaves only a control or two has no need to tuck them away.
	if len(more) <= 2 && e.Cell.ChoseControls() {
		return append(main, more...), nil
	}
	return main, more
}

// shareable keeps the controls of the fit in focus that it could share with others, or keep to itself.
func shareable(e *analysis.Evaluation, controls []analysis.Control) []analysis.Control {
	if len(e.Fits) < 2 || !e.Cell.Offers("fits") {
		return nil
	}
	return slices.DeleteFunc(controls, func(c analysis.Control) bool { return c.Own })
}

func effectOf(c analysis.Control) templ.Attributes {
	if analysis.Retunes(c.Name) {
		return ui.EditOf("set", c.Name)
	}
	return ui.Bind(c.Path)
}

func choiceOptions(c analysis.Control) []ui.Option {
	return lists.Map(c.Choices, func(name string) ui.Option {
		if c.Name == "kernel" {
			return ui.Option{name, models.LookupKernel(name).Title}
		}
		return ui.Option{name, notation.Choice(name)}
	})
}

// usualKernels is how many kernels have a button of their own.
const usualKernels = 3

// sliderOf returns a setting's slider, with the kernel's width beside γ, and at its end any switch that overrules it.
func sliderOf(e *analysis.Evaluation, fit *analysis.Fit, id string, c analysis.Control) ui.Slider {
	s := ui.ControlSlider(e, id, c)
	if width := fit.Form.Kernel.Width; c.Name == "gamma" && width != nil && fit.OK() {
		s.Note = "σ = " + notation.Number(width(fit.Params), 3)
		s.NoteHelp = "The kernel’s width: about how far one point’s influence reaches."
	}
	if p, has := fit.Form.Parameter(c.Unless); has {
		end := e.Control(fit, p)
		s.End = &ui.SliderEnd{Parameter: p, Path: end.Path, On: c.Void, Offered: e.Cell.Offers(p.Name)}
	}
	return s
}

func isAmong(c analysis.Control, controls []analysis.Control) bool {
	return slices.ContainsFunc(controls, func(other analysis.Control) bool { return other.Name == c.Name })
}

func hasOutliers(e *analysis.Evaluation) bool {
	return e.Data.Outliers() > 0 || slices.ContainsFunc(e.Fits, func(f *analysis.Fit) bool { return f.Data.Outliers() > 0 })
}
