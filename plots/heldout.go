package plots

import (
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func testErrors(p *notebook.Panel, size Size) []Figure {
	if p.Lead == nil || p.Data.HeldOut() == 0 {
		return nil
	}
	size.Height = 260
	if p.Cell.Type == notebook.SVM {
		return []Figure{errorBars(p, size), confusion(p, size)}
	}
	return []Figure{errorBars(p, size)}
}

func errorBars(p *notebook.Panel, size Size) Figure {
	c := chart.Chart{X: chart.Axis{Range: [2]float64{-0.6, float64(len(p.Fits)) - 0.4}, Label: "fit"}, Y: chart.Axis{Label: "RMSE"}}
	if p.Cell.Type == notebook.SVM {
		c.Y.Label = errorName(p.Cell)
	}
	heights := []float64{0}
	for at, fit := range p.Fits {
		c.X.Ticks = append(c.X.Ticks, plot.Tick{Value: float64(at), Label: fit.Title})
		training, test := fit.Errors()
		heights = append(heights, 1.15*training, 1.15*test)
		c.Marks = append(c.Marks, bar(float64(at)-0.2, training, canvas.Blue, "training"), bar(float64(at)+0.2, test, canvas.Green, "test"))
	}
	c.Y.Range = [2]float64{0, chart.Around(heights...)[1]}
	return single("test/errors", "Training error beside test error", "The test points took no part in the fit, so their error says how it does on new data.", size, c)
}

func bar(x, height float64, ink *canvas.Ink, name string) chart.Mark {
	return func(f *chart.Frame) {
		f.Shape(f.Box(nil, f.At(x-0.17, 0), f.At(x+0.17, height)), tint(ink, 0.8))
		style := canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize, Anchor: canvas.Middle}
		top := f.Nearest(f.At(x, height))
		f.Text(name, top.Add(vg.Point{Y: 19}), style)
		style.Bold = true
		f.Text(notebook.Number(height, 3), top.Add(vg.Point{Y: 5}), style)
	}
}

func confusion(p *notebook.Panel, size Size) Figure {
	counts := p.Confusion()
	var x, y []plot.Tick
	for class, name := range p.Data.Classes {
		name = canvas.Fit(name, canvas.TextStyle{Size: chart.TextSize}, 90)
		x, y = append(x, plot.Tick{Value: float64(class) + 0.5, Label: name}), append(y, plot.Tick{Value: 1.5 - float64(class), Label: name})
	}
	cells := func(f *chart.Frame) {
		for actual, row := range counts {
			for predicted, count := range row {
				left, bottom, ink := float64(predicted), float64(1-actual), canvas.Red
				if actual == predicted {
					ink = canvas.Green
				}
				box := f.Box(nil, f.At(left+0.01, bottom+0.02), f.At(left+0.99, bottom+0.98))
				f.Shape(box, tint(canvas.Paper, 1))
				f.Shape(box, tint(ink, 0.05+0.5*float64(count)/float64(p.Data.HeldOut())))
				f.Text(strconv.Itoa(count), f.At(left+0.5, bottom+0.5).Sub(vg.Point{Y: 9}), canvas.TextStyle{Ink: canvas.Black, Size: 26, Bold: true, Anchor: canvas.Middle})
			}
		}
	}
	return single("test/confusion", "Confusion matrix", "Test points by their true class and the class predicted: the diagonal is right, the rest wrong.", size, chart.Chart{
		X: chart.Axis{Range: [2]float64{0, 2}, Ticks: x, Label: "predicted class"}, Y: chart.Axis{Range: [2]float64{0, 2}, Ticks: y, Label: "true class"},
		Marks: []chart.Mark{cells},
	})
}
