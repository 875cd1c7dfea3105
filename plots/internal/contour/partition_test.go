package contour

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

// cutsOf samples functions on the square from −100 to 100.
func cutsOf(nodes int, functions ...func(x, y float64) float64) (cuts []Field) {
	for _, f := range functions {
		cut := Field{Columns: nodes, Rows: nodes, Area: vg.Rectangle{Min: vg.Point{X: -100, Y: -100}, Max: vg.Point{X: 100, Y: 100}}}
		for node := range nodes * nodes {
			step := 200 / float64(nodes-1)
			cut.Values = append(cut.Values, f(-100+step*float64(node%nodes), -100+step*float64(node/nodes)))
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

func ringsArea(rings [][]vg.Point) (area float64) {
	for _, ring := range rings {
		for i := 1; i < len(ring); i++ {
			area += float64(ring[i-1].X*ring[i].Y-ring[i].X*ring[i-1].Y) / 2
		}
	}
	return area
}

func TestCutsThroughOnePointAndAlongTheGridLeaveExactQuadrants(t *testing.T) {
	x, y := func(x, _ float64) float64 { return x }, func(_, y float64) float64 { return y }
	for _, nodes := range []int{2, 3, 20, 21} {
		// The last three cuts own nothing: one repeats the first, one is a diagonal, and one is 0 everywhere.
		cuts := cutsOf(nodes, x, y, x, func(x, y float64) float64 { return x - y }, func(_, _ float64) float64 { return 0 })
		p := Divide(cuts, func(s Signs) int { return int(s & 3) })
		for owner := range 4 {
			if area := ringsArea(p.Rings[owner]); math.Abs(area-100*100) > 1e-3 {
				t.Errorf("with %d nodes, quadrant %d has area %v", nodes, owner, area)
			}
		}
		if len(p.Borders) != 4 {
			t.Errorf("with %d nodes there are %d borders, want 4", nodes, len(p.Borders))
		}
		for _, border := range p.Borders {
			if len(border) != 2 {
				t.Errorf("with %d nodes, a straight border has %d vertices", nodes, len(border))
			}
		}
	}
}

func TestRingsInsideRingsAreRound(t *testing.T) {
	circle := func(radius float64) func(x, y float64) float64 {
		return func(x, y float64) float64 { return math.Hypot(x, y) - radius }
	}
	p := Divide(cutsOf(51, circle(40), circle(80)), func(s Signs) int { return bits.OnesCount32(uint32(s)) })
	for owner, want := range []float64{math.Pi * 40 * 40, math.Pi * (80*80 - 40*40), 200*200 - math.Pi*80*80} {
		if area := ringsArea(p.Rings[owner]); math.Abs(area/want-1) > 0.005 {
			t.Errorf("owner %d has area %v, want %v", owner, area, want)
		}
	}
	for _, border := range p.Borders {
		for _, at := range border {
			if r := math.Hypot(float64(at.X), float64(at.Y)); math.Abs(math.Abs(r-60)-20) > 0.15 {
				t.Fatalf("a border strays to radius %v", r)
			}
		}
	}
}

func TestOwnersAlwaysTileTheArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 30 {
		var waves []func(x, y float64) float64
		for range 15 {
			a, b, phase := random.NormFloat64()/30, random.NormFloat64()/30, 7*random.Float64()
			waves = append(waves, func(x, y float64) float64 { return math.Sin(a*x+phase) + math.Cos(b*y-phase) })
		}
		p, total := Divide(cutsOf(2+trial, waves...), func(s Signs) int { return int(s % 7) }), 0.0
		for owner, rings := range p.Rings {
			total += ringsArea(rings)
			for _, ring := range rings {
				if gap := ring[0].Sub(ring[len(ring)-1]); gap.Dot(gap) > 1e-8 {
					t.Fatalf("trial %d: a ring of owner %d is open by %v", trial, owner, gap)
				}
			}
		}
		if math.Abs(total-200*200) > 1e-3 {
			t.Errorf("trial %d: the parts cover %v", trial, total)
		}
	}
}
