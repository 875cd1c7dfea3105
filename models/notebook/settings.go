package notebook

import (
	"slices"
	"strings"

	"marginalia/models"
)

var regressionFits = []string{models.OLS, models.Ridge, models.Huber}

var powersParameter = models.Parameter{
	Name: "powers", Label: "Plain powers of x", Kind: "bool", Default: false,
	Help: "Ridge on x, x², … in place of the polynomial kernel, which weights each power differently.",
}

// cellParameters holds what each type of cell stores, each with the widest range that any kernel allows.
var cellParameters = map[string]map[string]models.Parameter{
	Regression: byName(
		models.Parameters(models.Huber, ""),
		models.Parameters(models.KernelRidge, "poly"),
		[]models.Parameter{declared(models.Ridge, "", "lambda"), powersParameter},
	),
	SVM: byName(models.Parameters(models.SVM, "poly"), models.Parameters(models.SVM, "sigmoid")),
}

func byName(tables ...[]models.Parameter) map[string]models.Parameter {
	named := map[string]models.Parameter{}
	for _, parameter := range slices.Concat(tables...) {
		named[parameter.Name] = parameter
	}
	return named
}

// applying holds the parameters of each model with each kernel, since a cell's controls ask for them dozens of times.
var applying = func() map[[2]string]map[string]models.Parameter {
	table := map[[2]string]map[string]models.Parameter{}
	for _, model := range models.Models() {
		for _, kernel := range append(declared(models.SVM, "", "kernel").Choices, "") {
			table[[2]string{model, kernel}] = byName(models.Parameters(model, kernel))
		}
	}
	return table
}()

func declared(model, kernel, name string) models.Parameter {
	return byName(models.Parameters(model, kernel))[name]
}

// Parameter returns the declaration of one of the cell's parameters, and whether it bears on a fit that is shown.
func (c Cell) Parameter(name string) (models.Parameter, bool) {
	stored, known := cellParameters[c.Type][name]
	switch {
	case !known || name == "kernel":
		return stored, known
	case name == "powers":
		return stored, c.Params.Text("kernel") == "poly" && slices.Contains(c.Fits, models.Ridge)
	case name == "degree" && c.Params.Text("kernel") != "poly", name == "c" && c.Params.Bool("hard_margin"):
		return stored, false
	}
	for _, fit := range c.shownFits() {
		if fit == models.Huber && name == "lambda" {
			continue // the cell's Huber fit has no penalty
		}
		if parameter, applies := applying[[2]string{modelFor(fit, c.Params), c.Params.Text("kernel")}][name]; applies {
			return parameter, true
		}
	}
	return stored, false
}

func (c Cell) shownFits() []string {
	if c.Type == SVM {
		return []string{models.SVM}
	}
	return slices.DeleteFunc(slices.Clone(regressionFits), func(fit string) bool { return !slices.Contains(c.Fits, fit) })
}

// tuned names the fit that λ or C acts on.
func (c Cell) tuned() string {
	if c.Type == SVM {
		return models.SVM
	}
	return models.Ridge
}

// Strength names the parameter that trades fit against smoothness: lambda or c.
func (c Cell) Strength() string {
	if c.Type == SVM {
		return "c"
	}
	return "lambda"
}

// Sweepable lists the parameters that the sweep can run across.
func (c Cell) Sweepable() []string {
	options := []string{c.Strength()}
	tuned := requestFor(c.tuned(), c.Params).Params
	if _, used := tuned["gamma"]; used {
		options = append(options, "gamma")
	}
	if c.Params.Text("kernel") == "poly" {
		options = append(options, "degree")
	}
	return append(options, "kernel")
}

func modelFor(fit string, cell models.Params) string {
	if kernel := cell.Text("kernel"); fit == models.Ridge && kernel != "linear" && (kernel != "poly" || !cell.Bool("powers")) {
		return models.KernelRidge
	}
	return fit
}

// requestFor turns a cell's parameters into those of one of its fits.
func requestFor(fit string, cell models.Params) models.Request {
	kernel, model := cell.Text("kernel"), modelFor(fit, cell)
	params := models.Params{}
	for _, parameter := range applying[[2]string{model, kernel}] {
		value, set := cell[parameter.Name]
		switch {
		case !set:
		case parameter.Name == "degree" && kernel != "poly":
			params["degree"] = 1.0
		case parameter.Name == "lambda" && fit == models.Huber:
			params["lambda"] = 0.0
		case parameter.Name == "lambda" || parameter.Name == "coef0":
			// The stored value may suit another kernel: λ = 0, or a negative coef0.
			params[parameter.Name] = max(cell.Number(parameter.Name), parameter.Min)
		default:
			params[parameter.Name] = value
		}
	}
	return models.Request{Model: model, Params: params}
}

// chooseGamma is the automatic γ, rounded so that it reads well in a box.
func chooseGamma(cellType string, data Data, standardize bool) float64 {
	model := models.KernelRidge
	if cellType == SVM {
		model = models.SVM
	}
	gamma := round(models.DefaultGamma(model, data.modelPoints(false), standardize), 2)
	if cellParameters[cellType]["gamma"].Check(gamma) != nil {
		return 1
	}
	return gamma
}

var fitTitles = map[string]string{
	models.OLS: "OLS", models.Ridge: "Ridge", models.KernelRidge: "Kernel ridge", models.Huber: "Huber", models.SVM: "SVM",
}

var kernelTitles = map[string]string{"linear": "Linear", "poly": "Polynomial", "rbf": "RBF", "sigmoid": "Sigmoid"}

// Setting writes one parameter as it appears in labels: "λ = 60", "degree 3", "RBF".
func Setting(name string, params models.Params) string {
	switch name {
	case "kernel":
		return kernelTitles[params.Text(name)]
	case "degree":
		return "degree " + Number(params.Number(name), 3)
	case "c":
		if params.Bool("hard_margin") {
			return "hard margin"
		}
	}
	symbols := map[string]string{"lambda": "λ", "c": "C", "gamma": "γ", "delta": "δ", "coef0": "coef0"}
	return symbols[name] + " = " + Number(params.Number(name), 3)
}

// Describe names a fit by everything that a reader would tell it apart by.
func (f *Fit) Describe() string {
	request, params := f.Request, f.Request.Params
	parts := []string{fitTitles[request.Model]}
	if _, has := params["kernel"]; has {
		parts[0] = Setting("kernel", params)
	}
	if params.Number("degree") > 1 || params.Text("kernel") == "poly" {
		parts = append(parts, Setting("degree", params))
	}
	if params.Text("kernel") != "poly" && params.Number("gamma") > 0 {
		parts = append(parts, Setting("gamma", params))
	}
	switch request.Model {
	case models.Ridge, models.KernelRidge:
		parts = append(parts, Setting("lambda", params))
	case models.SVM:
		parts = append(parts, Setting("c", params))
	}
	return strings.Join(parts, ", ")
}
