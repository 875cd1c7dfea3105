// Package notebook is the versioned document: its types, its checks, and the migration of earlier versions.
// docs/format.md describes it as JSON. It is not offered to other programs.
package notebook

import (
	"slices"
	"strings"

	"marginalia/models/lists"
)

// Format and Version identify the documents that this package writes.
const (
	Format  = "marginalia"
	Version = 3
)

// Limits on one notebook.
const (
	// MaxBytes holds a cell of models.MaxPoints points with every input at full precision, which is under 17 MB.
	MaxBytes      = 20 << 20
	MaxCells      = 200
	MaxPoints     = 75000
	MaxTextLength = 10000
	MaxNameLength = 200
	MaxFits       = 8
	MaxTasks      = 10
	MaxConditions = 4
	MaxChoices    = 8
)

// Types of cell. An SVM cell holds any classifiers, and a kept tab is one tab of another cell.
const (
	Regression = "regression"
	SVM        = "svm"
	Text       = "text"
	Question   = "question"
	KeptTab    = "tab"
)

// Layouts of a cell's fits.
const (
	Overlaid   = "overlaid"
	SideBySide = "side_by_side"
)

// Notebook is everything that a user makes. Results are never part of it.
type Notebook struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Author is the name under which the notebook is handed in.
	Author string `json:"author,omitempty"`
	// Lesson names the built-in lesson that this notebook is a copy of.
	Lesson string `json:"lesson,omitempty"`
	Cells  []Cell `json:"cells"`
	Data   Sets   `json:"data"`
	Tables Tables `json:"tables,omitempty"`
}

// Sets holds sets of points by their keys.
type Sets map[string]Data

// Cell is one figure, passage of text, question or kept tab.
type Cell struct {
	ID    string `json:"id"`
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	// Text is Markdown: a text cell's body, a question's prompt, or the note above a figure.
	Text string `json:"text,omitempty"`
	// Beside sets a text or question beside the figure that follows it. See [Notebook.Slides].
	Beside bool `json:"beside,omitempty"`
	// Of is the id of the figure whose Tab a kept tab shows.
	Of string `json:"of,omitempty"`

	// Data is a key of Notebook.Data. Its view is that of every fit.
	Data string `json:"data,omitempty"`
	Settings
	Fits []Fit `json:"fits,omitzero"`
	// Shelved holds the fits that have made way for a built-in set of several parts, until other data comes.
	Shelved []Fit `json:"shelved,omitempty"`
	// Focus counts Fits from 1. It is 0 where there are none.
	Focus           int       `json:"focus,omitempty"`
	Layout          string    `json:"layout,omitempty"`
	ExcludeOutliers bool      `json:"exclude_outliers,omitempty"`
	Residuals       string    `json:"residuals,omitempty"`
	MyLine          *Line     `json:"my_line,omitempty"`
	MyBoundary      *Boundary `json:"my_boundary,omitempty"`
	// Input is the one of several inputs that lies along the horizontal axis: 0 for x, and then the further ones.
	Input int `json:"input,omitempty"`
	// Pair is the two of a classifier's many inputs that are on show. Without one, the points are seen along w.
	Pair Pair `json:"pair,omitzero"`
	// Through is the point, from 1, at whose other inputs the boundary is sliced. With 0 they are at their means.
	Through int `json:"through,omitempty"`
	// Turn is nil until a figure in three dimensions has been turned.
	Turn *Turn `json:"turn,omitempty"`
	// Machine names one part of a fit of several classes to look into: a pair of Data.Classes, or one against the rest.
	Machine []int `json:"machine,omitempty"`
	// Show names what else is drawn on the figure.
	Show  []string `json:"show,omitempty"`
	Tab   string   `json:"tab,omitempty"`
	Study Study    `json:"study,omitzero"`
	// Controls lists the controls to show. It is nil until the author has chosen: see [Cell.Offers].
	Controls []string `json:"controls,omitzero"`
	// Steps are the figure's saved states. Step counts them from 1, and names the one that the figure was last set to.
	Steps []Step `json:"steps,omitempty"`
	Step  int    `json:"step,omitempty"`
	Tasks []Task `json:"tasks,omitempty"`
	Notes []Note `json:"notes,omitempty"`
	// Activity is what the figure asks of a live class.
	Activity string `json:"activity,omitempty"`

	Choices []string `json:"choices,omitempty"`
	// Correct and Chosen count Choices from 1; 0 means none.
	Correct int    `json:"correct,omitempty"`
	Chosen  int    `json:"chosen,omitempty"`
	Answer  string `json:"answer,omitempty"`
	Guess   string `json:"guess,omitempty"`
	// Draft is a guess that is not yet committed.
	Draft string `json:"draft,omitempty"`
	// TryFirst keeps the answer back after the guess, until the reader has asked for it and so set Revealed.
	TryFirst bool `json:"try_first,omitempty"`
	Revealed bool `json:"revealed,omitempty"`
}

// HasFigure reports whether the cell fits points.
func (c Cell) HasFigure() bool { return c.Type == Regression || c.Type == SVM }

// Classifies reports whether the cell's points have classes.
func (c Cell) Classifies() bool { return c.Type == SVM }

// Draws reports whether something is switched on under Show.
func (c Cell) Draws(overlay string) bool { return slices.Contains(c.Show, overlay) }

// DataKeys lists the cell's sets of points, its own first.
func (c Cell) DataKeys() (keys []string) {
	if !c.HasFigure() {
		return nil
	}
	keys = []string{c.Data}
	for _, fit := range c.Fits {
		if key := c.DataOf(fit); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// HoldsAnswerBack reports whether a question has its guess, and waits for the reader to try it.
func (c Cell) HoldsAnswerBack() bool { return c.TryFirst && c.Guess != "" && !c.Revealed }

// Choice returns one of a question's choices, counted from 1. It is empty where there is none, or that is blank.
func (c Cell) Choice(number int) string {
	if number < 1 || number > len(c.Choices) || strings.TrimSpace(c.Choices[number-1]) == "" {
		return ""
	}
	return c.Choices[number-1]
}

// Line is a straight line through two points.
type Line struct {
	X [2]float64 `json:"x"`
	Y [2]float64 `json:"y"`
}

// At returns the line's height at x.
func (l Line) At(x float64) float64 {
	return l.Y[0] + (x-l.X[0])*(l.Y[1]-l.Y[0])/(l.X[1]-l.X[0])
}

// Boundary is a line with a margin on each side. The +1 side is to the left, going from its first point.
type Boundary struct {
	Line
	Margin float64 `json:"margin"`
}

// Task is something for the reader to achieve in a cell. It is solved while all its conditions hold.
type Task struct {
	Text       string      `json:"text"`
	Conditions []Condition `json:"conditions"`
}

// The comparisons of a Condition.
const (
	AtMost  = "at_most"
	AtLeast = "at_least"
)

// Condition bounds one measure of the live result.
type Condition struct {
	Measure string  `json:"measure"`
	Is      string  `json:"is"`
	Value   float64 `json:"value"`
	// Fit is the Style of the fit to measure, or 0 for the one in focus.
	Fit int `json:"fit,omitempty"`
}

// Cell returns the cell with the given id.
func (n *Notebook) Cell(id string) (Cell, error) {
	ids := lists.Map(n.Cells, func(c Cell) string { return c.ID })
	if i := slices.Index(ids, id); i >= 0 {
		return n.Cells[i], nil
	}
	return Cell{}, invalid("The notebook has no cell %.40q. Its cells are: %s.", id, strings.Join(ids, ", "))
}
