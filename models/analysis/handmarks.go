package analysis

import (
	"cmp"
	"context"

	"marginalia/models/notebook"
)

// A HandMark is a line that the reader places by hand, and that is scored against the best one. Its switch under
// Show, its edit, its measure, its drawing and its words all follow from this.
type HandMark struct {
	// Name is that of its edit and its control. Title and Help are its words in the Show menu.
	Name, Title, Help string
	// In is the type of cell that has it.
	In string
	// Scored names what its measure compares with the best, as in "my line’s error".
	Scored string

	// Placed, Remove and Start read and write the field that stores it. Start takes a checked cell.
	Placed func(notebook.Cell) bool
	Remove func(*notebook.Cell)
	Start  func(context.Context, *notebook.Cell, notebook.Sets) error
	// Suits, if not nil, says whether the figure can carry it now.
	Suits func(*Evaluation) bool
	// Judge scores it, once it is placed and the fits have run.
	Judge func(context.Context, *Evaluation) (*Sketch, error)
}

// HandMarks lists the marks that a reader can place.
var HandMarks = []*HandMark{myLine, myBoundary}

// A Sketch is a hand-placed mark with its score, in plain numbers and words.
type Sketch struct {
	// Curve, if not nil, is a regression's f. The residuals then end on it.
	Curve func(x float64) float64
	// Slab, if not nil, is a classifier's f. Margin is its handle, with the margin's size as X.
	Slab   *Slab
	Margin Handle
	// Rival, if not nil, gives the points their sides of the slab, and Slack holds each one's ξ.
	Rival *Fit
	Slack []float64

	Handles []Handle
	// Excess is by how many per cent the score is above the best, or nil if either is unknown.
	Excess  *float64
	Verdict Verdict
}

// A Handle is a knob on the figure, which sets values at paths of the cell.
type Handle struct {
	X, Y float64
	// Axis is "x", "y" or "xy". With both, Path takes x and PathY takes y.
	Axis, Path, PathY string
	// Says is announced when the keyboard reaches it.
	Says string
}

// A Verdict stands out beside the figure, and judges one line against another.
type Verdict struct {
	// Text holds bold and plain parts in turn.
	Text []string
	// Button, if not empty, offers to set values at paths of the cell.
	Button string
	Sets   map[string]any
}

// Measure names the mark's excess, for tasks and live numbers.
func (m *HandMark) Measure() string { return m.Name + "_excess" }

func (m *HandMark) measure() Measure {
	return Measure{m.Measure(), m.Scored + aboveBest, m.In, excess, func(_ context.Context, e *Evaluation, _ *Fit) *float64 {
		return cmp.Or(e.Sketches[m], &Sketch{}).Excess
	}}
}

// Applies reports whether a cell's figure can carry the mark.
func (m *HandMark) Applies(e *Evaluation) bool {
	return m.In == e.Cell.Type && !e.InThreeD() && (m.Suits == nil || m.Suits(e))
}

// Place puts the mark at its start in a checked cell, or takes it away.
func (m *HandMark) Place(ctx context.Context, cell *notebook.Cell, sets notebook.Sets, on bool) error {
	if m.Remove(cell); !on || m.In != cell.Type {
		return nil
	}
	return m.Start(ctx, cell, sets)
}

// RestartHandMarks takes each mark that is placed back to its start, for points or axes that are new to the cell.
func RestartHandMarks(ctx context.Context, cell *notebook.Cell, sets notebook.Sets) error {
	for _, m := range HandMarks {
		if err := m.Place(ctx, cell, sets, m.Placed(*cell)); err != nil {
			return err
		}
	}
	return nil
}

// RemoveHandMarks takes them all away.
func RemoveHandMarks(cell *notebook.Cell) {
	for _, m := range HandMarks {
		m.Remove(cell)
	}
}

func (e *Evaluation) judgeHandMarks(ctx context.Context) (err error) {
	e.Sketches = map[*HandMark]*Sketch{}
	for _, m := range HandMarks {
		if err == nil && m.Placed(e.Cell) && m.Applies(e) {
			e.Sketches[m], err = m.Judge(ctx, e)
		}
	}
	return err
}
