package cellview

import (
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
)

// A choosable is a control that an author can give a figure. Whatever draws it asks Cell.Offers for its name.
type choosable struct {
	name, title string
	// applies, if not nil, says whether it would show now. The editor lists only those that would.
	applies func(*analysis.Evaluation) bool
}

// plainControls is the one table of controls. Models, parameters, kernels, overlays and tabs have their own.
var plainControls = []choosable{
	{name: notebook.MainSlider, title: "The main slider"},
	{name: "tools", title: "Point tools"},
	{name: "data", title: "Data menu"},
	{name: columnsControl, title: "Choice of columns"},
	{name: "sample:size", title: "Size of the sample", applies: drawsOutsideMenu},
	{name: "sample:noise", title: "Its noise", applies: drawsOutsideMenu},
	{name: "sample:knob", title: "Its own setting", applies: drawsOutsideMenu},
	{name: "sample:seed", title: "New sample", applies: drawsOutsideMenu},
	{name: "view", title: "Zoom"},
	{name: "outliers", title: "Outliers"},
	{name: "list", title: "List of fits"},
	{name: "eyes", title: "Hiding fits"},
	{name: "sentence", title: "Sentence"},
	{name: "predict", title: "Predicting for a table"},
	{name: "objective", title: "Objective"},
	{name: "roles", title: "Counts of support vectors", applies: anyFitHas(models.OffersSupportVectors)},
	{name: "residuals", title: "Residuals", applies: regresses},
	{name: "losses", title: "Chart of the losses", applies: regresses},
	{name: "dual", title: "Chart of ridge’s dual", applies: anyFitHas(models.OffersBudget)},
	{name: "machines", title: "Machines", applies: func(e *analysis.Evaluation) bool { return len(e.Data.Classes) > 2 }},
	{name: "solver", title: "Choice of SGD or SMO", applies: anyFitHas(models.OffersMargins)},
	{name: "input", title: "Choice of input", applies: hasFurtherInputs},
}

// essentials are the controls of the core loop.
var essentials = []string{
	notebook.MainSlider, "tools", "outliers", "list", "eyes", "sentence", "kernel:linear", "kernel:poly", "kernel:rbf",
	"degree", "gamma",
}

func regresses(e *analysis.Evaluation) bool { return !e.Classified }

func anyFitHas(offer models.Offer) func(*analysis.Evaluation) bool {
	return func(e *analysis.Evaluation) bool {
		return slices.ContainsFunc(e.Fits, func(fit *analysis.Fit) bool { return fit.Form.Spec.Has(offer) })
	}
}

// A controlGroup is one row of the editor.
type controlGroup struct {
	title    string
	controls []choosable
}

// controlGroups lists every control that this type of cell can have.
func controlGroups(cell notebook.Cell) []controlGroup {
	var fits, settings, kernels, shown, tabs []choosable
	for _, spec := range analysis.Addable(cell) {
		fits = append(fits, choosable{name: "fits:" + spec.Name, title: spec.Title})
	}
	for _, p := range cell.Parameters() {
		if p.Name != "kernel" {
			settings = append(settings, choosable{p.Name, p.Label, takes(p.Name)})
			continue
		}
		for _, name := range p.Choices {
			kernels = append(kernels, choosable{"kernel:" + name, models.LookupKernel(name).Title, takes(p.Name)})
		}
	}
	for _, o := range overlays.All {
		if o.Unasked == nil && (o.In == "" || o.In == cell.Type) {
			applies := func(e *analysis.Evaluation) bool { return o.Applies(e, e.Focus) }
			shown = append(shown, choosable{o.Control(), o.Title, applies})
		}
	}
	for _, name := range tabview.TabNames() {
		applies := func(e *analysis.Evaluation) bool { return tabview.Applies(e, name) }
		tabs = append(tabs, choosable{"tab_" + name, tabview.Title(name), applies})
	}
	return []controlGroup{
		{"Figure", plainControls}, {"Fits to add", fits}, {"Settings", settings}, {"Kernels", kernels},
		{"Under Show", shown}, {"Tabs", tabs},
	}
}

func takes(parameter string) func(*analysis.Evaluation) bool {
	return func(e *analysis.Evaluation) bool {
		return slices.ContainsFunc(e.Written().Fits, func(fit notebook.Fit) bool { return fit.Takes(parameter) })
	}
}

// AllControls names every control that a cell can have today.
func AllControls(cell notebook.Cell) (names []string) {
	for _, group := range controlGroups(cell) {
		for _, c := range group.controls {
			names = append(names, c.name)
		}
	}
	return names
}

// applying lists the controls of a group that would show now.
func (g controlGroup) applying(e *analysis.Evaluation) []choosable {
	return lists.Drop(g.controls, func(c choosable) bool { return c.applies != nil && !c.applies(e) })
}

// A preset is a list of controls that an author can start from.
type preset struct {
	title    string
	controls []string
}

func presets(cell notebook.Cell) []preset {
	return []preset{{"Figure only", []string{}}, {"Essentials", essentials}, {"Everything", AllControls(cell)}}
}

func (p preset) isChosen(cell notebook.Cell) bool {
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	return cell.ChoseControls() && slices.Equal(sorted(p.controls), sorted(cell.Controls))
}

// offeredControls spells out the controls that a cell has, for the editor's boxes to add to and take from.
func offeredControls(cell notebook.Cell) []string {
	return slices.DeleteFunc(AllControls(cell), func(name string) bool { return !cell.Offers(name) })
}
