package tabs

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// NewLearning computes the Learning curve tab.
func NewLearning(ctx context.Context, e *analysis.Evaluation, soFar SoFar[study.Learning]) (*study.Learning, error) {
	return study.Learn(ctx, e.Focus.Request, e.Cell.Study.Folds, uint64(e.Cell.Study.FoldSeed), soFar)
}
