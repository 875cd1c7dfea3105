package tabplots

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
)

// A strip is one fit's row: its name, a value within a range, and a remark at the right.
type strip struct {
	fit              *analysis.Fit
	detail, remark   string
	value, low, high float64
	folds            []float64
}

// Comparison returns each fit's errors, and once all are in, its difference from the best.
func Comparison(_ *analysis.Evaluation, c *tabs.Comparison, within plots.TabSpace) []plots.Figure {
	unit := 1.0
	if c.Score != study.MeanSquaredError {
		unit = 100
	}
	var errs, differences []strip
	for i, s := range c.Fits {
		row := strip{fit: c.Contenders[i], detail: c.Contenders[i].Detail}
		if len(s.Grid) > 0 {
			row.detail = c.TunedDetail(i)
		}
		own, against := row, row
		own.value, own.low, own.high = unit*s.Mean, unit*(s.Mean-s.StandardError), unit*(s.Mean+s.StandardError)
		own.folds = lists.Map(s.Errors, func(v float64) float64 { return unit * v })
		if own.remark = notation.Steady(s.Mean, 3) + " ± " + notation.Steady(s.StandardError, 2); unit > 1 {
			own.remark = fmt.Sprintf("%.1f ± %.1f", own.value, unit*s.StandardError)
		}
		if len(s.Errors) < 2 {
			own.remark, _, _ = strings.Cut(own.remark, " ±")
		}
		against.value, against.low, against.high = unit*s.Difference, unit*s.Interval[0], unit*s.Interval[1]
		if errs, against.remark = append(errs, own), c.Judgement(i); i != c.Best {
			differences = append(differences, against)
		}
	}
	figures := []plots.Figure{foldErrors(c, errs, unit > 1, within.Half())}
	if !c.Partial {
		figures = append(figures, pairedDifferences(c, differences, errs, unit > 1, within.Half()))
	}
	return figures
}

func foldErrors(c *tabs.Comparison, rows []strip, percent bool, size plots.Size) plots.Figure {
	// One wild fit must not squeeze the others together; it leaves the frame.
	const farthest = 8
	best, top := rows[c.Best], 0.0
	for _, row := range rows {
		top = max(top, row.high, slices.Max(row.folds))
	}
	x := chart.Axis{Label: c.ErrorName() + " (%)"}
	if !percent {
		x.Label, top = c.ErrorName(), min(top, max(farthest*best.value, slices.Max(best.folds)))
	}
	x.Range = fromZero(top)
	return strips("compare/errors", "Error on points that the fit has not seen",
		"Each small dot is one held-out fold. The large dot is their mean, with its standard error.", size, x, rows, rows)
}

func pairedDifferences(c *tabs.Comparison, rows, all []strip, percent bool, size plots.Size) plots.Figure {
	const farthest = 8
	ends, reach := []float64{0}, math.Inf(1)
	if !percent && all[c.Best].value > 0 {
		reach = farthest * all[c.Best].value
	}
	for _, row := range rows {
		ends = append(ends, max(row.low, -reach), min(row.high, reach))
	}
	x := over("error above the best", ends...)
	if percent {
		x.Label = "percentage points above the best"
	}
	return strips("compare/differences", "Is the difference real?",
		"Each fit against "+c.Fits[c.Best].Name+", fold by fold, with 95% intervals. One that holds 0 means "+
			"“cannot tell”, not “the same”.", size, x, rows, all, chart.Post(0, canvas.Stroke(canvas.Muted, 1.5), ""))
}

// strips draws a row for each fit. Its margins suit all the rows of the tab, so that both figures line up.
func strips(
	name, title, caption string, size plots.Size, x chart.Axis, rows, all []strip, under ...chart.Mark,
) plots.Figure {
	const rowHeight, leastRow, axisHeight, gap = 42, 30, 46, 10
	size.Height = float64(rowHeight*len(rows) + axisHeight)
	figure := plots.Figure{Name: name, Title: title, Caption: caption, Size: size}
	figure.LeastHeight = float64(leastRow*len(rows) + axisHeight)
	figure.Draw = func(s canvas.Surface, area vg.Rectangle, _ bool) {
		bold := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true}
		plain := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize}
		left, right := vg.Length(0), canvas.Width("cannot tell", bold)
		for _, row := range all {
			left = max(left, canvas.Width(row.fit.Title, bold), canvas.Width(row.detail, plain))
			right = max(right, canvas.Width(row.remark, bold))
		}
		left = min(left, 0.3*area.Size().X)
		marks := append(slices.Clone(under), func(f *chart.Frame) {
			for i, row := range rows {
				y, title, remark := f.At(0, float64(len(rows)-i)-0.5).Y, bold, bold
				title.Ink, remark.Anchor = fitted.Style(row.fit).Stroke.ForText(), canvas.End
				base := y - 4
				if row.detail != "" {
					base = y + 3
					f.Text(canvas.Fit(row.detail, plain, left), vg.Point{X: area.Min.X + 1, Y: y - 12}, plain)
				}
				f.Text(canvas.Fit(row.fit.Title, title, left), vg.Point{X: area.Min.X + 1, Y: base}, title)
				f.Text(row.remark, vg.Point{X: area.Max.X - 1, Y: y - 4}, remark)
				f.Group(func() { row.draw(f, y) }, "data-standing", strconv.Itoa(row.fit.Stored.Style))
			}
		})
		frame := area
		frame.Min = frame.Min.Add(vg.Point{X: left + gap, Y: axisHeight - 4})
		frame.Max = frame.Max.Sub(vg.Point{X: right + gap, Y: 2})
		y := chart.Axis{Range: [2]float64{0, float64(len(rows))}, Ticks: []chart.Tick{}}
		// The label may be wider than the frame, where the chart would cut it short.
		label, bare := plain, x
		label.Anchor, bare.Label = canvas.Middle, ""
		chart.Chart{X: bare, Y: y, Flush: true, Marks: marks}.Draw(s, frame)
		s.Text(x.Label, vg.Point{X: (frame.Min.X + frame.Max.X) / 2, Y: area.Min.Y + 6}, label)
	}
	return figure
}

func (row strip) draw(f *chart.Frame, y vg.Length) {
	const spread, golden = 20, 0.6180339887
	ink := fitted.Style(row.fit).Stroke
	at := func(value float64) vg.Point {
		return vg.Point{X: f.At(min(max(value, f.XAxis.Range[0]), f.XAxis.Range[1]), 0).X, Y: y}
	}
	for j, value := range row.folds {
		// Equal errors would hide each other on one line.
		if _, share := math.Modf(float64(j) * golden); value <= f.XAxis.Range[1] {
			f.Dot(at(value).Add(vg.Point{Y: vg.Length(spread * (share - 0.5))}), 2.3, canvas.Tint(ink, 0.35))
		}
	}
	f.Shape(chart.Segment(nil, at(row.low), at(row.high)), canvas.Stroke(ink, 3))
	if row.value <= f.XAxis.Range[1] {
		f.Dot(at(row.value), 6, canvas.Solid(ink))
		return
	}
	tip := at(row.value)
	arrow := []vg.Point{tip.Add(vg.Point{X: -8, Y: 7}), tip, tip.Add(vg.Point{X: -8, Y: -7})}
	f.Polylines([][]vg.Point{arrow}, canvas.Stroke(ink, 3))
}
