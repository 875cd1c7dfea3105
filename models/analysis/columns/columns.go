// Package columns lists what the fits say about each point, for tooltips, the Table tab and CSV files.
package columns

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// Column is one computed value per point. Numbers has NaN where a point has none.
type Column struct {
	dataset.Column
	// Title is for the screen; the embedded Name is for files.
	Title string
	// scale is set where the numbers stand for dates or times.
	scale notation.Scale
}

const roleName = "role"

var roleTitles = map[models.Role]string{
	models.RoleOutside: "outside the margin", models.RoleMargin: "on the margin", models.RoleInside: "inside the margin",
	models.RoleWithin: "inside the tube", models.RoleEdge: "on its edge", models.RoleBeyond: "beyond the tube",
	models.RoleExcluded: "left out",
}

// Show returns point i's value as a reader sees it, or "" where it has none.
func (c Column) Show(i int) string {
	switch {
	case c.Name == roleName:
		return cmp.Or(roleTitles[models.Role(c.Texts[i])], c.Texts[i])
	case c.Texts != nil:
		return c.Texts[i]
	case math.IsNaN(c.Numbers[i]):
		return ""
	case c.scale != notation.Plain:
		return c.scale.Typed(c.Numbers[i])
	}
	return notation.Brief(c.Numbers[i])
}

// Of returns what a fit says about each of its points. Without detail it keeps to what a tooltip shows.
func Of(e *analysis.Evaluation, fit *analysis.Fit, detail bool) (columns []Column) {
	if !fit.OK() {
		return nil
	}
	add := func(wanted bool, name, title string, leftOutToo bool, value func(int) float64) {
		if wanted {
			columns = append(columns, numberColumn(fit, name, title, leftOutToo, value))
		}
	}
	fitted := func(i int) float64 { return fit.Fitted[i] }
	if e.Classified {
		columns = classColumns(fit, detail)
	} else {
		// The fit is given as the axis shows it, and the residual in the units that were fitted.
		scale, name, title := fit.Sample.Data.YScale(), "residual", "Residual"
		if scale == notation.Log {
			fitted = func(i int) float64 { return math.Pow(10, fit.Fitted[i]) }
			name, title = "residual_log10", "Residual of log₁₀"
		} else if unit := scale.Unit(); unit != "" {
			title += " in " + unit
		}
		add(detail, "fitted", "Fit", true, fitted)
		if detail && scale.Unit() != "" {
			columns[0].scale = scale
		}
		add(true, name, title, true, func(i int) float64 { return e.Tidy(fit.Sample.Points[i].Y - fit.Fitted[i]) })
	}
	supported := fit.Has(models.OffersSupportVectors)
	add(supported, "slack", "ξ", false, func(i int) float64 { return fit.Slack[i] })
	hasAlpha := fit.Alpha != nil && (detail || supported || e.Classified)
	add(hasAlpha, "alpha", "α", false, func(i int) float64 { return fit.Alpha[i] })
	if supported {
		columns = append(columns, textColumn(fit, roleName, "Role", func(i int) string { return string(fit.Roles[i]) }))
	}
	if detail && fit.Has(models.OffersSmoother) {
		influence := fit.Influence()
		add(influence.Leverage != nil, "leverage", "Leverage", false, func(i int) float64 { return influence.Leverage[i] })
		add(influence.Cooks != nil, "cooks_distance", "Cook’s distance", false, func(i int) float64 {
			if influence.Cooks[i] < 0 {
				return math.NaN()
			}
			return influence.Cooks[i]
		})
	}
	return columns
}

func numberColumn(f *analysis.Fit, name, title string, leftOutToo bool, value func(int) float64) Column {
	numbers := make([]float64, len(f.Sample.Points))
	for i := range numbers {
		numbers[i] = math.NaN()
		if leftOutToo || f.Sample.InFit(i) {
			numbers[i] = value(i)
		}
	}
	return Column{Title: title, Column: dataset.Column{Name: name, Numbers: numbers}}
}

func textColumn(f *analysis.Fit, name, title string, text func(int) string) Column {
	texts := lists.Make(len(f.Sample.Points), text)
	return Column{Title: title, Column: dataset.Column{Name: name, Texts: texts}}
}

// WriteCSV writes the points with everything that every fit says about them. Several sets follow one another.
func WriteCSV(e *analysis.Evaluation, w io.Writer) error {
	keys := e.Cell.DataKeys()
	set := e.Sets[e.Cell.Data].Set(e.Classified)
	set.Points = nil
	starts, names := map[string]int{}, dataset.Column{Name: "set"}
	rowNames := dataset.Column{Name: "name"}
	for n, key := range keys {
		for _, p := range e.Sets[key].Points {
			rowNames.Texts = append(rowNames.Texts, p.Name)
		}
		points := e.Sets[key].ModelPoints(e.Classified)
		starts[key], set.Points = len(set.Points), append(set.Points, points...)
		name := cmp.Or(e.Sets[key].Name, fmt.Sprintf("set %d", n+1))
		names.Texts = append(names.Texts, slices.Repeat([]string{name}, len(points))...)
	}
	if e.Classified {
		set.XLabel, set.YLabel = cmp.Or(set.XLabel, "x1"), cmp.Or(set.YLabel, "x2")
	}
	var extra []dataset.Column
	if slices.ContainsFunc(rowNames.Texts, func(name string) bool { return name != "" }) {
		extra = append(extra, rowNames)
	}
	if len(keys) > 1 {
		extra = append(extra, names)
	}
	for _, fit := range e.Fits {
		for _, column := range Of(e, fit.Whole(), true) {
			extra = append(extra, column.shifted(starts[fit.Sample.Key], columnName(e, fit, column.Name)))
		}
	}
	return dataset.WriteCSV(w, set, extra)
}

// columnName is led by the model, and where that is not enough, ends with what tells the fit apart.
func columnName(e *analysis.Evaluation, fit *analysis.Fit, name string) string {
	if len(e.Fits) > 1 || !e.Classified {
		name = fit.Stored.Model + "_" + name
	}
	if fit.Short != fit.Title {
		name += " (" + fit.Detail + ")"
	}
	return name
}

// shifted returns the column after so many empty rows.
func (c Column) shifted(rows int, name string) dataset.Column {
	if c.Texts != nil {
		return dataset.Column{Name: name, Texts: append(make([]string, rows), c.Texts...)}
	}
	return dataset.Column{Name: name, Numbers: append(slices.Repeat([]float64{math.NaN()}, rows), c.Numbers...)}
}
