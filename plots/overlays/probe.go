package overlays

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// probe reads a classifier's f at a place. Each pane reads its own there, and the one in focus has the handle.
var probe = &Overlay{
	Name: "probe", Title: "A probe that reads f", Help: "Drag it anywhere on the figure.",
	In: notebook.SVM, Needs: []Need{aFit, oneF, placeable},
	Draws: func(e *analysis.Evaluation, p *Pane) {
		p.Top = append(p.Top, func(f *chart.Frame) {
			x, y := f.InView(probePlace(e))
			at, reading := f.At(x, y), "f = "+notation.Brief(p.Lead.Predict(p.Sample.PointAt()(x, y)))
			if p.ForFile || !p.InFocus {
				f.Dot(at, 4, canvas.Solid(canvas.Purple))
			} else {
				mark.Handle{
					X: x, Y: y, Axis: "xy", Path: "cell.study.probe", PathY: "cell.study.probe_y",
					Says: "The probe, where " + reading + ". The arrows move it.",
				}.Draw(f)
			}
			f.Inset(f.Tag(reading, mark.SymbolStyle(canvas.Purple)).Beside(at, 13, vg.Point{Y: 1}))
		})
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if caution := e.Extrapolation(e.PointAt()(probePlace(e))); caution != "" && e.Lead() != nil {
			w.addNotice(caution)
		}
	},
}

// workedProbe shows the prediction that a regression's Equations work out.
var workedProbe = &Overlay{
	Name: "worked_probe", In: notebook.Regression,
	Unasked: func(e *analysis.Evaluation) bool { return e.Cell.Tab == analysis.EquationsTab },
	Draws: func(e *analysis.Evaluation, p *Pane) {
		if !p.InFocus {
			return
		}
		p.Top = append(p.Top, func(f *chart.Frame) {
			x := e.Probe()
			y := p.Lead.Predict(e.ProbePoint())
			chart.Post(x, canvas.Stroke(canvas.Purple, 1.2, 4, 4), "")(f)
			value := notation.Number(y, 4)
			if f.YAxis.Scale != notation.Plain {
				value = f.YAxis.Scale.Value(f.YAxis.Range, y)
			}
			chart.Spot(x, y, canvas.Solid(canvas.Purple), "f("+f.XAxis.Scale.Value(f.XAxis.Range, x)+") = "+value)(f)
			if low, high := f.YAxis.Range[0], f.YAxis.Range[1]; !p.ForFile {
				foot := low + (high-low)*12/float64(f.Size().Y)
				mark.Handle{X: x, Y: foot, Axis: "x", Path: "cell.study.probe", Says: "The x to predict at."}.Draw(f)
			}
		})
	},
}

// probePlace returns where a classifier's f is read: where the probe was put, or else near the middle of the view.
func probePlace(e *analysis.Evaluation) (x, y float64) {
	if s := e.Cell.Study; s.Probe != nil && s.ProbeY != nil {
		return *s.Probe, *s.ProbeY
	}
	return analysis.Along(e.View.X, 0.62), analysis.Along(e.View.Y, 0.68)
}
