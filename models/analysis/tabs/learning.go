package tabs

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// NewLearning computes the Learning curve tab.
func NewLearning(ctx context.Context, e *analysis.Evaluation, progress analysis.Progress) (*study.Learning, error) {
	return study.Learn(ctx, e.Focus.Request, e.Cell.Study.Folds, uint64(e.Cell.Study.FoldSeed), progress)
}
