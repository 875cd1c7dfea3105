package space

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// drawn returns the SVG of a box from 0 to 10 each way.
func drawn(turn Turn, mark Mark) string {
	var out bytes.Buffer
	svg, axis := canvas.NewSVG(&out, 600, 400, false), chart.Axis{Range: [2]float64{0, 10}}
	Box{Axes: [3]chart.Axis{axis, axis, axis}, Turn: turn, Marks: []Mark{mark}}.Draw(svg, vg.Rectangle{Max: vg.Point{X: 600, Y: 400}})
	svg.Close()
	return out.String()
}

func TestWhichWayEachAxisRuns(t *testing.T) {
	for turn, want := range map[Turn][3][2]float64{
		{0, 0}:  {{1, 0}, {0, 0}, {0, 1}},
		{90, 0}: {{0, 0}, {1, 0}, {0, 1}},
		{0, 90}: {{1, 0}, {0, 1}, {0, 0}},
	} {
		drawn(turn, func(s *Inside) {
			for axis, way := range want {
				step := s.At(with(Point{}, axis, 10)).Sub(s.At(Point{}))
				if got := [2]float64{math.Tanh(float64(step.X)), math.Tanh(float64(step.Y))}; math.Hypot(got[0]-way[0], got[1]-way[1]) > 1e-9 {
					t.Errorf("seen from %v, axis %d runs along %v", turn, axis, step)
				}
			}
		})
	}
}

func TestTheBoxStaysInItsAreaAtEveryAngle(t *testing.T) {
	for azimuth := -180.0; azimuth < 180; azimuth += 15 {
		for elevation := -90.0; elevation <= 90; elevation += 15 {
			svg := drawn(Turn{azimuth, elevation}, func(s *Inside) {
				for corner := range 8 {
					if at := s.At(Point{float64(corner & 1 * 10), float64(corner >> 1 & 1 * 10), float64(corner >> 2 * 10)}); !s.Frame.Holds(at) {
						t.Errorf("at %g, %g a corner is at %v", azimuth, elevation, at)
					}
				}
			})
			if strings.Contains(svg, "NaN") {
				t.Errorf("NaN at %g, %g", azimuth, elevation)
			}
		}
	}
}

func TestASurfaceHidesWhatIsOnItsFarSide(t *testing.T) {
	for elevation, want := range map[float64][]string{60: {"low", "level", "high"}, -60: {"high", "level", "low"}} {
		svg := drawn(Turn{20, elevation}, func(s *Inside) {
			for name, height := range map[string]float64{"high": 6, "low": 4, "outside": 11} {
				s.Put(Point{5, 5, height}, func(at vg.Point, hidden bool) {
					if s.Frame.Dot(at, 3, canvas.Style{}, "id", name); hidden != (name == want[0]) {
						t.Errorf("from %g, %s is hidden: %t", elevation, name, hidden)
					}
				})
			}
			s.Surface(Surface{Height: func(_, _ float64) float64 { return 5 }, Style: canvas.Style{Stroke: canvas.Blue}, Attrs: []string{"id", "level"}})
		})
		at := func(i int) int { return strings.Index(svg, `id="`+want[i]) }
		if at(0) < 0 || at(0) > at(1) || at(1) > at(2) || strings.Contains(svg, "outside") {
			t.Errorf("from %g the order is not %v", elevation, want)
		}
	}
}

func TestASteepPatchIsCutAtTheLid(t *testing.T) {
	kept := cut([]Point{{0, 0, 0}, {1, 0, 2}, {1, 1, 2}, {0, 1, 0}}, 1, -1)
	if len(kept) != 4 || kept[1] != (Point{0.5, 0, 1}) || kept[2] != (Point{0.5, 1, 1}) {
		t.Errorf("kept %v", kept)
	}
}
