package notebook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"marginalia/models/lists"
	"marginalia/models/table"
)

// ForSharing returns the notebook as others may have it. Everything that leaves its owner goes through here: links,
// snapshots, embeds, classes, exported pages and published sites.
//
// No table goes. A set keeps its points, which are the columns and rows in use, and their names only if those are on
// a figure or Origin.ShareNames is set.
func (n *Notebook) ForSharing() *Notebook {
	shared := *n
	shared.Data, shared.Tables = n.Data.ForSharing(n.Cells...), nil
	return &shared
}

// ForSharing does what [Notebook.ForSharing] does, for the sets of some cells.
func (s Sets) ForSharing(cells ...Cell) Sets {
	labelled, shared := labelledKeys(cells), Sets{}
	for key, data := range s {
		shared[key] = data.forSharing(labelled[key])
	}
	return shared
}

// labelledKeys holds the sets whose names are on a figure, as it stands or at one of its steps.
func labelledKeys(cells []Cell) map[string]bool {
	labelled := map[string]bool{}
	for _, cell := range cells {
		for _, key := range cell.DataKeys() {
			labelled[key] = labelled[key] || cell.Draws(RowNames)
		}
		for _, step := range cell.Steps {
			for _, key := range step.Sets {
				labelled[key] = labelled[key] || step.Figure.Draws(RowNames)
			}
		}
	}
	return labelled
}

func (d Data) forSharing(labelled bool) Data {
	if d.From != nil && d.From.IsBuiltIn() {
		return d
	}
	withNames := labelled || d.From != nil && d.From.ShareNames
	if d.From != nil {
		if where := FiltersText(d.From.Where); where != "" {
			d.Name = shorten(cmp.Or(d.Name, "Points") + ", where " + where)
		}
		d = d.withoutTable()
	}
	if !withNames && d.Named() {
		d.Points = slices.Clone(d.Points)
		for i := range d.Points {
			d.Points[i].Name = ""
		}
	}
	return d
}

// FilterText says a filter in words.
func FilterText(f table.Filter) string {
	return f.Column + " " + ComparisonText(f.Is) + " " + cmp.Or(f.Value, "missing")
}

// ComparisonText says a filter's comparison in words, or as it is printed.
func ComparisonText(is string) string {
	return cmp.Or(map[string]string{"=": "is", "!=": "is not", "<=": "≤", ">=": "≥"}[is], is)
}

// FiltersText says all the filters in words.
func FiltersText(filters []table.Filter) string {
	return strings.Join(lists.Map(filters, FilterText), " and ")
}

// Disclosure is what others get of one set of a user's own data.
type Disclosure struct {
	Name    string
	Rows    int
	Columns []string
	// Named says that the rows have names, NamesGo that others get them, and Labelled that they are on a figure.
	Named, NamesGo, Labelled bool
}

// Disclosures lists what [Notebook.ForSharing] lets out of imported tables, each once.
func (n *Notebook) Disclosures() (all []Disclosure) {
	labelled := labelledKeys(n.Cells)
	for _, key := range slices.Sorted(maps.Keys(n.Data)) {
		own := n.Data[key]
		if !own.Guarded() && !own.Named() || own.From != nil && own.From.IsBuiltIn() {
			continue
		}
		shared := own.forSharing(labelled[key])
		one := Disclosure{Name: shared.Name, Rows: len(shared.Points), Columns: shared.WithOrigin(false).From.Columns(),
			Named: own.Named(), NamesGo: shared.Named(), Labelled: labelled[key]}
		if !slices.ContainsFunc(all, func(d Disclosure) bool {
			return d.Name == one.Name && d.Rows == one.Rows && d.NamesGo == one.NamesGo && slices.Equal(d.Columns, one.Columns)
		}) {
			all = append(all, one)
		}
	}
	return all
}
