// Package notebook holds the versioned document and evaluates its cells into numbers.
// docs/format.md describes the document as JSON.
package notebook

import (
	"slices"

	"marginalia/models"
)

// Format and Version identify the documents that this package writes.
const (
	Format  = "marginalia"
	Version = 1
)

// Limits on one notebook.
const (
	MaxBytes      = 8 << 20
	MaxCells      = 200
	MaxPoints     = 75000
	MaxTextLength = 10000
	MaxNameLength = 200
	MaxPins       = 4
	MaxTasks      = 10
	MaxConditions = 4
	MaxChoices    = 8
	MaxFolds      = 20
)

// Types of cell.
const (
	Regression = "regression"
	SVM        = "svm"
	Text       = "text"
	Question   = "question"
)

// Notebook is everything that a user makes. Results are never part of it.
type Notebook struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Lesson names the built-in lesson that this notebook is a copy of.
	Lesson string          `json:"lesson,omitempty"`
	Cells  []Cell          `json:"cells"`
	Data   map[string]Data `json:"data"`
}

// Cell is one figure, passage of text or question.
type Cell struct {
	ID    string `json:"id"`
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	// Text is Markdown: a text cell's body, a question's prompt, or the note above a figure.
	Text string `json:"text,omitempty"`

	// Data is a key of Notebook.Data.
	Data            string        `json:"data,omitempty"`
	Params          models.Params `json:"params,omitempty"`
	Fits            []string      `json:"fits,omitzero"`
	ExcludeOutliers bool          `json:"exclude_outliers,omitempty"`
	Residuals       string        `json:"residuals,omitempty"`
	MyLine          *Line         `json:"my_line,omitempty"`
	Pins            []Pin         `json:"pins,omitempty"`
	Tab             string        `json:"tab,omitempty"`
	Study           Study         `json:"study,omitzero"`
	Hidden          []string      `json:"hidden,omitempty"`
	Tasks           []Task        `json:"tasks,omitempty"`

	Choices []string `json:"choices,omitempty"`
	// Correct counts Choices from 1; 0 means that none is marked right.
	Correct int    `json:"correct,omitempty"`
	Answer  string `json:"answer,omitempty"`
	Guess   string `json:"guess,omitempty"`
}

// HasFigure reports whether the cell fits points.
func (c Cell) HasFigure() bool { return c.Type == Regression || c.Type == SVM }

// Shows reports whether the author left a control or tab visible.
func (c Cell) Shows(control string) bool { return !slices.Contains(c.Hidden, control) }

// Line is a straight line through two points.
type Line struct {
	X [2]float64 `json:"x"`
	Y [2]float64 `json:"y"`
}

// At returns the line's height at x.
func (l Line) At(x float64) float64 {
	return l.Y[0] + (x-l.X[0])*(l.Y[1]-l.Y[0])/(l.X[1]-l.X[0])
}

// Pin is a kept setting, refitted on the cell's points.
type Pin struct {
	Fit    string        `json:"fit"`
	Params models.Params `json:"params"`
}

// Study holds the settings of the panels under a figure.
type Study struct {
	Sweep     string  `json:"sweep"`
	Folds     int     `json:"folds"`
	FoldSeed  uint32  `json:"fold_seed"`
	TestShare float64 `json:"test_share"`
	TestSeed  uint32  `json:"test_seed"`
	Step      int     `json:"step"`
	StepSeed  uint32  `json:"step_seed"`
	// Probe is the x of the worked prediction.
	Probe *float64 `json:"probe,omitempty"`
	// Selected and Other count points from 1.
	Selected int `json:"selected"`
	Other    int `json:"other"`
}

// Cell returns the cell with the given id, and its points.
func (n *Notebook) Cell(id string) (Cell, Data, error) {
	ids := make([]string, len(n.Cells))
	for i, cell := range n.Cells {
		if cell.ID == id {
			return cell, n.Data[cell.Data], nil
		}
		ids[i] = cell.ID
	}
	return Cell{}, Data{}, invalid("The notebook has no cell %.40q. Its cells are: %s.", id, list(ids))
}
