package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

const demo = "[data-cell=regression] "

var demoWords = []string{"Where would you draw the line?", "Least squares draws this one.", "One outlier pulls it.", "Ridge is no cure."}

// stageDemo builds the points, then the fit, then an outlier, then ridge. It returns the cell's id.
func (b *tab) stageDemo() string {
	b.click(".add-cell [data-type=regression]")
	b.click(cellMenu(demo), demo+action("edit-steps"))
	for i, change := range []func(){
		func() { b.click(demo+"[aria-label^='Hide Ridge']", demo+"[aria-label^='Hide OLS']") },
		func() { b.click(demo + "[aria-label^='Show OLS']") },
		func() { b.click(moreMenu(demo), demo+"button|Add an outlier") },
		func() {
			b.click(demo + "[aria-label^='Show Ridge']")
			b.enter(box(demo, "lambda"), "60")
		},
	} {
		change()
		b.click(demo + action("add-step"))
		b.focused(fmt.Sprintf("[data-bind='cell.steps.%d.text']", i))
		b.keys(demoWords[i])
		b.settle()
	}
	b.click(demo + ".steps-editor button|Done")
	return b.book().Cells[0].ID
}

// showsStep checks the words, the fits and the points of the demo.
func (b *tab) showsStep(step, points int) {
	b.t.Helper()
	b.see(demo + "[data-tense=present]|" + demoWords[step-1])
	b.see(fmt.Sprintf(".step-count|step %d of 4", step))
	b.counts(demo+"[data-point]", points+[]int{0, 0, 1, 1}[step-1])
	b.counts(demo+"[data-fit=ols]", min(1, step-1))
	b.counts(demo+"[data-fit=ridge]", step/4)
}

func TestAFourStepDemoIsTaughtToTwoClasses(t *testing.T) {
	s := serve(t)
	teacher := s.open(notebook.Notebook{Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{}}, windowed)
	id := teacher.stageDemo()
	staged := teacher.book()
	points := len(teacher.points(id)) - 1
	teacher.click(".add-cell [data-type=text]")
	teacher.keys("The end.")
	teacher.click("[data-cell=text] button|Done")
	eval[bool](teacher, "(scrollTo(0, 0), true)")

	reset := demo + action("reset-figure")
	for class := range 2 {
		student := s.join(teacher.startClass())
		student.showsStep(1, points)
		equal(t, "a new class's points", student.points(id), staged.Data[staged.Cells[0].Steps[0].Sets[id]].Points)
		teacher.click(action("present"))
		for step := 1; step <= 4; step++ {
			if step > 1 {
				teacher.keys(kb.PageDown)
			}
			teacher.settle()
			teacher.showsStep(step, points)
			student.showsStep(step, points)
		}
		equal(t, "sliders on the slide", teacher.count(".current input[type=range]"), 1)
		teacher.gone(".current :is(.tools, .fits, [role=tab])")
		teacher.matchesAPI(id, "ridge", models.Params{"lambda": 60})

		// A click only points, and a drag can be taken back, as can taking it back.
		saved, frame := teacher.points(id), teacher.figure(demo)
		beside := frame.pixel(saved[0].X, saved[0].Y)
		teacher.clickAt(xy{beside.X + 40, beside.Y - 90})
		teacher.gone(reset)
		teacher.drag(beside, xy{beside.X + 30, beside.Y - 60})
		moved := teacher.points(id)
		teacher.click(reset)
		teacher.gone(reset)
		equal(t, "the points after Reset", teacher.points(id), saved)
		teacher.command("z", "")
		teacher.see(reset)
		equal(t, "the points after Undo", teacher.points(id), moved)

		teacher.keys("c")
		teacher.click(demo + ".tools label|Add")
		teacher.clickAt(teacher.figure(demo).pixel(3, 7))
		equal(t, "the points once Add is chosen", len(teacher.points(id)), points+2)
		student.counts(demo+"[data-point]", points+2)
		teacher.keys(kb.PageDown)
		teacher.see("#slide-number|2 of 2")
		teacher.keys(kb.PageUp + kb.Escape)
		teacher.settle()
		equal(t, fmt.Sprint("the steps after class ", class+1), teacher.book().Cells[0].Steps, staged.Cells[0].Steps)
		teacher.click(teacher.fromClassMenu("End the class"), "#class-end button|End the class")
		student.see("#banners|The class has ended")
	}
}

func TestStepsGlideOnRealFitsUnlessMotionIsReduced(t *testing.T) {
	cell := lineCell
	for _, lambda := range []float64{0.01, 1000} {
		cell.Fits = fitsAt("ridge", "lambda", lambda)
		cell.Steps = append(cell.Steps, notebook.Step{Figure: cell.Figure()})
	}
	cell.Step = 2
	// The clock stands still halfway, however busy the machine is.
	const halfway = `(() => { const began = performance.now();
		performance.now = () => began + (window.midway ? 350 : 0); return true; })()`
	b := serve(t).open(bookOf(cell))
	eval[bool](b, halfway)
	b.press(line + "[aria-label='Previous step']")
	eval[bool](b, "window.midway = true")
	b.until("Math.abs(shown($1).value - 3.16) < 0.01", box(line, "lambda"))
	b.drawnAsAPI(line, "[data-fit=ridge]", ramp(), false, "ridge", models.Params{"lambda": 3.1623})
	eval[bool](b, "(delete performance.now, true)")
	b.settle()
	b.matchesAPI("line", "ridge", models.Params{"lambda": 0.01})

	eval[bool](b, "(matchMedia = ((real) => (query) => /reduced/.test(query) ? {matches: true} : real(query))(matchMedia), true)")
	eval[bool](b, halfway)
	b.click(line + "[aria-label='Next step']")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 1000})
}

func TestLockedPointsStayPut(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(cellMenu(line), line+action("edit-steps"), line+".tools label|Lock")
	first := ramp().Points[0]
	b.clickAt(b.figure(line).pixel(first.X, first.Y))
	b.counts(line+"[data-locked]", 1)
	b.click(line+".steps-editor button|Done", line+".tools label|Erase")
	b.clickAt(b.figure(line).pixel(first.X, first.Y))
	b.keys("no" + kb.Delete + kb.ArrowUp)
	b.settle()
	first.Locked = true
	equal(t, "the locked point", b.points("line")[0], first)
	equal(t, "the number of points", len(b.points("line")), len(ramp().Points))
}

func TestTheWordsOfAPastStepKeepItsNumbers(t *testing.T) {
	cell := lineCell
	for i, text := range []string{`First {{lambda}}, or $\live{lambda}$.`, "Then {{lambda}}."} {
		cell.Fits = fitsAt("ridge", "lambda", []float64{2, 50}[i])
		cell.Steps = append(cell.Steps, notebook.Step{Text: text, Figure: cell.Figure()})
	}
	cell.Step = 2
	b := serve(t).open(bookOf(cell))
	b.click(line + "[aria-label='Previous step']")
	b.enter(box(line, "lambda"), "7")
	b.see(line + "[data-tense=present]|First 7,")
	b.click(line + "[aria-label='Next step']")
	b.enter(box(line, "lambda"), "9")
	b.see(line + "[data-tense=present]|Then 9.")
	b.see(line + "[data-tense=past]|First 2,")
	b.see(line + "[data-tense=past] [data-tex] [data-mention]|2")
	b.gone(line + "[data-tense=past] [data-dial]")
}
