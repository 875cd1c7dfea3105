package analysis

import (
	"fmt"
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// WithSettings changes settings of a cell's fit in focus where they are kept, and reports whether any is shared.
func WithSettings(cell notebook.Cell, settings models.Params) (_ notebook.Cell, shared bool) {
	cell.Fits = slices.Clone(cell.Fits)
	focus := cell.Focus - 1
	if leavesPolynomials(settings) {
		cell.Fits[focus].Set("degree", nil)
	}
	keepKernels(&cell, settings.Text("kernel"))
	// The kernel comes first, since it decides where a degree is kept.
	for _, name := range append([]string{"kernel"}, slices.Sorted(maps.Keys(settings))...) {
		if value, given := settings[name]; given {
			shared = shared || !cell.Owns(cell.Fits[focus], name)
			cell.Holder(focus, name).Set(name, value)
		}
	}
	return cell, shared
}

// keepKernels lets each other fit that cannot take the cell's next kernel keep its present one.
func keepKernels(cell *notebook.Cell, next string) {
	if next == "" || cell.Owns(cell.Fits[cell.Focus-1], "kernel") {
		return
	}
	for i, fit := range cell.Fits {
		form := cell.Form(fit)
		if own := form.Spec.Kernels(); own != nil && !slices.Contains(own, next) && i != cell.Focus-1 {
			cell.Fits[i].Set("kernel", form.Kernel.Name)
		}
	}
}

// AllSettings returns every setting that shapes a cell's fit in focus, whether it is shared or not.
func AllSettings(cell notebook.Cell) models.Params {
	fit := cell.Fits[cell.Focus-1]
	form := cell.Form(fit)
	all := form.Params.With("kernel", form.Kernel.Name)
	if form.Kernel.Powers {
		all[notebook.Powers.Name] = form.Plain
	} else {
		delete(all, "degree")
	}
	maps.DeleteFunc(all, func(name string, _ any) bool { return !fit.Takes(name) })
	return all
}

// PathOf returns where a fit's value of a parameter is kept.
func (e *Evaluation) PathOf(fit *Fit, name string) string { return pathOf(e.Cell, fit.Index, name) }

func pathOf(cell notebook.Cell, fit int, name string) string {
	if cell.Owns(cell.Fits[fit], name) {
		return fmt.Sprintf("cell.fits.%d.params.%s", cell.Position(fit), name)
	}
	return "cell.params." + name
}

// Changes returns, by path, how the settings of a cell and of its fits differ afterwards. Nil removes one.
// The adopted settings are always among them, since the cell may have moved on by the time of the click.
func Changes(before, after notebook.Cell, adopted models.Params) map[string]any {
	changes := map[string]any{}
	for name, value := range adopted {
		changes[pathOf(after, after.Focus-1, name)] = value
	}
	note := func(path string, before, after models.Params) {
		for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
			if before[name] != after[name] {
				changes[path+name] = after[name]
			}
		}
	}
	compare := func(path string, before, after notebook.Settings) {
		note(path+".params.", before.Params, after.Params)
		note(path+".suggested.", before.Suggested, after.Suggested)
	}
	compare("cell", before.Settings, after.Settings)
	for i, fit := range after.Fits {
		compare(fmt.Sprint("cell.fits.", after.Position(i)), before.Fits[i].Settings, fit.Settings)
	}
	return changes
}

// Retunes reports whether a parameter changes what the other settings mean, so that they must be chosen again.
func Retunes(name string) bool {
	return name == "kernel" || name == "standardize" || name == notebook.Powers.Name
}

// SettingOf returns the value that a fit's control shows for a parameter. It is nil if the model chooses it.
func SettingOf(form notebook.Form, name string) any {
	switch name {
	case "kernel":
		return form.Kernel.Name
	case notebook.Powers.Name:
		return form.Plain
	}
	return form.Params[name]
}

// Suggestions returns the model's own advice for a fit, rounded to read well and within its range.
func (f *Fit) Suggestions() models.Params {
	advice := models.Suggest(f.Request)
	for name := range advice {
		p, _ := f.Form.Parameter(name)
		advice[name] = min(max(notation.Round(advice.Number(name), 1), p.Min), p.Max)
	}
	return advice
}
