package notebook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/lists"
)

// In version 1 a cell had one setting. A regression drew it for any of three models, and pins kept other settings.

type notebook1 struct {
	Notebook
	Cells []cell1 `json:"cells"`
}

type cell1 struct {
	cell2
	Fits []string `json:"fits"`
	Pins []struct {
		Fit    string        `json:"fit"`
		Params models.Params `json:"params"`
	} `json:"pins"`
}

const maxPins1 = 4

var (
	regressions1 = []string{"ols", "ridge", "huber"}
	defaults1    = models.Params{
		"kernel": "linear", "degree": 3.0, "coef0": 1.0, "standardize": false,
		"lambda": 1.0, "intercept": true, "powers": false, "c": 1.0, "hard_margin": false,
	}
	// owned1 lists what only one model took from the setting. Huber had no penalty.
	owned1 = map[string][]string{"ridge": {"lambda"}, "huber": {"delta"}, "svm": {"c", "hard_margin"}}
	// newControls stay hidden where an author chose the tabs.
	newControls = []string{"overlays", "tab_residuals", "tab_variance"}
)

func (old notebook1) migrate() (notebook2, error) {
	n := notebook2{Notebook: old.Notebook}
	if old.Cells != nil {
		n.Cells = make([]cell2, len(old.Cells))
	}
	for i, cell := range old.Cells {
		n.Cells[i] = cell.cell2
		if !cell.HasFigure() {
			continue
		}
		data := n.Data[cell.Data]
		var err error
		if n.Cells[i], err = cell.migrate(data); err != nil {
			return notebook2{}, numbered("Cell", i, err)
		}
		// A new split replaced every test point.
		for j, p := range data.Points {
			data.Points[j].Split = p.Split || p.Test && cell.Study.TestShare > 0
		}
	}
	return n, nil
}

func (old cell1) migrate(data Data) (cell2, error) {
	c := old.cell2
	shown, allowed := old.Fits, regressions1
	if c.Classifies() {
		shown, allowed = []string{"svm"}, []string{"svm"}
	} else if shown == nil {
		shown = regressions1[:2]
	}
	if err := cmp.Or(atMost("pins", len(old.Pins), maxPins1), data.check()); err != nil {
		return c, err
	}
	setting, err := c.spelledOut1(c.Params, data)
	if err != nil {
		return c, err
	}
	c.Fits = []Fit{}
	for _, model := range shown {
		if err := oneOf("A fit", model, allowed...); err != nil {
			return c, err
		}
	}
	for style, model := range allowed {
		if slices.Contains(shown, model) {
			c.Fits = append(c.Fits, c.fit1(model, setting, style+1, func(models.Parameter) bool { return false }))
		}
	}
	// Tasks and controls spoke of ridge if it was shown, and else of the last fit.
	c.Focus = len(c.Fits)
	if ridge := slices.IndexFunc(c.Fits, func(fit Fit) bool { return fit.Model == "ridge" }); ridge >= 0 {
		c.Focus = ridge + 1
	}
	for i, pin := range old.Pins {
		params, err := c.spelledOut1(pin.Params, data)
		if err = cmp.Or(err, oneOf("A pin's fit", pin.Fit, allowed...)); err != nil {
			return c, err
		}
		// A degree of its own would now make any fit a polynomial.
		c.Fits = append(c.Fits, c.fit1(pin.Fit, params, len(allowed)+i+1, func(p models.Parameter) bool {
			return p.Name != "degree" || params["kernel"] == polynomial
		}))
	}
	c.migrateShared(setting, data)
	c.migrateTasks()
	c.migrateControls()
	return c, nil
}

func (c Cell) spelledOut1(given models.Params, data Data) (models.Params, error) {
	settings, err := c.checked(Settings{Params: given})
	if err != nil {
		return nil, err
	}
	params := models.Params{"gamma": c.UsualGamma(data, given.Bool("standardize"))}
	for name, value := range defaults1 {
		if _, has := c.Parameter(name); has {
			params[name] = value
		}
	}
	maps.Copy(params, settings.Params)
	return params, nil
}

// fit1 gives a fit its own part of a setting, and whichever of the shared parameters it keeps too.
func (c Cell) fit1(model string, setting models.Params, style int, keeps func(models.Parameter) bool) Fit {
	fit := Fit{Model: model, Style: style}
	for _, p := range c.Parameters() {
		if slices.Contains(owned1[model], p.Name) || !p.Own && keeps(p) && fit.Takes(p.Name) {
			fit.Set(p.Name, setting[p.Name])
		}
	}
	return fit
}

func (c *cell2) migrateShared(setting models.Params, data Data) {
	c.Params = maps.Clone(setting)
	for _, names := range owned1 {
		for _, name := range names {
			delete(c.Params, name)
		}
	}
	// Loading data always chose these two afresh. Only what was plainly set by hand now stays.
	if c.Classifies() || !setting.Bool("standardize") {
		c.Suggest("standardize", setting["standardize"])
	}
	if setting["gamma"] == c.UsualGamma(data, setting.Bool("standardize")) || c.hides("gamma") {
		c.Suggest("gamma", setting["gamma"])
	}
}

// migrateTasks ties each condition to the fit that it measured, whichever is in focus later.
func (c *Cell) migrateTasks() {
	if len(c.Fits) < 2 || c.Focus == 0 {
		return
	}
	for _, task := range c.Tasks {
		for i, condition := range task.Conditions {
			fit := c.Fits[c.Focus-1].Style
			if model, isSlope := strings.CutSuffix(condition.Measure, "_slope"); isSlope {
				fit = slices.Index(regressions1, model) + 1
			} else if condition.Measure == "leverage" {
				fit = c.Fits[0].Style
			}
			if c.Styled(fit) >= 0 {
				task.Conditions[i].Fit = fit
			}
		}
	}
}

func (c *cell2) migrateControls() {
	if c.Tab == "pins" {
		c.Tab = ""
	}
	// An SVM cell could gain a fit only by pinning.
	if c.Classifies() && c.hides("tab_pins") && !c.hides("fits") {
		c.Hidden = append(c.Hidden, "fits")
	}
	c.Hidden = slices.DeleteFunc(c.Hidden, func(control string) bool { return control == "tab_pins" })
	if slices.ContainsFunc(c.Hidden, func(control string) bool { return strings.HasPrefix(control, "tab_") }) {
		c.Hidden = append(c.Hidden, newControls...)
		if c.Classifies() {
			c.Hidden = append(c.Hidden, "my_boundary")
		}
	}
	if c.hides("tab_kernel") {
		c.Hidden = append(c.Hidden, "tab_lift")
	}
}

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
		// A cell that hid nothing gets no list, since its author chose nothing.
		if len(cell.Hidden) > 0 {
			cell.Controls = lists.Drop(controls2[cell.Type], func(control string) bool {
				whole, _, _ := strings.Cut(control, ":")
				return cell.hides(whole)
			})
		}
		n.Cells[i] = cell.Cell
	}
	return &n
}
