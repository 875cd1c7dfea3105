package robust

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models/internal/num"
)

const (
	// mostListed is the number of slopes up to which all are listed. Beyond it, a sample brackets the median.
	mostListed = 20_000
	// bracketWidth is half the first bracket, in standard errors of the sample's median.
	bracketWidth = 5
)

// MedianSlope returns the median of the slopes between all pairs of points with different x, or 0 if there
// is no such pair. Its only error is that of ctx.
func MedianSlope(ctx context.Context, x, y []float64) (float64, error) {
	// Point i pairs with those from beyond[i] on, and ends[i] counts the pairs up to its last.
	n, pairs := len(x), 0
	beyond, ends := make([]int, n), make([]int, n)
	for i, next := 0, 0; i < n; i++ {
		for next < n && x[next] == x[i] {
			next++
		}
		pairs += n - next
		beyond[i], ends[i] = next, pairs
	}
	if pairs == 0 {
		return 0, nil
	}
	var sample []float64
	if random := rand.New(rand.NewPCG(1, 2)); pairs > mostListed {
		sample = make([]float64, int(math.Pow(float64(pairs), 2.0/3)))
		for k := range sample {
			pair := random.IntN(pairs)
			i, _ := slices.BinarySearch(ends, pair+1)
			j := n - (ends[i] - pair)
			sample[k] = (y[j] - y[i]) / (x[j] - x[i])
		}
	}
	for width := bracketWidth; ; width *= 4 {
		b := bracket{low: math.Inf(-1), high: math.Inf(1)}
		if middle, reach := len(sample)/2, width*int(math.Sqrt(float64(len(sample))))/2; reach < middle {
			b.low, b.high = num.Select(sample, middle-reach), num.Select(sample, middle+reach)
		}
		for i, from := range beyond {
			if i%64 == 0 && ctx.Err() != nil {
				return 0, ctx.Err()
			}
			b.count(x[i], y[i], x[from:], y[from:])
		}
		lower, hasLower := b.ranked((pairs - 1) / 2)
		if upper, hasUpper := b.ranked(pairs / 2); hasLower && hasUpper {
			return (lower + upper) / 2, nil
		}
	}
}

// A bracket lists the slopes between its ends, and only counts those on or below them, which ties can make many.
type bracket struct {
	low, high            float64
	below, onLow, onHigh int
	between              []float64
}

// count takes in the slopes from one point to some others.
func (b *bracket) count(x, y float64, xs, ys []float64) {
	low, high, below := b.low, b.high, 0
	ys = ys[:len(xs)]
	for j := range xs {
		slope := (ys[j] - y) / (xs[j] - x)
		under, over := num.Bit(slope < low), num.Bit(slope > high)
		switch below += under; {
		case under|over != 0:
		case slope == low:
			b.onLow++
		case slope == high:
			b.onHigh++
		default:
			b.between = append(b.between, slope)
		}
	}
	b.below += below
}

// ranked returns the slope that has this many below it, if that is within the bracket.
func (b *bracket) ranked(rank int) (float64, bool) {
	switch rank -= b.below + b.onLow; {
	case rank < 0:
		return b.low, rank >= -b.onLow
	case rank < len(b.between):
		return num.Select(b.between, rank), true
	}
	return b.high, rank < len(b.between)+b.onHigh
}
