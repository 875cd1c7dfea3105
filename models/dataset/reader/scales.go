package reader

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

// suitsLog says whether nearly all of a coordinate is positive, and spans more than two decades.
func (a *axis) suitsLog(points []models.Point, coordinate func(models.Point) float64) bool {
	var positive extent
	for _, p := range points {
		if v := coordinate(p); a.log {
			positive.add(math.Pow(10, v))
		} else if v > 0 {
			positive.add(v)
		}
	}
	return a.form <= unitForm && 5*positive.count >= 4*len(points) && positive.high > 100*positive.low
}

// scalesDiffer says whether one coordinate spreads ten times as far as the other.
func scalesDiffer(points []models.Point) bool {
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	sx, sy := stat.PopStdDev(xs, nil), stat.PopStdDev(ys, nil)
	return math.Min(sx, sy) > 0 && math.Max(sx, sy) >= 10*math.Min(sx, sy)
}
