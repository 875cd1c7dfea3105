package study

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"marginalia/models"
)

//go:embed script.py.tmpl
var scriptSource string

// The template's only text from users is the class names. Every escape of Go's %q means the same
// in a Python string.
var scriptTemplate = template.Must(template.New("script").Funcs(template.FuncMap{
	"boolean": func(value bool) string { return map[bool]string{true: "True", false: "False"}[value] },
	"list":    pythonList,
}).Parse(scriptSource))

// script is what the template needs to know.
type script struct {
	Fit            *models.Result
	Rows, Queries  []string
	LeftOut, Test  []int
	Method, Kernel string // Method names the template that fits
	Degree         int
	Lambda, C      float64
	Gamma, Coef0   float64
	Delta          float64
	Intercept      bool
	Hard           bool
	// Centre and Scale are what is done to the inputs: standardizing, or else whatever the model is
	// indifferent to, which spares scikit-learn's rounding.
	Standardize, Centre, Scale bool
}

// Python returns a script, points included, that reproduces fit, the result of req, with
// scikit-learn, or for Huber with SciPy. It prints its numbers, and defines predict for more.
func Python(req models.Request, fit *models.Result) string {
	p := fit.Params
	s := script{
		Fit: fit, Kernel: p.Text("kernel"), Degree: max(int(p.Number("degree")), 1),
		Lambda: p.Number("lambda"), C: p.Number("c"), Gamma: p.Number("gamma"), Coef0: p.Number("coef0"), Delta: p.Number("delta"),
		Intercept: fit.Model == models.SVM || p.Bool("intercept"), Hard: p.Bool("hard_margin"), Standardize: p.Bool("standardize"),
	}
	s.addPoints(req)
	s.chooseMethod(req)
	var text strings.Builder
	if err := scriptTemplate.Execute(&text, s); err != nil {
		return "# This fit cannot be written as Python: " + strconv.Quote(err.Error()) + "\n"
	}
	return text.String()
}

func (s *script) addPoints(req models.Request) {
	_, fitted := fittedPoints(req)
	for i, point := range req.Points {
		row := []float64{point.X, point.Y}
		if s.Fit.Model == models.SVM {
			row = append(row, label(s.Fit, point))
		}
		s.Rows = append(s.Rows, pythonRow(row...))
		if _, found := slices.BinarySearch(fitted, i); !found {
			s.LeftOut = append(s.LeftOut, i)
		}
		if point.Test {
			s.Test = append(s.Test, i)
		}
	}
	for _, point := range req.Predict {
		if s.Fit.Model == models.SVM {
			s.Queries = append(s.Queries, pythonRow(point.X, point.Y))
		} else {
			s.Queries = append(s.Queries, pythonRow(point.X))
		}
	}
}

func (s *script) chooseMethod(req models.Request) {
	ignoresShift := s.Kernel == "rbf" || s.Kernel == "linear" && s.Intercept
	ignoresScale := s.Kernel == "" && s.Lambda == 0
	s.Scale = s.Standardize || ignoresScale
	s.Centre = s.Scale && s.Intercept || ignoresShift
	zero := false // no coefficient is left to fit
	if ignoresScale {
		// At degree 0 the one feature is all zeros, and gets no weight.
		unique := s.uniqueDegree(req)
		s.Degree, zero = max(min(s.Degree, unique), 1), unique == 0 && !s.Intercept
	}

	switch {
	case s.Fit.Model == models.SVM:
		s.Method = "svm"
		if s.Hard {
			// Any C above the largest multiplier gives the hard margin.
			s.C = math.Pow10(int(math.Ceil(math.Log10(slices.Max(s.Fit.Alpha)))) + 1)
		}
	case s.Kernel == "rbf":
		s.Method = "rbf"
	case s.Fit.Model == models.Huber && !zero:
		s.Method = "huber"
	case s.Lambda == 0 && s.Degree == 1:
		s.Method = "line"
	default:
		s.Method = "powers"
	}
}

// uniqueDegree is the highest degree at which an unpenalised fit is unique.
func (s *script) uniqueDegree(req models.Request) int {
	points, _ := fittedPoints(req)
	distinct := map[float64]bool{}
	for _, point := range points {
		distinct[point.X] = true
	}
	if s.Intercept {
		return len(distinct) - 1
	}
	delete(distinct, 0)
	return len(distinct)
}

func pythonRow(values ...float64) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// pythonList writes a slice of indices or of rows, wrapped to about 100 columns.
func pythonList(items any) string {
	texts, _ := items.([]string)
	if indices, ok := items.([]int); ok {
		for _, i := range indices {
			texts = append(texts, strconv.Itoa(i))
		}
	}
	if line := strings.Join(texts, ", "); len(line) <= 60 {
		return "[" + line + "]"
	}
	var list strings.Builder
	column := math.MaxInt32
	for _, text := range texts {
		if column += len(text) + 2; column > 100 {
			list.WriteString("\n   ")
			column = len(text) + 5
		}
		list.WriteString(" " + text + ",")
	}
	return "[" + list.String() + "\n]"
}
