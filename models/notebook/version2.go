package notebook

import (
	"slices"
	"strings"
)

// In version 2 a cell listed the controls to hide, so that each new one appeared on every old slide.

// notebook2 is a notebook of version 2. A version 1 becomes this first.
type notebook2 struct {
	Notebook
	Cells []cell2 `json:"cells"`
}

type cell2 struct {
	Cell
	Hidden []string `json:"hidden"`
}

func (c cell2) hides(control string) bool { return slices.Contains(c.Hidden, control) }

// controls2 is every control that version 2 had, by type of cell. Nothing is ever added to it.
var controls2 = map[string][]string{
	Regression: strings.Fields(shared2 + `input residuals my_line losses dual lambda delta epsilon powers
		overlays:truth overlays:samples overlays:confidence overlays:prediction
		fits:ols fits:ridge fits:huber fits:lasso fits:svr tab_weights tab_variance tab_residuals`),
	SVM: strings.Fields(shared2 + `machines my_boundary hard_margin class_weight multiclass
		overlays:w overlays:width overlays:levels overlays:alpha overlays:forces overlays:values overlays:field
		overlays:probe overlays:ties fits:svm fits:logistic tab_lift tab_sgd tab_roc`),
}

const shared2 = `view tools data outliers objective list sentence roles
	kernel:linear kernel:poly kernel:rbf kernel:sigmoid degree gamma coef0 c intercept standardize
	tab_points tab_equations tab_paths tab_kernel tab_sweep tab_crossval tab_test `

// migrate gives the present version.
func (old notebook2) migrate() *Notebook {
	n := old.Notebook
	n.Version = Version
	if old.Cells != nil {
		n.Cells = make([]Cell, len(old.Cells))
	}
	for i, cell := range old.Cells {
		n.Cells[i] = cell.migrate()
	}
	return &n
}

// migrate leaves a cell that hid nothing with no list, since its author chose nothing.
func (c cell2) migrate() Cell {
	if len(c.Hidden) > 0 {
		c.Controls = slices.DeleteFunc(slices.Clone(controls2[c.Type]), func(control string) bool {
			whole, _, _ := strings.Cut(control, ":")
			return c.hides(whole)
		})
	}
	return c.Cell
}
