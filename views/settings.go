package views

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
)

// offered lists the controls of a fit that the author left visible.
func offered(e *analysis.Evaluation, fit *analysis.Fit) []analysis.Control {
	return slices.DeleteFunc(e.Controls(fit), func(c analysis.Control) bool { return !e.Cell.Offers(c.Name) })
}

// underPane reports whether a control stands under its fit's pane, where there are panes.
func underPane(c analysis.Control) bool { return c.Alone && !c.Minor && c.Choices == nil }

// marginControls divides the controls of the fit in focus between the margin and "More".
func marginControls(e *analysis.Evaluation) (main, more []analysis.Control) {
	for _, c := range offered(e, e.Focus) {
		switch {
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
	if len(more) <= 2 && len(e.Cell.Hidden) > 0 {
		return append(main, more...), nil
	}
	return main, more
}

// shareable lists the controls of the fit in focus that it could share with others, or keep to itself.
func shareable(e *analysis.Evaluation) []analysis.Control {
	if len(e.Fits) < 2 || !e.Cell.Offers("fits") {
		return nil
	}
	return slices.DeleteFunc(offered(e, e.Focus), func(c analysis.Control) bool { return c.Own })
}

func effectOf(c analysis.Control) templ.Attributes {
	if analysis.Retunes(c.Name) {
		return editOf("set", c.Name)
	}
	return bind(c.Path)
}

func controlSlider(e *analysis.Evaluation, id string, c analysis.Control) slider {
	value, _ := c.Value.(float64)
	s := slider{Parameter: c.Parameter, id: id, value: value, effect: bind(c.Path)}
	s.automatic, s.optional, s.fromZero = c.Chosen, c.Default == nil && c.Own, c.Default == 0.0
	if len(e.Fits) > 1 && !e.SideBySide() {
		if s.tag = "shared"; c.Alone {
			s.tag = e.Focus.Title
		}
	}
	return s
}

func choiceOptions(c analysis.Control) (options []option) {
	for _, name := range c.Choices {
		label := notation.Choice(name)
		if c.Name == "kernel" {
			label = models.LookupKernel(name).Title
		}
		options = append(options, option{name, label})
	}
	return options
}

// voidText stands in for a control that a switch has overruled.
func voidText(fit *analysis.Fit, c analysis.Control) (bold, rest string) {
	overruling, _ := fit.Form.Parameter(c.Unless)
	return overruling.Label + ".", strings.TrimSuffix(
		overruling.Help,
		".",
	) + ", so there is no " + notation.Symbol(
		c.Parameter,
	) + " to choose."
}
