package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/static"
	"marginalia/views/tabview"
)

// Everything returns the index of all that the program has.
var Everything = sync.OnceValues(func() (Index, error) {
	figures, err := examples()
	if err != nil {
		return nil, err
	}
	written, err := notebooks()
	return newIndex(slices.Concat(fits(figures), views(figures), sources(), written)), err
})

// examples returns a figure of each type, to ask what such a cell has.
func examples() (figures []*analysis.Evaluation, err error) {
	starter, err := analysis.Starter()
	if err != nil {
		return nil, err
	}
	for _, cell := range starter.Cells {
		e, err := analysis.Evaluate(context.Background(), cell, starter.Data)
		if err != nil {
			return nil, err
		}
		if cell.HasFigure() {
			figures = append(figures, e)
		}
	}
	return figures, nil
}

// fits lists the models, kernels, settings and scores. One that both types of cell have is for either.
func fits(figures []*analysis.Evaluation) (entries []Entry) {
	for _, e := range figures {
		add := func(entry Entry) {
			at := slices.IndexFunc(entries, func(o Entry) bool { return o.Kind == entry.Kind && o.Title == entry.Title })
			if entry.Step.Type = e.Cell.Type; at < 0 {
				entries = append(entries, entry)
			} else if entry.Kind == "Kernel" {
				entries[at].Step.Type = ""
			}
		}
		for _, spec := range analysis.Addable(e.Cell) {
			adding := map[string]any{"action": "add_fit", "name": spec.Name}
			add(Entry{Kind: "Model", Title: spec.Title, About: spec.Help, names: spec.Name + " fit", Step: Step{Edit: adding}})
			for _, p := range spec.Parameters {
				if p.Name != "kernel" {
					add(setting(p, adding))
				}
			}
		}
		kernels, _ := e.Cell.Parameter("kernel")
		for _, name := range kernels.Choices {
			kernel := models.LookupKernel(name)
			choosing := map[string]any{"action": "set", "settings": models.Params{"kernel": name}}
			add(Entry{Kind: "Kernel", Title: kernel.Title, About: kernel.Help, names: name, Step: Step{Edit: choosing}})
			for _, p := range lists.Drop(kernel.Parameters, func(p models.Parameter) bool { return p.Minor }) {
				add(setting(p, choosing))
			}
		}
		for _, score := range e.Scores() {
			add(Entry{Kind: "Score", Title: score.Title, About: score.Help, Step: Step{Control: ".fits"}})
		}
	}
	return entries
}

// setting leads to a parameter's control, after the edit that brings one if there is none.
func setting(p models.Parameter, edit map[string]any) Entry {
	control := fmt.Sprintf(`[data-bind$=".params.%[1]s"], [data-set*=".params.%[1]s\""], [data-edit=set][data-name=%[1]s]`, p.Name)
	return Entry{
		Kind: "Setting", Title: p.Label, About: p.Help, names: p.Name + " " + strings.Join(p.Choices, " "),
		Step: Step{Edit: edit, Control: ".settings :is(" + control + ")"},
	}
}

// views lists the overlays and the tabs.
func views(figures []*analysis.Evaluation) (entries []Entry) {
	for _, o := range overlays.All {
		step := Step{Type: o.In, Show: o.Name}
		if o.Hand != nil {
			step = Step{Type: o.In, Edit: map[string]any{"action": o.Name, "to": true}}
		}
		if o.Unasked == nil {
			entries = append(entries, Entry{Kind: "Overlay", Title: o.Title, About: o.Help, names: o.Name, Step: step})
		}
	}
	for _, name := range tabview.TabNames() {
		step := Step{Tab: name}
		having := lists.Drop(figures, func(e *analysis.Evaluation) bool { return !tabview.Applies(e, name) })
		if len(having) == 1 {
			step.Type = having[0].Cell.Type
		}
		entries = append(entries, Entry{Kind: "Tab", Title: tabview.Title(name), About: tabview.About(name), names: name, Step: step})
	}
	return entries
}

func sources() (entries []Entry) {
	for _, source := range dataset.Sources() {
		origin, use, step := "Real", "regression", Step{Type: notebook.Regression, Load: source.Name}
		if source.Seeded {
			origin = "Generated"
		}
		if source.Classes {
			use, step.Type = "classification", notebook.SVM
		}
		about := origin + " points for " + use + ", in a new cell."
		entries = append(entries, Entry{Kind: "Data set", Title: source.Title, About: about, names: source.Name + " dataset", Step: step})
	}
	return entries
}

func notebooks() (entries []Entry, err error) {
	add := func(kind, address string, n *notebook.Notebook) {
		var body []string
		for _, cell := range n.Cells {
			body = append(body, cell.Title, cell.Text, cell.Answer)
			for _, step := range cell.Steps {
				body = append(body, step.Text)
			}
		}
		opening, _, _ := strings.Cut(n.Cells[0].Text, "\n\n")
		entries = append(entries, Entry{
			Kind: kind, Title: n.Title, About: opening, Address: address, names: address, body: strings.Join(body, " "),
		})
	}
	gallery, err := static.Gallery()
	if err != nil {
		return nil, err
	}
	for _, exhibit := range gallery {
		add("Exhibit", "gallery/"+exhibit.Name, exhibit.Notebook)
	}
	course, err := static.Lessons()
	for _, lesson := range course {
		add("Lesson", "lessons/"+lesson.Lesson, lesson)
	}
	return entries, err
}
