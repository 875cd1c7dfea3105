package tabs

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// offeredPairs fill a small grid.
const offeredPairs = 6

// Pairs are the pairs of inputs that part the classes best, the best first.
type Pairs struct {
	Best []study.RankedPair
	// Of counts all pairs.
	Of int
}

// NewPairs computes the Pairs tab.
func NewPairs(ctx context.Context, e *analysis.Evaluation, _ SoFar[Pairs]) (*Pairs, error) {
	ranked := e.RankPairs(ctx)
	return &Pairs{Best: ranked[:min(len(ranked), offeredPairs)], Of: len(ranked)}, ctx.Err()
}
