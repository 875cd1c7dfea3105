package notebook

import (
	"io"
	"math"

	"marginalia/models"
	"marginalia/models/dataset"
)

// Column is one computed value per point. Numbers has NaN where a point has none.
type Column struct {
	dataset.Column
	// Title is for the screen; the embedded Name is for files.
	Title string
}

var roleTitles = map[models.Role]string{
	models.RoleOutside: "outside the margin", models.RoleMargin: "on the margin", models.RoleInside: "inside the margin",
	models.RoleMisclassified: "misclassified", models.RoleExcluded: "left out",
}

// Show returns point i's value as a reader sees it, or "" where it has none.
func (c Column) Show(i int) string {
	switch {
	case c.Texts != nil:
		return roleTitles[models.Role(c.Texts[i])]
	case math.IsNaN(c.Numbers[i]):
		return ""
	}
	return Number(c.Numbers[i], 3)
}

// Columns returns what the fits say about each point. Without detail it keeps to what a tooltip shows.
func (e *Evaluation) Columns(detail bool) []Column {
	if e.Lead == nil {
		return nil
	}
	if e.Cell.Type == SVM {
		return e.svmColumns(detail)
	}
	var columns []Column
	for _, fit := range e.Fits {
		if detail {
			columns = append(columns, e.column(fit.Name+"_fitted", fit.Title+" fit", true, func(i int) float64 { return fit.Fitted[i] }))
		}
		columns = append(columns, e.column(fit.Name+"_residual", fit.Title+" residual", true, func(i int) float64 {
			return e.Tidy(e.points[i].Y - fit.Fitted[i])
		}))
	}
	if !detail {
		return columns
	}
	if ridge := e.Fit(models.Ridge); ridge != nil && ridge.Alpha != nil {
		columns = append(columns, e.column("ridge_alpha", "Ridge α", false, func(i int) float64 { return ridge.Alpha[i] }))
	}
	return append(columns, e.influenceColumns()...)
}

func (e *Evaluation) influenceColumns() []Column {
	fit := e.Fits[0]
	influence := fit.Influence()
	var columns []Column
	if influence.Leverage != nil {
		columns = append(columns, e.column(fit.Name+"_leverage", fit.Title+" leverage", false, func(i int) float64 { return influence.Leverage[i] }))
	}
	if influence.Cooks != nil {
		columns = append(columns, e.column("cooks_distance", "Cook’s distance", false, func(i int) float64 {
			if influence.Cooks[i] < 0 {
				return math.NaN()
			}
			return influence.Cooks[i]
		}))
	}
	return columns
}

func (e *Evaluation) svmColumns(detail bool) []Column {
	fit := e.Lead
	roles := Column{Title: "Role", Column: dataset.Column{Name: "role", Texts: make([]string, len(fit.Roles))}}
	for i, role := range fit.Roles {
		roles.Texts[i] = string(role)
	}
	var columns []Column
	if detail {
		columns = append(columns, e.column("decision", "f", true, func(i int) float64 { return fit.Fitted[i] }))
	}
	return append(columns,
		e.column("margin", "y·f", true, func(i int) float64 { return e.Sign(i) * fit.Fitted[i] }),
		e.column("slack", "ξ", false, func(i int) float64 {
			if fit.Roles[i] == models.RoleMargin {
				return 0 // any more is rounding
			}
			return fit.Slack[i]
		}),
		e.column("alpha", "α", false, func(i int) float64 { return fit.Alpha[i] }),
		roles,
	)
}

func (e *Evaluation) column(name, title string, leftOutToo bool, value func(int) float64) Column {
	numbers := make([]float64, len(e.points))
	for i := range numbers {
		numbers[i] = math.NaN()
		if leftOutToo || e.InFit(i) {
			numbers[i] = value(i)
		}
	}
	return Column{Title: title, Column: dataset.Column{Name: name, Numbers: numbers}}
}

// WriteCSV writes the points with everything that the fits say about them.
func (e *Evaluation) WriteCSV(w io.Writer) error {
	var extra []dataset.Column
	for _, column := range e.Columns(true) {
		extra = append(extra, column.Column)
	}
	d := e.Data
	return dataset.WriteCSV(w, dataset.Set{Points: e.points, XLabel: d.XLabel, YLabel: d.YLabel, XDate: d.XDate, YDate: d.YDate}, extra)
}
