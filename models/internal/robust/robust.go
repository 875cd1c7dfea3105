// Package robust fits the trend of most points, and finds those that do not follow it. Its functions
// take points sorted by x. Noise is the size below which a residual is only rounding error.
package robust

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models/internal/num"
)

// MedianDeviation is the median of |e| for standard normal errors.
const MedianDeviation = 0.6745

// cutoff returns how many standard deviations make an outlier among n points. It is at least 3,
// and grows so that normal noise gives a false alarm in about one data set of twenty.
func cutoff(n, freedom int) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: float64(max(freedom, 1))}
	return max(3, t.Quantile(1-0.025/float64(n)))
}

// deviation estimates the standard deviation of the errors from their sizes. The median gives a
// first estimate, and the errors within 3 of those a more precise one.
func deviation(sizes []float64) float64 {
	rough := num.Median(sizes) / MedianDeviation
	var sum, count float64
	for _, e := range sizes {
		if e <= 3*rough {
			sum, count = sum+e*e, count+1
		}
	}
	return math.Sqrt(sum/count) / 0.9866 // the deviation of a normal cut off at ±3
}
