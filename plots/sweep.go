package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func tiles(p *notebook.Panel, size Size) Figure {
	columns := 3
	if size.Width < 700 || len(p.Sweep.Tiles) == 4 {
		columns = 2
	}
	rows := (len(p.Sweep.Tiles) + columns - 1) / columns
	cell := vg.Point{X: vg.Length(size.Width) / vg.Length(columns)}
	cell.Y = vg.Length(math.Round(min(max(0.62*float64(cell.X), 170), 260)))
	size.Height = float64(cell.Y) * float64(rows)
	return Figure{
		Name: "sweep/tiles", Title: "The same points, fitted several ways", Size: size,
		Caption: "All share the same axes. Click one to adopt its setting.",
		draw: func(s canvas.Surface, area vg.Rectangle, _ bool) {
			for i, tile := range p.Sweep.Tiles {
				corner := vg.Point{X: cell.X * vg.Length(i%columns), Y: area.Max.Y - cell.Y*vg.Length(i/columns+1)}
				drawTile(s, vg.Rectangle{Min: corner, Max: corner.Add(cell)}, p, tile)
			}
		},
	}
}

func drawTile(s canvas.Surface, area vg.Rectangle, p *notebook.Panel, tile notebook.Tile) {
	c := plane(p.Evaluation)
	if area.Size().X < 260 {
		c.X.Label, c.Y.Label = "", ""
	}
	caption := tile.Caption
	switch {
	case tile.Problem != nil:
		caption += ": no fit"
	case p.Cell.Type == notebook.SVM:
		c.Marks = append(c.Marks, together(decision(p.Evaluation, tile.Fit)))
	default:
		c.Marks = append(c.Marks, curve(tile.Fit, stroke(canvas.Orange, 2.2), ""))
	}
	c.Marks = append(c.Marks, mergedPoints(p.Evaluation, nil))
	outline := canvas.Style{}
	if tile.Value == p.Cell.Params[p.Sweep.Parameter] {
		outline, caption = stroke(canvas.Black, 1.5), caption+" (now)"
	}
	s.Text(caption, vg.Point{X: area.Min.X + area.Size().X/2 + 22, Y: area.Max.Y - 19}, canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true, Anchor: canvas.Middle})
	c.Draw(s, vg.Rectangle{Min: area.Min.Add(vg.Point{X: 4, Y: 4}), Max: area.Max.Sub(vg.Point{Y: 20})})
	border := vg.Rectangle{Min: area.Min.Add(vg.Point{X: 2, Y: 2}), Max: area.Max.Sub(vg.Point{X: 2, Y: 2})}
	s.Shape(border.Path(), outline, sets("cell.params."+p.Sweep.Parameter, tile.Value)...)
}

// series is one labelled line of a path.
type series struct {
	label string
	style canvas.Style
	value func(notebook.PathStep) float64
}

func paths(p *notebook.Panel, size Size) []Figure {
	steps := p.Sweep.Path
	if len(steps) < 2 {
		return nil
	}
	size.Height = 260
	xs := each(steps, func(s notebook.PathStep) float64 { return math.Log10(s.Strength) })
	path := func(name, title, caption string, y chart.Axis, lines ...series) Figure {
		c := chart.Chart{X: strengthAxis(p.Cell, steps[0].Strength, steps[len(steps)-1].Strength), Y: y, Attrs: picksStrength(p.Cell)}
		all := []float64{0}
		for _, line := range lines {
			ys := each(steps, line.value)
			all, c.Marks = append(all, ys...), append(c.Marks, chart.Line(xs, ys, line.style, line.label))
		}
		c.Y.Range, c.Marks = chart.Around(all...), append(c.Marks, strengthNow(p.Cell))
		return single("sweep/"+name, title, caption, size, c)
	}
	blue, orange := fitStyles[models.OLS], fitStyles[models.Ridge]
	if p.Cell.Type == notebook.SVM {
		return []Figure{
			path("margin", "Margin width", "A larger C can only narrow the margin. Click to adopt a value.", chart.Axis{Label: "2 / ‖w‖", Log: true},
				series{"", blue, func(s notebook.PathStep) float64 { return math.Log10(s.MarginWidth) }}),
			path("support", "Support vectors", "The count of points on or past their margin, for each C.", chart.Axis{Label: "support vectors", Whole: true},
				series{"", blue, func(s notebook.PathStep) float64 { return float64(s.SupportVectors) }}),
			path("terms", "The objective’s two terms", "The higher line is what the solver is mostly paying for.", chart.Axis{Label: "value", Log: true},
				series{"½‖w‖²", blue, func(s notebook.PathStep) float64 { return visibleLog(s.Penalty, s.Loss) }},
				series{"C Σξ", orange, func(s notebook.PathStep) float64 { return visibleLog(s.Loss, s.Penalty) }}),
		}
	}
	return []Figure{
		path("weights", "Weights", "A larger λ shrinks ‖w‖ toward zero. Click to adopt a value.", chart.Axis{Label: "weight, in fitted units"}, weightSeries(p)...),
		path("freedom", "Effective degrees of freedom", "Roughly how many numbers the fit is free to choose at each λ.", chart.Axis{Label: "tr H"},
			series{"", blue, func(s notebook.PathStep) float64 { return s.Freedom }}),
	}
}

// visibleLog is log₁₀ of a term, or NaN where it is only rounding beside the other.
func visibleLog(term, other float64) float64 {
	if term <= 1e-7*other {
		return math.NaN()
	}
	return math.Log10(term)
}

func weightSeries(p *notebook.Panel) (lines []series) {
	styles := slices.Concat([]canvas.Style{fitStyles[models.OLS], fitStyles[models.Ridge], fitStyles[models.Huber]}, pinStyles[:2])
	count, first := len(p.Sweep.Path[0].Weights), 1
	if params := p.Cell.Params; params.Text("kernel") == "poly" && !params.Bool("powers") {
		first = 0 // the kernel's features start at x⁰
	}
	for j := range count {
		label := weightName(j + first)
		if p.Cell.Params.Text("kernel") == "rbf" {
			label = "‖w‖"
		}
		lines = append(lines, series{label, styles[j%len(styles)], func(s notebook.PathStep) float64 { return s.Weights[j] }})
	}
	return lines
}

func weightName(power int) string {
	name := []rune{'w'}
	for _, digit := range strconv.Itoa(power) {
		name = append(name, digit-'0'+'₀')
	}
	return string(name)
}
