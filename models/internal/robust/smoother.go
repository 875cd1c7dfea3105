package robust

import "slices"

// smootherRounds bounds the refits, each of which may take a second.
const smootherRounds = 5

// SmootherOutliers marks the points, of n, that a flexible fit to the others does not predict.
// Given the points to leave out, surprises refits and returns each point's leave-one-out residual,
// in size and scaled down by its uncertainty. An outlier also spoils its neighbours' residuals, so
// a round takes only the worst.
func SmootherOutliers(n int, noise float64, surprises func(out []bool) ([]float64, error)) ([]bool, error) {
	outlying := make([]bool, n)
	if n < fewestForCurves {
		return outlying, nil
	}
	for range smootherRounds {
		sizes, err := surprises(outlying)
		if err != nil {
			return nil, err
		}
		var worst float64
		for i, e := range sizes {
			if !outlying[i] {
				worst = max(worst, e)
			}
		}
		limit, before := max(cutoff(n, n/2)*deviation(sizes), noise), slices.Clone(outlying)
		for i, e := range sizes {
			outlying[i] = e > limit && (outlying[i] || e > worst/2)
		}
		if slices.Equal(outlying, before) {
			break
		}
	}
	return outlying, nil
}
