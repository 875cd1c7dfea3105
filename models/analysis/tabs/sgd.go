package tabs

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// NewDescent computes the SGD tab.
func NewDescent(ctx context.Context, e *analysis.Evaluation, _ analysis.Progress) (*study.Descent, error) {
	return e.Focus.Descend(ctx, e.Cell.Study)
}
