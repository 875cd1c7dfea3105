// Package edit makes the changes to a cell that take computing, one file an edit.
package edit

import (
	"context"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// Edit is a change to a cell that takes computing, and so cannot be made in the browser.
type Edit struct {
	Action string `json:"action"`
	// Name says what the action is about, and To gives it a value: a number, a switch or a text.
	Name string `json:"name,omitempty"`
	To   any    `json:"to,omitempty"`
	// Settings are for the fit in focus.
	Settings models.Params  `json:"settings,omitempty"`
	Points   *notebook.Data `json:"points,omitempty"`
	// Tables holds that of Points. The page keeps it, and does not send it on.
	Tables notebook.Tables `json:"tables,omitempty"`
	// Key is a name that no set of points has yet, for an edit that makes a new set.
	Key string `json:"key,omitempty"`
}

func (edit Edit) number() float64 { return models.Params{"": edit.To}.Number("") }

func (edit Edit) on() bool { return edit.To == true }

// Edited is the outcome of an Edit, with a word for the user where the change alone would not explain itself.
type Edited struct {
	Cell notebook.Cell `json:"cell"`
	Data notebook.Sets `json:"data"`
	// Tables holds those that the edit made.
	Tables  notebook.Tables `json:"tables,omitempty"`
	Message string          `json:"message,omitempty"`
	// Mistake is one in a typed formula. Nothing has changed then.
	Mistake *Mistake `json:"mistake,omitempty"`
}

var actions = map[string]func(*Edited, context.Context, Edit) error{
	"set":              (*Edited).set,
	"own":              (*Edited).own,
	"add_fit":          (*Edited).addFit,
	"keep":             (*Edited).keep,
	"remove_fit":       (*Edited).removeFit,
	"own_points":       (*Edited).ownPoints,
	"load":             (*Edited).load,
	"one_pane":         (*Edited).onePane,
	"import":           (*Edited).importPoints,
	"follow":           (*Edited).follow,
	"generate":         (*Edited).regenerate,
	"add_outlier":      (*Edited).addOutlier,
	"suggest_outliers": (*Edited).suggestOutliers,
	"hold_out":         (*Edited).holdOut,
	"resplit":          (*Edited).resplit,
	"budget":           (*Edited).spendBudget,
	"input":            (*Edited).showInput,
	"remove_class":     (*Edited).removeClass,
	"choose":           (*Edited).choose,
	"formula":          (*Edited).addFormula,
	"remove_formula":   (*Edited).removeFormula,
	"limit":            (*Edited).limit,
	"revert":           (*Edited).revert,
	"put_back":         (*Edited).putBack,
	"sweep_values":     (*Edited).typeSweepValues,
}

// Apply returns the cell and its points after the edit.
func (edit Edit) Apply(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (*Edited, error) {
	action, known := actions[edit.Action]
	for _, mark := range analysis.HandMarks {
		if mark.Name == edit.Action {
			known, action = true, func(d *Edited, ctx context.Context, edit Edit) error {
				return mark.Place(ctx, &d.Cell, d.Data, edit.on())
			}
		}
	}
	if !known {
		return nil, invalid("There is no edit called %.40q.", edit.Action)
	}
	if !cell.HasFigure() {
		return nil, invalid("Only a regression or SVM cell has points to edit.")
	}
	// The copy shares its points, so an action must replace them.
	d := &Edited{}
	var err error
	if d.Cell, d.Data, err = notebook.Normalized(cell, sets); err != nil {
		return nil, err
	}
	if err := action(d, ctx, edit); err != nil {
		return nil, err
	}
	d.Cell, d.Data, err = notebook.Normalized(d.Cell, d.Data)
	d.Tables = d.Data.Tables()
	for key := range sets.Tables() {
		delete(d.Tables, key)
	}
	return d, err
}

// Key names the points of the fit in focus.
func (d *Edited) Key() string {
	if fit, err := d.focused(); err == nil {
		return d.Cell.DataOf(*fit)
	}
	return d.Cell.Data
}

// setView fixes the cell's axes, or with nil lets them follow the points.
func (d *Edited) setView(view *notebook.View) {
	home := d.Data[d.Cell.Data]
	home.View = view
	d.Data[d.Cell.Data] = home
}

// show switches on or off something that the cell can show.
func (d *Edited) show(name string, on bool) {
	d.Cell.Show = lists.Drop(d.Cell.Show, func(other string) bool { return other == name })
	if on {
		d.Cell.Show = append(d.Cell.Show, name)
	}
}

func (d *Edited) unfitted() (*analysis.Evaluation, error) { return analysis.Unfitted(d.Cell, d.Data) }

// focused returns the stored fit in focus.
func (d *Edited) focused() (*notebook.Fit, error) {
	if d.Cell.Focus == 0 {
		return nil, invalid("This cell has no fit yet. Add one.")
	}
	return &d.Cell.Fits[d.Cell.Focus-1], nil
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
