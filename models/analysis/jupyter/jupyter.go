// Package jupyter writes the code of a Jupyter notebook: a table for each set of points, and for each figure its fits
// in scikit-learn and a plot in matplotlib.
package jupyter

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/python"
	"marginalia/models/lists"
)

// Writer remembers what the cells so far have defined, and what they need. Its zero value is ready.
type Writer struct {
	imports, definitions []string
	tables               []*table
	recipes              []string
	// fresh holds the cells that must come before the next figure's.
	fresh []string
}

// Setup returns the cells that come first. It is for when all figures have been written.
func (w *Writer) Setup() []string {
	cells := []string{strings.TrimSpace("import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd\n" +
		python.MergeImports(w.imports) + "\n" + `plt.rcParams["text.parse_math"] = False  # a $ in a name is no formula`)}
	if w.definitions != nil {
		cells = append(cells, "# What scikit-learn lacks, or solves less exactly than Marginalia.\n"+
			strings.TrimSpace(strings.Join(w.definitions, "\n\n")))
	}
	return cells
}

func (w *Writer) need(e models.Estimator) {
	w.imports = append(w.imports, e.Imports...)
	for _, definition := range e.Definitions {
		if !slices.Contains(w.definitions, definition) {
			w.definitions = append(w.definitions, definition)
		}
	}
}

func (w *Writer) use(module, name string) string {
	w.imports = append(w.imports, "from "+module+" import "+name)
	return name
}

func (w *Writer) tableOf(s *analysis.Sample) *table {
	t := newTable(s)
	if at := slices.IndexFunc(w.tables, t.equals); at >= 0 {
		return w.tables[at]
	}
	w.tables = append(w.tables, t)
	t.variable = numbered("data", len(w.tables))
	w.fresh = append(w.fresh, t.code(s.Data.Name, s.Data.Credit))
	return t
}

func numbered(name string, number int) string {
	return name + choose(number > 1, "_"+strconv.Itoa(number), "")
}

// A model is a fit as an expression. It has none if it cannot be written.
type model struct {
	*analysis.Fit
	code string
	// own says that its last step is scikit-learn's own.
	own bool
}

func (w *Writer) modelOf(fit *analysis.Fit) model {
	const longestLine = 70
	var e models.Estimator
	// scikit-learn sorts classes as texts, and gives a tie to the first.
	if write := fit.Spec().Estimator; write != nil && (len(fit.Classes) <= 2 || slices.IsSorted(fit.Classes)) {
		e = write(fit.Result)
	}
	own := e.Steps != nil
	if !own {
		e = w.recipeOf(fit.Result)
	}
	w.need(e)
	m := model{Fit: fit, code: strings.Join(e.Steps, ", "), own: own}
	if len(e.Steps) > 1 {
		if len(m.code) > longestLine {
			m.code = "\n" + python.Indent(strings.Join(e.Steps, ",\n")) + ",\n"
		}
		m.code = w.use("sklearn.pipeline", "make_pipeline") + "(" + m.code + ")"
	}
	return m
}

var notInIdentifier = regexp.MustCompile(`\W`)

// recipeOf makes an estimator of the fit's script, which is longer but holds at any scale.
func (w *Writer) recipeOf(r *models.Result) models.Estimator {
	if r.Spec().Python == nil || !r.Kernel().InScikit && r.Kernel().Python == "" {
		return models.Estimator{}
	}
	recipe := r.Spec().Python(r)
	if len(r.Classes) > 2 {
		recipe.Body = fmt.Sprintf("classes = range(%d)\n", len(r.Classes)) + recipe.Body
	}
	if !slices.Contains(w.recipes, recipe.Body) {
		w.recipes = append(w.recipes, recipe.Body)
		w.fresh = append(w.fresh, strings.TrimSpace(python.Function(w.recipeName(r, recipe), recipe.Body)))
	}
	part, step := "fitted_by", "FittedBy("+w.recipeName(r, recipe)+")"
	if r.Classes != nil {
		part, step = "classified_by", "ClassifiedBy("+w.recipeName(r, recipe)+", "+quoted(r.Classes)+")"
	}
	imports, definition := python.Part(part)
	return models.Estimator{
		Steps: []string{step}, Imports: append(imports, recipe.Imports...), Definitions: []string{definition},
	}
}

func (w *Writer) recipeName(r *models.Result, recipe models.Recipe) string {
	return numbered("fit_"+notInIdentifier.ReplaceAllString(r.Model, "_"), slices.Index(w.recipes, recipe.Body)+1)
}

func quoted(texts []string) string {
	list := lists.Map(texts, strconv.Quote)
	return "[" + strings.Join(list, ", ") + "]"
}
