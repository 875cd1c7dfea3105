package tabview

import (
	"slices"

	"github.com/a-h/templ"

	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// wayIn offers a fit that has the open tab, where the fit in focus does not: one of the cell's, or else a new one.
func (p *Panel) wayIn() (offer string, effect templ.Attributes) {
	if p.Focus == nil || p.tab.open == nil || p.tab.appliesTo(p.Evaluation) {
		return "", nil
	}
	for _, fit := range p.Fits {
		other := *p.Evaluation
		if other.Focus = fit; fit.Sample == p.Sample && p.tab.appliesTo(&other) {
			focus := ui.Change("cell.focus", p.Cell.Position(fit.Index)+1)
			return "Look into " + fit.Label, templ.Attributes{"data-set": focus, "data-quiet": true}
		}
	}
	if p.Cell.Offers("fits") && len(p.Fits) < notebook.MaxFits && !slices.ContainsFunc(p.tab.needs, p.Focus.Form.Spec.Has) {
		for _, spec := range p.Addable() {
			if slices.ContainsFunc(p.tab.needs, spec.Has) {
				return "Add " + spec.Title, ui.EditOf("add_fit", spec.Name)
			}
		}
	}
	return "", nil
}
