package study

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/internal/python"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// A table is the part of a script that sets X and y, and the fits that use them.
type table struct {
	source  string
	fits    []Scripted
	spec    *models.Spec // of the first fit
	classes []string
	heldOut bool
}

// addToTable files a fit under the table of its points, which it makes if there is none yet.
func addToTable(tables []*table, fit Scripted) []*table {
	made := newTable(fit)
	at := slices.IndexFunc(tables, func(t *table) bool { return t.source == made.source })
	if at < 0 {
		return append(tables, made)
	}
	tables[at].fits = append(tables[at].fits, fit)
	return tables
}

func newTable(fit Scripted) *table {
	t := &table{fits: []Scripted{fit}, spec: fit.Result.Spec(), classes: fit.Result.Classes}
	var rows, leftOut, heldOut []string
	_, fitted := fittedPoints(fit.Request)
	for i, point := range fit.Request.Points {
		rows = append(rows, pythonRow(append(t.spec.Task.Inputs(point), t.target(point))))
		if _, found := slices.BinarySearch(fitted, i); !found {
			leftOut = append(leftOut, strconv.Itoa(i))
		}
		if point.Test {
			heldOut = append(heldOut, strconv.Itoa(i))
		}
	}
	t.source = t.legend() + t.scalesNote() + "points = np.array(" + python.List(rows) + ", dtype=float)\n"
	if leftOut == nil {
		t.source += "X, y = points[:, :-1], points[:, -1]\n"
	} else {
		t.source += "left_out = " + python.List(leftOut) + "\nfitted = np.delete(points, left_out, axis=0)\n" +
			"X, y = fitted[:, :-1], fitted[:, -1]\n"
	}
	if t.heldOut = heldOut != nil; t.heldOut {
		t.source += "held_out = " + python.List(heldOut) +
			"\nX_test, y_test = points[held_out, :-1], points[held_out, -1]\n"
	}
	return t
}

// scalesNote says where the numbers are not the values that the figure's axes show.
func (t *table) scalesNote() (note string) {
	meanings := map[notation.Scale]string{
		notation.Log:   "the base-10 logarithm of the value on its axis, which is 10 ** that",
		notation.Dates: "a date, as its year plus the share of that year that has passed",
		notation.Hours: "a time, in hours",
	}
	names := [2]string{"x", "y"}
	if t.spec.Task == models.Classification {
		names = [2]string{"x1", "x2"}
	}
	for axis, scale := range t.fits[0].Scales {
		if meaning := meanings[scale]; meaning != "" {
			note += "# Here and below, " + names[axis] + " is " + meaning + ".\n"
		}
	}
	return note
}

// legend says what a row holds.
func (t *table) legend() string {
	switch {
	case t.spec.Task == models.Classification:
		entries := lists.Map(t.classes, func(class string) string {
			return fmt.Sprintf("%g: %q", t.target(models.Point{Class: class}), class)
		})
		inputs := "x1, x2"
		if count := t.fits[0].Result.InputCount(); count > 2 {
			inputs = fmt.Sprintf("x1 to x%d,", count)
		}
		return "classes = {" + strings.Join(entries, ", ") + "}\n# Each row is " + inputs + " and the class.\n"
	case t.fits[0].Request.Points[0].Inputs.Len() > 0:
		return "# Each row is x, the further inputs, and y.\n"
	}
	return "# Each row is x and y.\n"
}

// target is a point's y. Two classes are −1 and 1, and more count from 0; one that is not fitted is none of these.
func (t *table) target(point models.Point) float64 {
	class := float64(slices.Index(t.classes, point.Class))
	switch {
	case t.spec.Task == models.Regression:
		return point.Y
	case len(t.classes) != 2:
		return class
	case class < 0:
		return 0
	}
	return 2*class - 1
}

// check returns the line that compares a prediction function with the fit, at some of the points.
func (t *table) check(predict string, fit Scripted) string {
	const mostChecked, share = 12, 1e-3
	r := fit.Result
	var rows []string
	var values []float64
	for k := range min(mostChecked, len(r.Fitted)) {
		i := k * len(r.Fitted) / min(mostChecked, len(r.Fitted))
		rows, values = append(rows, strconv.Itoa(i)), append(values, r.Fitted[i])
	}
	allowed := share * max(1, floats.Norm(values, math.Inf(1)))
	if t.spec.Task == models.Regression {
		ys := heights(r.Sample())
		// The second term is rounding, which is all that there is to allow for where y is constant.
		allowed = share*stat.PopStdDev(ys, nil) + 1e-12*floats.Norm(ys, math.Inf(1))
	}
	return fmt.Sprintf("check(%s(points[%s, :-1]), %s, allowed=%.1g)\n",
		predict, python.List(rows), python.List(pythonNumbers(values)), allowed)
}

// scores returns the lines that check and score a prediction function, and apply it to any further points.
func (t *table) scores(predict string, fit Scripted) string {
	at := fit.Request.Predict
	score, answers := `RMSE:", np.sqrt(np.mean((y%[2]s - %[1]s(X%[2]s)) ** 2)))`, "predictions"
	switch {
	case len(t.classes) == 2:
		score = `accuracy:", np.mean(np.where(%[1]s(X%[2]s) > 0, 1, -1) == y%[2]s))`
	case len(t.classes) > 2:
		score, answers = `accuracy:", np.mean(%[1]s(X%[2]s) == y%[2]s))`, "class numbers"
	}
	lines := fmt.Sprintf(`print("`+score+"\n", predict, "")
	if t.heldOut {
		lines += fmt.Sprintf(`print("test `+score+"\n", predict, "_test")
	}
	if lines += t.check(predict, fit); len(at) == 0 {
		return lines
	}
	rows := lists.Map(at, func(point models.Point) string { return pythonRow(t.spec.Task.Inputs(point)) })
	return lines + fmt.Sprintf("print(\"%s:\", %s(np.array(%s, dtype=float)).tolist())\n",
		answers, predict, python.List(rows))
}

func pythonRow(values []float64) string { return "[" + strings.Join(pythonNumbers(values), ", ") + "]" }

func pythonNumbers(values []float64) []string {
	return lists.Map(values, func(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) })
}
