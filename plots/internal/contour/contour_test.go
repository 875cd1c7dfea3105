package contour

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

func sampled(n int, f func(x, y float64) float64) Field {
	field := Field{Columns: n, Rows: n, Area: vg.Rectangle{Max: vg.Point{X: 200, Y: 200}}}
	for j := range n {
		for i := range n {
			field.Values = append(field.Values, f(200*float64(i)/float64(n-1), 200*float64(j)/float64(n-1)))
		}
	}
	return field
}

// area is the shoelace formula, in which a hole counts against its ring.
func area(region Region) (sum float64) {
	for _, ring := range region.Rings {
		for i, p := range ring {
			q := ring[(i+1)%len(ring)]
			sum += float64(p.X*q.Y-q.X*p.Y) / 2
		}
	}
	return sum
}

func TestAnnulus(t *testing.T) {
	region := sampled(51, func(x, y float64) float64 { return 20 - math.Abs(math.Hypot(x-100, y-100)-60) }).Beyond(1, 0)
	if want := math.Pi * (80*80 - 40*40); len(region.Lines) != 2 || math.Abs(area(region)/want-1) > 0.002 {
		t.Fatalf("%d lines around an area of %v, want 2 around %v", len(region.Lines), area(region), want)
	}
	for _, line := range region.Lines {
		if line[0] != line[len(line)-1] {
			t.Error("a circle is not closed")
		}
		for _, p := range line {
			if off := math.Abs(math.Abs(math.Hypot(float64(p.X-100), float64(p.Y-100))-60) - 20); off > 0.1 {
				t.Fatalf("%v is %v pixels off", p, off)
			}
		}
	}
}

func TestFourCornersGiveAnExactLine(t *testing.T) {
	region := sampled(2, func(x, y float64) float64 { return x + 2*y }).Beyond(-1, -100)
	if len(region.Lines) != 1 || region.Lines[0][0] != (vg.Point{X: 100}) || region.Lines[0][1] != (vg.Point{Y: 50}) || area(region) != 2500 {
		t.Errorf("got %v", region)
	}
}

func TestTheTwoSidesOfNoiseTileTheArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		field := sampled(9, func(_, _ float64) float64 { return random.NormFloat64() })
		if sum := area(field.Beyond(1, 0)) + area(field.Beyond(-1, 0)); math.Abs(sum-40000) > 10 {
			t.Fatalf("the two sides cover %v of 40000", sum)
		}
	}
}

func TestNothingInAFieldOfNaN(t *testing.T) {
	if region := sampled(5, func(_, _ float64) float64 { return math.NaN() }).Beyond(1, 0); region.Rings != nil {
		t.Errorf("got %v", region)
	}
}
