package overlays

import (
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// ByHand returns the overlays of marks that the reader places.
func ByHand(marks ...*analysis.HandMark) (all []*Overlay) {
	for _, m := range marks {
		all = append(all, &Overlay{
			Name: m.Name, Title: m.Title, Help: m.Help, In: m.In, Hand: m, WithoutFit: true,
			Needs: []Need{{Met: func(e *analysis.Evaluation, _ *analysis.Fit) bool { return m.Applies(e) }}},
			Draws: func(e *analysis.Evaluation, p *Pane) {
				if s := e.Sketches[m]; s != nil && p.InFocus {
					drawSketch(p, s, m.Title)
				}
			},
			Says: func(e *analysis.Evaluation, w *Words) {
				if s := e.Sketches[m]; s != nil && s.Verdict.Text != nil {
					w.Verdicts = append(w.Verdicts, s.Verdict)
				}
			},
		})
	}
	return all
}

var handStyle = canvas.Stroke(canvas.Purple, 2.5)

func drawSketch(p *Pane, s *analysis.Sketch, label string) {
	if p.OtherLines = true; s.Curve != nil {
		p.Against, p.Mine = s.Curve, append(p.Mine, chart.Curve(s.Curve, handStyle, label))
	}
	if s.Slab != nil {
		p.Mine = append(p.Mine, func(f *chart.Frame) { drawSlab(f, s, label) })
	}
	if p.ForFile {
		return
	}
	for _, h := range s.Handles {
		p.Top = append(p.Top, mark.Handle(h).Draw)
	}
	if slab, h := s.Slab, s.Margin; slab != nil {
		p.Top = append(p.Top, func(f *chart.Frame) { mark.SlabIn(f, *slab).MarginHandle(slab.Origin, h.X, h.Path, h.Says) })
	}
}

func drawSlab(f *chart.Frame, s *analysis.Sketch, label string) {
	slab, inks := mark.SlabIn(f, *s.Slab), [2]*canvas.Ink{canvas.Purple, canvas.Purple}
	slab.Shade(canvas.Tint(canvas.Purple, 0.09))
	if s.Rival != nil {
		inks = fitted.SignInks(s.Rival)
		f.Shape(slacks(f, s), canvas.Faded(canvas.Stroke(canvas.Purple, 1.5), 0.75), "data-my-slack", "")
	}
	for side, level := range []int{-1, 1} {
		f.Lines(slab.Line(float64(level)), canvas.Stroke(inks[side], 2, 1, 4), "", "data-my-margin", strconv.Itoa(level))
	}
	f.Lines(slab.Line(0), handStyle, label, "data-my-boundary", "")
}

// slacks joins each point that has slack to its own margin.
func slacks(f *chart.Frame, s *analysis.Sketch) (path vg.Path) {
	if len(s.Slack) > mark.MostSeparate {
		return nil
	}
	for i, p := range s.Rival.Sample.Points {
		if s.Slack[i] > 0 {
			foot := f.At(s.Slab.Foot(p.X, p.Y, s.Rival.Sign(i)))
			path = canvas.Join(path, f.Clip([]vg.Point{f.At(p.X, p.Y), foot})...)
		}
	}
	return path
}
