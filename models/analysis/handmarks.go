package analysis

import (
	"context"

	"marginalia/models/notebook"
)

// A HandMark is a line that the reader places by hand, and that is scored against the best one. Tasks and edits
// need these numbers without a figure; plots/overlays declares the mark with its drawing and words.
type HandMark interface {
	// Name is that of its field in a cell, and of the edit that switches it.
	Name() string
	Placed(notebook.Cell) bool
	// Place puts it at its start in a checked cell, or takes it away.
	Place(ctx context.Context, cell *notebook.Cell, sets notebook.Sets, on bool) error
	score(context.Context, *Evaluation) error
}

// The marks that a reader can place.
var (
	MyLine     HandMark = myLine{}
	MyBoundary HandMark = myBoundary{}
	HandMarks           = []HandMark{MyLine, MyBoundary}
)

func (e *Evaluation) scoreHandMarks(ctx context.Context) error {
	for _, mark := range HandMarks {
		if !mark.Placed(e.Cell) {
			continue
		}
		if err := mark.score(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

// RestartHandMarks takes each mark that is placed back to its start, for points or axes that are new to the cell.
func RestartHandMarks(ctx context.Context, cell *notebook.Cell, sets notebook.Sets) error {
	for _, mark := range HandMarks {
		if err := mark.Place(ctx, cell, sets, mark.Placed(*cell)); err != nil {
			return err
		}
	}
	return nil
}
