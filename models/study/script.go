package study

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/python"
	"marginalia/models/notation"
)

// Scripted is a fit to write as Python.
type Scripted struct {
	Name    string
	Request models.Request
	// Result is that of fitting Request, or nil if it could not be fitted.
	Result *models.Result
	// Scales say what the numbers on the two axes stand for.
	Scales [2]notation.Scale
}

// Script returns one Python script, points included, that reproduces the fits and prints their numbers.
// A lone fit defines predict, and each of several a predict_MODEL. A fit with no result, or whose model
// has no recipe, is named in a comment; if that leaves none, the error is a *models.Error.
func Script(fits []Scripted) (string, error) {
	var omitted []string
	var tables []*table
	for _, fit := range fits {
		// The names are the only text from users, and every escape of Go's %q means the same in Python.
		switch {
		case fit.Result == nil:
			omitted = append(omitted, fmt.Sprintf("%q is left out, because it could not be fitted.", fit.Name))
		case fit.Result.Spec().Python == nil:
			omitted = append(omitted, fmt.Sprintf("%q is left out, because its model has no Python recipe.", fit.Name))
		case !fit.Result.Kernel().InScikit && fit.Result.Kernel().Python == "":
			omitted = append(omitted, fmt.Sprintf("%q is left out, because its kernel has no Python.", fit.Name))
		default:
			tables = addToTable(tables, fit)
		}
	}
	if tables == nil {
		return "", invalid("%s", strings.Join(append([]string{"There is no fit to write as Python."}, omitted...), " "))
	}

	w := scriptWriter{several: len(tables) > 1 || len(tables[0].fits) > 1, uses: map[string]int{}}
	_, check := python.Part("check")
	w.blocks = append(w.blocks, "\n"+check+"\n")
	for _, t := range tables {
		w.blocks = append(w.blocks, t.source)
		for _, fit := range t.fits {
			w.write(fit, t)
		}
	}
	subject := "a fit"
	if w.several {
		subject = "fits"
	}
	heading := "# Reproduces " + subject + " made in Marginalia. Needs: pip install scikit-learn\n"
	for _, note := range omitted {
		heading += "# " + note + "\n"
	}
	return heading + "import numpy as np\n" + python.MergeImports(w.imports) + "\n" + strings.Join(w.blocks, "\n"), nil
}

type scriptWriter struct {
	several bool
	imports []string
	blocks  []string
	uses    map[string]int // of each identifier
}

var notInIdentifier = regexp.MustCompile(`\W`)

// write adds a fit. Each of several goes in a function, so that their variables do not meet.
func (w *scriptWriter) write(fit Scripted, t *table) {
	recipe := fit.Result.Spec().Python(fit.Result)
	w.imports = append(w.imports, recipe.Imports...)
	if !strings.HasSuffix(recipe.Body, "\n") {
		recipe.Body += "\n"
	}
	if !w.several {
		w.blocks = append(w.blocks, recipe.Body+t.scores("predict", fit))
		return
	}
	name := notInIdentifier.ReplaceAllString(fit.Result.Model, "_")
	if w.uses[name]++; w.uses[name] > 1 {
		name += "_" + strconv.Itoa(w.uses[name])
	}
	definition := "\n" + python.Function("fit_"+name, recipe.Body)
	title := "\n== " + cmp.Or(fit.Name, fit.Result.Spec().Title)
	call := fmt.Sprintf("\nprint(%q)\npredict_%s = fit_%[2]s(X, y)\n", title, name)
	w.blocks = append(w.blocks, definition, call+t.scores("predict_"+name, fit))
}
