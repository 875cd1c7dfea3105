package views

import (
	"cmp"
	"math"
	"slices"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/notebook"
)

// option is one choice of a segmented control or a list.
type option struct {
	value any
	label string
}

// slider describes a range with a box for an exact value.
type slider struct {
	models.Parameter
	id    string
	value float64
	// digits shortens a computed value; by default the box shows six.
	digits int
	// effect holds the attributes that say what moving it does.
	effect templ.Attributes
	// automatic marks a value that was chosen from the data; emptying the box restores that.
	automatic, optional bool
}

func bind(path string) templ.Attributes { return templ.Attributes{"data-bind": path} }

func edit(action string) templ.Attributes { return templ.Attributes{"data-edit": action} }

func (s slider) position(value float64) string {
	value = min(max(value, s.SliderMin), s.SliderMax)
	if s.Log {
		value = math.Log10(value)
	}
	return exact(value)
}

func (s slider) step() string {
	switch {
	case s.Log && s.Kind == "integer":
		return "0.01"
	case s.Log:
		return "0.05"
	case s.Kind == "integer":
		return "1"
	}
	return exact(math.Pow10(int(math.Round(math.Log10(s.SliderMax-s.SliderMin))) - 2))
}

func (s slider) text() string {
	if s.automatic {
		return ""
	}
	return notebook.Number(s.value, cmp.Or(s.digits, 6))
}

func parameterSlider(e *notebook.Evaluation, name string) slider {
	parameter, _ := e.Cell.Parameter(name)
	s := slider{Parameter: parameter, id: part(e.Cell, name), value: e.Cell.Params.Number(name), effect: bind("cell.params." + name)}
	if name == "lambda" {
		s.Min = 0
	}
	if name == "delta" {
		s.optional, s.automatic = true, s.value == 0
		if huber := e.Fit(models.Huber); huber != nil {
			s.value = huber.Params.Number(name)
		}
	}
	s.value = max(s.value, s.Min)
	return s
}

// offered reports whether a parameter's control applies and is not hidden.
func offered(cell notebook.Cell, name string) bool {
	_, applies := cell.Parameter(name)
	return applies && cell.Shows(name)
}

// parameterRows divides the parameters between the margin and "More".
func parameterRows(cell notebook.Cell) (main, more []string) {
	main, more = []string{"lambda", "c", "degree", "gamma"}, []string{"coef0", "delta", "hard_margin", "powers", "intercept", "standardize"}
	if cell.Params.Text("kernel") == "poly" {
		main, more = main[:3], append([]string{"gamma"}, more...)
	}
	unwanted := func(name string) bool { return !offered(cell, name) }
	main, more = slices.DeleteFunc(main, unwanted), slices.DeleteFunc(more, unwanted)
	if cell.Type == notebook.Regression {
		more = append(more, slices.DeleteFunc([]string{"my_line", "residuals"}, func(name string) bool { return !cell.Shows(name) })...)
	}
	// An author who leaves only a control or two has no need to tuck them away.
	if len(more) <= 2 && len(cell.Hidden) > 0 {
		return append(main, more...), nil
	}
	return main, more
}

func kernelOptions(cell notebook.Cell) (options []option) {
	parameter, _ := cell.Parameter("kernel")
	for _, kernel := range parameter.Choices {
		options = append(options, option{kernel, notebook.Setting("kernel", models.Params{"kernel": kernel})})
	}
	return options
}

func toolOptions(e *notebook.Evaluation) []option {
	tools := []option{{"add", "Add point"}}
	if e.Cell.Type == notebook.SVM {
		tools = []option{{"add", e.Data.Classes[0]}, {"add:1", e.Data.Classes[1]}}
	}
	tools = append(tools, option{"spray", "Spray"})
	if e.Cell.Type == notebook.SVM {
		tools = append(tools, option{"flip", "Flip"})
	}
	if e.Cell.Shows("outliers") {
		tools = append(tools, option{"outlier", "Mark outlier"})
	}
	return append(tools, option{"erase", "Erase"})
}

var fitOptions = []option{{models.OLS, "OLS"}, {models.Ridge, "Ridge"}, {models.Huber, "Huber"}}

func tabTitle(cell notebook.Cell, tab string) string {
	return map[string]string{
		notebook.TabPoints: "Points", notebook.TabEquations: "Equations", notebook.TabPins: "Pins",
		notebook.TabSweep: "Sweep " + symbol(cell), notebook.TabWeights: "Weight space", notebook.TabKernel: "Kernel",
		notebook.TabSGD: "SGD", notebook.TabCrossval: "Cross-validate", notebook.TabTest: "Test points",
	}[tab]
}

func symbol(cell notebook.Cell) string {
	return map[string]string{"lambda": "λ", "c": "C"}[cell.Strength()]
}

func shownTabs(cell notebook.Cell) []string {
	return slices.DeleteFunc(cell.Tabs(), func(tab string) bool { return !cell.Shows("tab_"+tab) && tab != cell.Tab })
}

// hideable lists what an author can hide: controls, then tabs.
func hideable(cell notebook.Cell) (controls, tabs []option) {
	controls = []option{{"tools", "Point tools"}, {"data", "Data menu"}, {"outliers", "Outliers"}, {"objective", "Objective"}}
	if cell.Type == notebook.Regression {
		controls = append(controls, option{"fits", "Choice of fits"}, option{"residuals", "Residuals"}, option{"my_line", "My line"})
	}
	for _, name := range []string{"kernel", "lambda", "c", "degree", "gamma", "coef0", "delta", "hard_margin", "powers", "intercept", "standardize"} {
		if parameter, _ := cell.Parameter(name); parameter.Name != "" {
			controls = append(controls, option{name, parameter.Label})
		}
	}
	for _, tab := range cell.Tabs() {
		tabs = append(tabs, option{"tab_" + tab, tabTitle(cell, tab)})
	}
	return controls, tabs
}

// generatorSliders returns the size and noise of generated points, or nothing for other points.
func generatorSliders(e *notebook.Evaluation) []slider {
	for _, source := range e.Cell.Sources() {
		if stored := e.Data.Source; stored != nil && source.Name == stored.Name && source.Seeded {
			return []slider{
				{id: part(e.Cell, "size"), value: float64(stored.Size), effect: edit("size"), Parameter: models.Parameter{
					Label: "Size", Kind: "integer", Min: 2, Max: models.MaxPoints, SliderMin: 4, SliderMax: 2000, Log: true, Low: "few points", High: "many",
				}},
				{id: part(e.Cell, "noise"), value: stored.Noise, effect: edit("noise"), Parameter: models.Parameter{
					Label: "Noise", Max: source.MaxNoise, SliderMax: source.MaxNoise, Low: "clean", High: "noisy",
				}},
			}
		}
	}
	return nil
}
