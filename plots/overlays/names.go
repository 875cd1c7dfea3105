package overlays

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var names = &Overlay{
	Name: notebook.RowNames, Title: "The rows’ names", Help: "Beside the points, where there is room.", WithoutFit: true,
	Needs: []Need{{Met: func(e *analysis.Evaluation, _ *analysis.Fit) bool { return e.Data.Named() }}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		p.Top = append(p.Top, func(f *chart.Frame) { writeNames(f, p) })
	},
}

// writeNames offers the outliers' names first, and then those of the points furthest from the middle.
func writeNames(f *chart.Frame, p *Pane) {
	const mostNames, mostLetters = 60, 24
	points, dots := p.Sample.Data.Points, p.Dots
	var named []int
	var middle vg.Point
	for i, d := range dots {
		if at := f.At(d.X, d.Y); i < len(points) && points[i].Name != "" && f.Holds(at) {
			named = append(named, i)
			middle = middle.Add(at.Sub(middle).Scale(1 / vg.Length(len(named))))
		}
	}
	apart := make([]float64, len(dots))
	for _, i := range named {
		if apart[i] = float64(chart.Length(f.At(dots[i].X, dots[i].Y).Sub(middle))); points[i].Outlier {
			apart[i] = math.Inf(1)
		}
	}
	slices.SortFunc(named, func(a, b int) int { return cmp.Or(cmp.Compare(apart[b], apart[a]), a-b) })
	clearOfOthers := onlyBy(f, dots)
	for _, i := range named[:min(len(named), mostNames)] {
		d, name := dots[i], []rune(points[i].Name)
		if len(name) > mostLetters {
			name = append(name[:mostLetters-1], '…')
		}
		at, reach := f.At(d.X, d.Y), d.RingRadius(mark.Radius(f, len(dots)))+1
		f.Inset(clearOfOthers(i, spareTag(f, string(name), canvas.Muted).Beside(at, reach, vg.Point{X: 1})))
	}
}
