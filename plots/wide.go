package plots

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
	"marginalia/plots/internal/space"
)

// seenAlong leaves a pane with one machine of one fit, since the axes come from its f, and no other boundary
// has a place on them.
func (p pane) seenAlong(fit *analysis.Fit, sample *analysis.Sample) (pane, *analysis.Fit, *analysis.Sample) {
	if !fit.OK() {
		p.fits = nil
		return p, fit, sample
	}
	if len(p.fits) > 1 {
		p.badges = append(p.badges, fit.Label+" alone: each fit has a view of its own")
	}
	if fit.Several() {
		count := strconv.Itoa(len(fit.Machines))
		fit = fit.OneMachine()
		p.badges = append(p.badges, fit.Machine().Title()+", the first of "+count+" machines")
	}
	p.fits = []*analysis.Fit{fit}
	return p, fit, fit.Sample
}

func (p pane) writeBadges(f *chart.Frame) {
	for _, text := range p.badges {
		f.Badge(text)
	}
}

// ofManyInputs says what a classifier's chart shows of its inputs, to the reader and to the browser.
func (p pane) ofManyInputs(c chart.Chart) chart.Chart {
	if p.Sample.Sliced() {
		c.Attrs = append(viewAttrs(p.e.View), "data-pair", mark.JSON(p.Sample.Pair()))
		c.Marks = append(c.Marks, p.sliceNote)
		return c
	}
	view := p.Sample.Projection(p.own).View
	c.Attrs, c.Marks = append(viewAttrs(view), "data-along", view.Along), append(c.Marks, p.writeBadges)
	if !p.ForFile {
		c.Attrs = append(c.Attrs, "data-places", placesOf(p.Dots))
	}
	return c
}

// placesOf lists where each point is drawn, which the browser cannot work out.
func placesOf(dots []mark.Dot) string {
	const digits = 6
	text := make([]byte, 0, 20*len(dots))
	for _, d := range dots {
		text = append(strconv.AppendFloat(text, d.X, 'g', digits, 64), ' ')
		text = append(strconv.AppendFloat(text, d.Y, 'g', digits, 64), ' ')
	}
	return string(text)
}

func (p pane) sliceNote(f *chart.Frame) {
	if p.Lead == nil {
		return
	}
	_, name := p.Sample.Through()
	f.Badge("A slice through "+name, "data-slice", "")
	if i := p.e.Cell.Through - 1; i >= 0 && i < len(p.Dots) {
		mark.Spotlight(p.Dots[i].X, p.Dots[i].Y, name)(f)
	}
}

// classBox holds a classifier's three inputs. As in a regression's box, Y is upright and the further input runs away.
func (p pane) classBox(b space.Box) space.Box {
	for axis, j := range [3]int{0, 2, 1} {
		b.Axes[axis].Label = p.Sample.Data.CoordinateName(j)
	}
	b.Marks = []space.Mark{p.boundaryInSpace, p.pointsInSpace}
	return b
}

// boundaryInSpace draws the plane between its margins, or a curved boundary as its outline at several heights.
func (p pane) boundaryInSpace(in *space.Inside) {
	fit := p.Lead
	if p.writeBadges(in.Frame); fit == nil || fit.Boundless() {
		return
	}
	if fit.Line == nil {
		in.Lines(p.outlines(), canvas.Stroke(canvas.Black, 1.3), fitted.Attrs(fit)...)
		return
	}
	line := *fit.Line
	if line.Weights[1] == 0 {
		// An upright plane is no graph over the floor, but one that leans by less than a pixel is.
		const lean = 1e-6
		across, away := p.e.Cell.InputRange(p.e.Sets, 0), p.e.Cell.InputRange(p.e.Sets, 1)
		rise := math.Abs(line.Weights[0])*(across[1]-across[0]) + math.Abs(line.Weights[2])*(away[1]-away[0])
		line.Weights = []float64{line.Weights[0], lean * rise / p.e.View.Height(), line.Weights[2]}
	}
	plane := func(level float64, style canvas.Style, tint float64, attrs ...string) {
		height := func(x, away float64) float64 {
			return line.Centre[1] + (level-line.At(x, line.Centre[1], away))/line.Weights[1]
		}
		in.Surface(space.Surface{Height: height, Flat: true, Style: style, Tint: tint, Attrs: attrs})
	}
	if inks := p.Decision.Inks(); fit.Has(models.OffersMargins) && p.Decision.Threshold == 0 {
		plane(-1, canvas.Stroke(inks[0], 1.3, 7, 4.5), 0.08, "data-margin", "-1")
		plane(1, canvas.Stroke(inks[1], 1.3, 7, 4.5), 0.08, "data-margin", "1")
	}
	plane(p.Decision.Threshold, canvas.Stroke(canvas.Black, 2), 0.14, fitted.Attrs(fit)...)
}

func (p pane) outlines() (lines [][]space.Point) {
	const levels, side, step = 14, 240, 5
	floor := notebook.View{X: p.e.Cell.InputRange(p.e.Sets, 0), Y: p.e.Cell.InputRange(p.e.Sets, 1)}
	xs, aways := chart.Axis{Range: floor.X}.Samples(side, step), chart.Axis{Range: floor.Y}.Samples(side, step)
	area := vg.Rectangle{Max: vg.Point{X: side, Y: side}}
	for level := range levels {
		height := analysis.Along(p.e.View.Y, (float64(level)+0.5)/levels)
		values := p.Lead.Slice(models.Point{Y: height}, 0, 2, xs, aways)
		sampled := contour.Field{Values: values, Columns: len(xs), Rows: len(aways), Area: area}
		for _, outline := range sampled.Beyond(1, p.Decision.Threshold).Lines {
			line := make([]space.Point, len(outline))
			for k, at := range outline {
				x, away := analysis.Along(floor.X, float64(at.X/side)), analysis.Along(floor.Y, float64(at.Y/side))
				line[k] = space.Point{x, away, height}
			}
			lines = append(lines, line)
		}
	}
	return lines
}
