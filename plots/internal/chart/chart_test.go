package chart

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
)

func labels(a Axis) (texts []string) {
	for _, tick := range a.ticks(640, true) {
		texts = append(texts, tick.Label)
	}
	return texts
}

func TestTickLabels(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want []string
	}{
		{Axis{Range: [2]float64{-0.5, 1.1}}, []string{"−0.4", "−0.2", "0", "0.2", "0.4", "0.6", "0.8", "1.0"}},
		{Axis{Range: [2]float64{-1e15, 1e15}}, []string{"−1e15", "−8e14", "−6e14", "−4e14", "−2e14", "0", "2e14", "4e14", "6e14", "8e14", "1e15"}},
		{Axis{Range: [2]float64{-3, 1}, Scale: notation.Log}, []string{"0.001", "0.01", "0.1", "1", "10"}},
		{Axis{Range: [2]float64{0, 1.4}, Scale: notation.Log}, []string{"1", "2", "5", "10", "20"}},
		{Axis{Range: [2]float64{8.9, 11.1}, Scale: notation.Hours}, []string{"9:00", "9:15", "9:30", "9:45", "10:00", "10:15", "10:30", "10:45", "11:00"}},
		{Axis{Range: [2]float64{2019.9, 2020.3}, Scale: notation.Dates}, []string{"Dec 2019", "Jan 2020", "Feb 2020", "Mar 2020", "Apr 2020"}},
		{Axis{Range: [2]float64{1980.5, 1986}, Scale: notation.Dates}, []string{"1981", "1982", "1983", "1984", "1985", "1986"}},
	} {
		if got := labels(c.axis); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %q", c.axis.Range, got)
		}
	}
}

func TestAShortAxisStillGivesAScale(t *testing.T) {
	for reach := 1.0; reach < 10; reach += 0.1 {
		for _, horizontal := range []bool{false, true} {
			if ticks := (Axis{Range: [2]float64{-reach, reach}}).ticks(130, horizontal); len(ticks) < 2 {
				t.Errorf("±%.1f has the ticks %v", reach, ticks)
			}
		}
	}
}

func TestTicksAreDistinctAtAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		low := random.NormFloat64() * math.Pow(10, 45*random.Float64()-30)
		axis := Axis{Range: [2]float64{low, low + math.Abs(low)*math.Pow(10, 15*random.Float64()-14.3)}}
		if got := labels(axis); len(got) == 0 || len(slices.Compact(slices.Clone(got))) != len(got) {
			t.Fatalf("%v: got %q", axis.Range, got)
		}
	}
}

func TestClip(t *testing.T) {
	f := &Frame{Rectangle: vg.Rectangle{Max: vg.Point{X: 10, Y: 10}}}
	nan := vg.Length(math.NaN())
	got := f.Clip([]vg.Point{{X: -5, Y: 5}, {X: 5, Y: 5}, {X: 5, Y: 15}, {X: 8, Y: 15}, {X: 8, Y: 5}, {X: 9, Y: nan}, {X: 1, Y: 1}, {X: 2, Y: 2}})
	want := [][]vg.Point{{{Y: 5}, {X: 5, Y: 5}, {X: 5, Y: 10}}, {{X: 8, Y: 10}, {X: 8, Y: 5}}, {{X: 1, Y: 1}, {X: 2, Y: 2}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

// spy notes where text is set.
type spy struct {
	canvas.Painter
	boxes map[string]vg.Rectangle
}

func (s spy) Text(text string, at vg.Point, style canvas.TextStyle) {
	width := canvas.Width(text, style)
	at.X -= vg.Length(style.Anchor) * width
	s.boxes[text] = vg.Rectangle{Min: at, Max: at.Add(vg.Point{X: width, Y: 0.75 * style.Size})}
}

func drawn(c Chart) (frame *Frame, boxes map[string]vg.Rectangle) {
	s := spy{canvas.Painter{Canvas: &recorder.Canvas{}}, map[string]vg.Rectangle{}}
	c.Marks = append(c.Marks, func(f *Frame) { frame = f })
	c.Draw(s, vg.Rectangle{Max: vg.Point{X: 600, Y: 400}})
	return frame, s.boxes
}

func TestEqualAspectAndTicksAgreeWithTheFrame(t *testing.T) {
	f, boxes := drawn(Chart{X: Axis{Range: [2]float64{100, 110}, Label: "across"}, Y: Axis{Range: [2]float64{0, 9}, Label: "up"}, Equal: true})
	if unit := f.At(101, 1).Sub(f.At(100, 0)); math.Abs(float64(unit.X-unit.Y)) > 1e-9 {
		t.Errorf("a unit is %v", unit)
	}
	if box := boxes["104"]; math.Abs(float64((box.Min.X+box.Max.X)/2-f.At(104, 0).X)) > 0.01 {
		t.Errorf("the label of x = 104 is at %v, and its line at %v", box, f.At(104, 0).X)
	}
	if box := boxes["4"]; math.Abs(float64((box.Min.Y+box.Max.Y)/2-f.At(0, 4).Y)) > 1 {
		t.Errorf("the label of y = 4 is at %v, and its line at %v", box, f.At(0, 4).Y)
	}
}

func TestLabelsOfCoincidentLinesDoNotOverlap(t *testing.T) {
	names := []string{"OLS", "Ridge, λ = 0.001", "Huber", "OLS without outliers", "My line", "Ridge, λ = 1"}
	for _, slope := range []float64{0, 0.3, -1, 8} {
		c := Chart{X: Axis{Range: [2]float64{-1, 1}}, Y: Axis{Range: [2]float64{-1, 1}}}
		for _, name := range names {
			c.Marks = append(c.Marks, Curve(func(x float64) float64 { return slope * x }, canvas.Style{Stroke: canvas.Blue, Width: 1}, name))
		}
		f, boxes := drawn(c)
		for i, name := range names {
			a := boxes[name]
			if !f.Holds(a.Min) || !f.Holds(a.Max) {
				t.Errorf("slope %v: %q leaves the frame", slope, name)
			}
			for _, other := range names[:i] {
				if b := boxes[other]; a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
					t.Errorf("slope %v: %q overlaps %q", slope, name, other)
				}
			}
		}
	}
}

func TestASecondIsDivided(t *testing.T) {
	const second = 1.0 / 3600
	noon := notation.DecimalYear(time.Date(2024, 3, 10, 12, 0, 0, 0, time.UTC))
	want := []string{"12:00:00.0", "12:00:00.2", "12:00:00.4", "12:00:00.6", "12:00:00.8", "12:00:01.0"}
	for _, axis := range []Axis{
		{Range: [2]float64{12 - 0.08*second, 12 + 1.08*second}, Scale: notation.Hours},
		{Range: [2]float64{noon - 0.08*second/8784, noon + 1.08*second/8784}, Scale: notation.Dates},
	} {
		if got := labels(axis); !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}

func TestEverySpanOfTimeGivesAScale(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 1500 {
		hours := math.Pow(10, 13*random.Float64()-6.3) // from 2 ms to 500 years
		low := 48*random.Float64() - 12
		axis := Axis{Range: [2]float64{low, low + hours}, Scale: notation.Hours}
		if year := 1900 + 200*random.Float64(); trial%2 == 0 {
			axis = Axis{Range: [2]float64{year, year + hours/8766}, Scale: notation.Dates}
		}
		area := vg.Rectangle{Max: vg.Point{X: vg.Length(340 + 600*random.Float64()), Y: 260}}
		for _, c := range []Chart{{X: axis, Y: Axis{Range: [2]float64{0, 1}}}, {X: Axis{Range: [2]float64{0, 1}}, Y: axis}} {
			f := c.layOut(nil, area)
			for _, ticks := range [][]Tick{f.XAxis.Ticks, f.YAxis.Ticks} {
				distinct := slices.CompactFunc(slices.Clone(ticks), func(a, b Tick) bool { return a.Label == b.Label })
				if len(ticks) < 2 || len(distinct) < len(ticks) {
					t.Fatalf("%g hours from %v in %v have the ticks %v", hours, axis.Range[0], area.Max, ticks)
				}
			}
		}
	}
}
