package browsertest

import (
	"fmt"
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// regressionOn is a notebook whose cell, called line, has one fit.
func regressionOn(data notebook.Data, model string, params models.Params) notebook.Notebook {
	return notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Title: "Trial", Data: notebook.Sets{"d": data},
		Cells: []notebook.Cell{{
			ID: "line", Type: notebook.Regression, Data: "d",
			Fits: []notebook.Fit{{Model: model, Settings: notebook.Settings{Params: params}}},
		}},
	}
}

func generatedLine(t *testing.T) notebook.Data {
	t.Helper()
	set, err := dataset.Load("line", 18, 0.5, 1)
	check(t, err)
	data, err := notebook.NewData("Line", set)
	check(t, err)
	data.Source = &notebook.Source{Name: "line", Size: 18, Noise: 0.5, Seed: 1}
	return data
}

func overlayBox(name string) string { return line + "[data-bind='cell.show'][value=" + name + "]" }

func TestTheTruthAndOtherSamples(t *testing.T) {
	b := serve(t).open(regressionOn(generatedLine(t), models.OLS, nil))
	b.click(line+"summary|Show", overlayBox("truth"), overlayBox("samples"), line+"summary|Show")
	equal(t, "faint lines", b.count(line+"[data-sample]"), 20)
	frame := b.figure(line)
	for _, pixel := range b.trace(line + "[data-layer=truth] path") {
		b.near("the truth", pixel, frame.pixel(frame.data(pixel).X, 1.6+0.62*frame.data(pixel).X))
	}
	from := b.middles(mark(line, 1))[0]
	b.drag(from, from.plus(0, -40))
	contains(t, "the reading", b.text(line+".reading"), "1 point placed by hand")

	b.click(tabButton(line, "crossval"), line+"label|Bias and variance")
	b.see(line + "[data-figure='variance/parts']")
	// The axis runs from degree 0 to 15.
	at := b.reach(line + "[data-figure='variance/parts'] [data-frame]")
	width := eval[float64](b, "all($1)[0].getBoundingClientRect().width", line+"[data-figure='variance/parts'] [data-frame]")
	b.clickAt(at.plus(-0.49*width, 0))
	b.settle()
	cell, _ := b.cell("line")
	equal(t, "the degree adopted", cell.Form(cell.Fits[0]).Params["degree"], any(0.0))
	equal(t, "the slider's low end", eval[string](b, "all($1)[0].min", line+".margin input[type=range]"), "0")
}

func TestOwnPointsHaveBandsButNoBias(t *testing.T) {
	book := regressionOn(ramp(), models.Ridge, nil)
	book.Cells[0].Tab = "variance"
	b := serve(t).open(book)
	b.see(line + "[data-figure='variance/errors']")
	contains(t, "the tab", b.text(line+".panel"), "says nothing of bias")
	equal(t, "offers of a truth", b.count(overlayBox("truth")), 0)
	b.click(line+"summary|Show", overlayBox("confidence"), overlayBox("prediction"))
	b.see(line + "[data-layer=confidence] path")
	b.see(line + "[data-layer=prediction] path")
	contains(t, "the reading", b.text(line+".reading"), "Bayesian")
}

func TestHoveringLightsAPointEverywhere(t *testing.T) {
	data := ramp()
	data.Points[7].Y = 1
	book := regressionOn(data, models.OLS, nil)
	book.Cells[0].Tab = "residuals"
	b := serve(t).open(book)
	b.resize(1280, 1300, false)
	b.settle()
	for _, place := range []string{
		mark(line, 7), line + "[data-figure='residuals/normal'] [data-index='7']", line + "tr[data-index='7']",
	} {
		b.hover(b.reach(place))
		b.until("all($1).map((mark) => mark.dataset.index).join() === '7,7,7,7'", line+".lit")
		b.near("the ring on the figure", eval[xy](b, `all($1).map((slot) => {
			const {x, y} = slot.querySelector('.plot').getBoundingClientRect();
			const offset = (name) => parseFloat(slot.style.getPropertyValue(name));
			return slot.dataset.lit === 'point' ? {X: x + offset('--lit-x'), Y: y + offset('--lit-y')} : {};
		})[0]`, line), b.middles(mark(line, 7))[0])
		b.hover(xy{5, 300})
		b.until("all($1).length === 0", line+".lit")
	}
}

func TestTheTubeHoldsThePointsWithoutRings(t *testing.T) {
	const half = 0.2
	params := models.Params{"c": 10, "epsilon": half}
	b := serve(t).open(regressionOn(ramp(), models.SVR, params))
	frame, curve := b.figure(line), b.trace(line+"[data-fit=svr]")
	first, last := frame.data(curve[0]), frame.data(curve[len(curve)-1])
	supports := 0
	for i, p := range ramp().Points {
		// A hundredth is under a pixel.
		excess := math.Abs(p.Y-first.Y-(p.X-first.X)*(last.Y-first.Y)/(last.X-first.X)) - half
		ringed := b.count(fmt.Sprintf("%s[data-of='%d']", line, i)) > 0
		if equal(t, fmt.Sprintf("point %d is ringed", i+1), ringed, excess > -0.01); ringed {
			supports++
		}
	}
	equal(t, "the count", b.text(line+"[data-count=support]"), fmt.Sprint(supports))
	b.see(line + "[data-layer=slacks] path")
	b.see(line + ".proof summary")
	b.enter(line+".margin input.box[aria-label*='ε']", "5")
	contains(t, "the reading", b.text(line+".reading"), "hold every point")
	equal(t, "rings", b.count(line+"[data-of]"), 0)
}
