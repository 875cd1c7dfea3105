package analysis

import (
	"cmp"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Addable lists the models that a cell offers. Kernel ridge is left out: it is ridge, given a kernel.
func Addable(cell notebook.Cell) []*models.Spec {
	all := cell.Models()
	return lists.Drop(all, func(spec *models.Spec) bool {
		return slices.ContainsFunc(all, func(other *models.Spec) bool { return other.WithKernel == spec.Name })
	})
}

// Addable leaves out the models that the author has not chosen, and those that would refuse the points in focus.
func (e *Evaluation) Addable() []*models.Spec {
	return slices.DeleteFunc(Addable(e.Cell), func(spec *models.Spec) bool {
		return !e.Cell.Offers("fits:"+spec.Name) || spec.OneInput && e.Inputs() > 1
	})
}

// Control is one setting of one fit, as it can be changed.
type Control struct {
	// Parameter has the range that can be stored, and a slider that suits the points.
	models.Parameter
	// Value is the one in use. Chosen says that the model chose it.
	Value  any
	Chosen bool
	// Path is where the value is kept, and Alone says that it is kept for this fit alone.
	Path  string
	Alone bool
	// Void says that it has no effect now, as C has none with a hard margin.
	Void bool
}

// Controls lists a fit's settings: its kernel, what it owns, and then what it can share.
func (e *Evaluation) Controls(fit *Fit) (controls []Control) {
	if fit == nil {
		return nil
	}
	form := fit.Form
	if kernel, has := e.kernelControl(fit); has {
		controls = append(controls, kernel)
	}
	parameters := form.Spec.ParametersWith(form.Kernel.Name)
	if form.Kernel.Powers && fit.Stored.Takes(notebook.Powers.Name) {
		parameters = append(parameters, notebook.Powers)
	}
	slices.SortStableFunc(parameters, func(a, b models.Parameter) int { return cmp.Compare(rank(a), rank(b)) })
	for _, p := range parameters {
		if p.Name != "kernel" && (p.Name != "degree" || form.Kernel.Powers) && !fit.ignores(p) {
			controls = append(controls, e.Control(fit, p))
		}
	}
	return controls
}

// ignores reports whether a setting can make no difference: the scheme for two classes, or prices for a hard margin.
func (f *Fit) ignores(p models.Parameter) bool {
	return slices.Contains(p.Choices, models.OneAgainstRest) && len(f.Data.Classes) <= 2 ||
		slices.Contains(p.Choices, models.Balanced) && f.Hard()
}

func rank(p models.Parameter) int {
	switch {
	case p.Kind == "bool":
		return 2
	case p.Own:
		return 0
	}
	return 1
}

// Control returns one parameter of a fit.
func (e *Evaluation) Control(fit *Fit, p models.Parameter) Control {
	c := Control{
		Parameter: p, Value: SettingOf(fit.Form, p.Name), Void: fit.Form.Params.Bool(p.Unless),
		Path: e.PathOf(fit, p.Name), Alone: e.Cell.Owns(fit.Stored, p.Name),
	}
	if c.Chosen = c.Value == nil; c.Chosen && fit.OK() {
		c.Value = fit.Params[p.Name]
	}
	if stored, has := e.Cell.Parameter(p.Name); has && p.Own {
		c.Min = stored.Min
	}
	if p.Log {
		c.SliderMin, c.SliderMax = study.Range(fit.Request, p.Name)
	}
	// With raw powers even the largest λ may not flatten the fit, so the slider's end must not say "flat".
	if p.Log && p.Smoother > 0 && c.SliderMax == p.Max {
		c.High = "smoother"
	}
	return c
}

// kernelControl offers every kernel that makes a difference to a fit that the control acts on.
func (e *Evaluation) kernelControl(fit *Fit) (Control, bool) {
	p, _ := e.Cell.Parameter("kernel")
	c := Control{Parameter: p, Value: fit.Form.Kernel.Name, Alone: e.Cell.Owns(fit.Stored, p.Name)}
	c.Choices = lists.Drop(p.Choices, func(kernel string) bool {
		if models.LookupKernel(kernel).Series && fit.Sample.Inputs() > 1 {
			return kernel != c.Value
		}
		if own := fit.Form.Spec.Kernels(); own != nil {
			return kernel != c.Value && !slices.Contains(own, kernel)
		}
		return kernel != c.Value && !slices.ContainsFunc(e.Fits, func(other *Fit) bool {
			follows := other == fit || !c.Alone && !e.Cell.Owns(other.Stored, p.Name)
			return follows && slices.Contains(notebook.Kernels(other.Stored.Model), kernel)
		})
	})
	return c, fit.Stored.Takes(p.Name)
}
