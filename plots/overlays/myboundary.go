package overlays

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

var myBoundary = &Overlay{
	Name: analysis.MyBoundary.Name(), Hand: analysis.MyBoundary,
	Title: "My boundary", Help: "Place a line and its margin by hand, and compare its objective with the best one.",
	In: notebook.SVM, Needs: []Need{oneF, inAPlane}, WithoutFit: true,
	Draws: drawMyBoundary, Says: sayMyBoundary,
}

// drawMyBoundary has a handle for each of the line's two points, and one for the margin.
func drawMyBoundary(e *analysis.Evaluation, p *Pane) {
	b, mine := e.Cell.MyBoundary, e.MyBoundary
	p.OwnSlack = true
	for end := range 2 {
		p.addHandle(mark.Handle{
			X: b.X[end], Y: b.Y[end], Axis: "xy", Says: "A point of my boundary. The arrows move it.",
			Path: "cell.my_boundary.x." + strconv.Itoa(end), PathY: "cell.my_boundary.y." + strconv.Itoa(end),
		})
	}
	if !mine.Placed {
		return
	}
	p.Mine = append(p.Mine, func(f *chart.Frame) {
		slab, inks := mark.SlabIn(f, mine.Slab), [2]*canvas.Ink{canvas.Purple, canvas.Purple}
		slab.Shade(canvas.Tint(canvas.Purple, 0.09))
		if mine.Rival != nil {
			inks = fitted.SignInks(mine.Rival)
			f.Shape(mySlacks(f, mine), canvas.Faded(canvas.Stroke(canvas.Purple, 1.5), 0.75), "data-my-slack", "")
		}
		for side, level := range []float64{-1, 1} {
			f.Lines(slab.Line(level), canvas.Stroke(inks[side], 2, 1, 4), "", "data-my-margin",
				strconv.Itoa(int(level)))
		}
		f.Lines(slab.Line(0), canvas.Stroke(canvas.Purple, 2.5), "My boundary", "data-my-boundary", "")
	})
	if !p.ForFile {
		p.Top = append(p.Top, func(f *chart.Frame) {
			const says = "My margin. The arrows widen and narrow it."
			mark.SlabIn(f, mine.Slab).MarginHandle(mine.Origin, math.Abs(b.Margin), "cell.my_boundary.margin", says)
		})
	}
}

func mySlacks(f *chart.Frame, mine *analysis.BoundaryScore) (path vg.Path) {
	if len(mine.Slack) > mark.MostSeparate {
		return nil
	}
	for i, p := range mine.Rival.Sample.Points {
		if mine.Slack[i] > 0 {
			foot := f.At(mine.Foot(p.X, p.Y, mine.Rival.Sign(i)))
			path = canvas.Join(path, f.Clip([]vg.Point{f.At(p.X, p.Y), foot})...)
		}
	}
	return path
}

func sayMyBoundary(e *analysis.Evaluation, w *Words) {
	mine, text := e.MyBoundary, []string{"My boundary"}
	switch objective, allowed := mine.Objective(); {
	case allowed:
		sum := " scores "
		if !mine.Hard {
			sum += notation.Number(mine.Penalty, 4) + " + " + notation.Number(mine.Loss, 4) + " = "
		}
		text = append(text, sum, notation.Number(objective, 4), ", with "+myViolations(mine)+". "+myOptimum(e))
	case mine.Rival != nil:
		text = append(text, " breaks the hard margin, with "+myViolations(mine)+". "+myOptimum(e))
	case mine.Placed:
		text = append(text, " has a score once there are points of two classes.")
	default:
		text = append(text, " needs two separate points and a margin above 0.")
	}
	score := Score{Text: text}
	if b := *e.Cell.MyBoundary; mine.Backward {
		b.X, b.Y = [2]float64{b.X[1], b.X[0]}, [2]float64{b.Y[1], b.Y[0]}
		score.Button, score.Sets = "Swap its sides", map[string]any{"cell.my_boundary": b}
	}
	w.Scores = append(w.Scores, score)
}

func myViolations(mine *analysis.BoundaryScore) string {
	if mine.Violations == 0 {
		return "no slack"
	}
	return fmt.Sprintf("slack at %s (%d misclassified)", notation.Plural(mine.Violations, "point"), mine.Wrong)
}

// myOptimum names the linear SVM wherever it is not the fit on show.
func myOptimum(e *analysis.Evaluation) string {
	mine, subject := e.MyBoundary, "The optimum"
	switch {
	case e.AllHidden():
		return ""
	case mine.Hopeless:
		return "No line separates these points."
	case mine.Rival.Provisional():
		subject = "The best found so far"
	case e.Focus == nil:
		subject = "With C = " + notation.Brief(mine.Rival.Params.Number(mine.Rival.Form.Spec.Strength)) +
			", the optimum"
	case mine.Rival != e.Focus:
		subject = "A linear SVM’s optimum"
	}
	return subject + " is " + notation.Number(mine.Rival.Objective, 4) + "."
}
