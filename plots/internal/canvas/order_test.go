package canvas

import (
	"image/color"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

func TestSortingAPathChangesNoDot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() vg.Point {
		return vg.Point{X: vg.Length(100 * random.Float64()), Y: vg.Length(100 * random.Float64())}
	}
	var path vg.Path
	for range 40 {
		path = Join(path, []vg.Point{place(), place(), place()})
	}
	paint := func(path vg.Path) *vgimg.Canvas {
		c := vgimg.New(100, 100)
		c.SetColor(color.NRGBA{B: 200, A: 100})
		c.Fill(path)
		c.SetLineDash([]vg.Length{3, 2}, 0)
		c.Stroke(path)
		return c
	}
	sorted := rightToLeft(path)
	if reflect.DeepEqual(sorted, path) || !reflect.DeepEqual(paint(sorted).Image(), paint(path).Image()) {
		t.Error("the path was not sorted, or its picture changed")
	}
}
