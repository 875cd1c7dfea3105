package tabs

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// NewLearning computes the Learning curve tab.
func NewLearning(ctx context.Context, e *analysis.Evaluation, progress analysis.Progress) (*study.Learning, error) {
	fit, err := e.Need()
	if err != nil {
		return nil, err
	}
	return study.Learn(ctx, fit.Request, e.Cell.Study.Folds, uint64(e.Cell.Study.FoldSeed), progress)
}
