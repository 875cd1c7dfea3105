package sheet

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"gonum.org/v1/plot/vg"

	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func TestAPNGHasTheDotsOfAFigurePaintedDirectly(t *testing.T) {
	axis := chart.Axis{Range: [2]float64{0, 1}, Label: "share"}
	c := chart.Chart{X: axis, Y: axis, Marks: []chart.Mark{
		chart.Curve(func(x float64) float64 { return x * x }, canvas.Stroke(canvas.Blue, 2, 5, 3), "square"),
		chart.Spot(0.5, 0.5, canvas.Faded(canvas.Solid(canvas.Red), 0.5), "spot"),
	}}
	figure := plots.Figure{
		Size: plots.Size{Width: 300, Height: 200},
		Draw: func(s canvas.Surface, area vg.Rectangle, _ bool) { c.Draw(s, area) },
	}
	direct := canvas.NewRaster(vg.Point{X: 300, Y: 200}, ofPNG.perPixel)
	figure.Paint(canvas.Painter{Canvas: direct})
	file, err := Encode(figure, "png")
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(picture.(*image.RGBA).Pix, direct.Dots().Pix) {
		t.Error("the dots differ")
	}
}
