package browsertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
)

const (
	walkSteps = 60
	// walkPoints keeps every point on the table's first page, with room for one more stroke.
	walkPoints = 30
	// seededSpray stands in for Math.random, with the Park–Miller generator.
	seededSpray = "{ let state = 12345; Math.random = () => (state = state * 16807 % 2147483647) / 2147483647; }"
)

// walker wanders through the ways to edit points. It keeps its own record of what they should be.
type walker struct {
	*tab
	random       *rand.Rand
	want         []notebook.Point
	past, future [][]notebook.Point
}

func TestRandomWalkKeepsFigureTableAndStorageTogether(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			b := serve(t).open(bookOf(lineCell), before(seededSpray))
			w := &walker{tab: b, random: rand.New(rand.NewPCG(seed, 1)), want: ramp().Points}
			w.resize(1280, 2600, false) // so that nothing needs scrolling to
			w.click(tabButton(line, "points"))
			moves := []struct {
				name string
				make func()
			}{
				{"click", w.add}, {"drag", w.move}, {"erase", w.erase}, {"spray", w.spray}, {"keys", w.addByKeys},
				{"type", w.typeIn}, {"delete", w.deleteTwice}, {"menu", w.dismissMenu}, {"slow", w.editSlowly},
				{"undo", w.undo}, {"undo", w.undo}, {"redo", w.redo}, {"reload", w.comeBack},
			}
			for step := range walkSteps {
				move := moves[w.random.IntN(len(moves))]
				if len(w.want) < 4 {
					move = moves[0]
				} else if len(w.want) > walkPoints {
					move = moves[2]
				}
				t.Log(step, move.name)
				move.make()
				w.settle()
				w.agree()
			}
		})
	}
}

// agree checks the notebook, the figure, the table and the stored copy against the walker's record.
func (w *walker) agree() {
	w.t.Helper()
	equal(w.t, "the notebook's points", w.points("line"), w.want)
	frame, marks := w.axes(line), w.middles(line+"[data-figure=main] [data-point]")
	equal(w.t, "marks", len(marks), len(w.want))
	equal(w.t, "marks that the server did not draw", w.count("[data-echo]"), 0)
	var places []xy
	for i, p := range w.want {
		w.near(fmt.Sprint("mark ", i), marks[i], frame.pixel(p.X, p.Y))
		places = append(places, xy{p.X, p.Y})
	}
	equal(w.t, "the table", eval[[]xy](w.tab, `all('tr[data-index]').map((row) => Object.fromEntries(['x', 'y'].map(
		(axis) => [axis, Number(row.querySelector('[data-bind$=".' + axis + '"]').value.replace('−', '-'))])))`), places)
	w.saved()
}

// record notes one step of the history.
func (w *walker) record(points []notebook.Point) {
	w.past, w.future, w.want = append(w.past, w.want), nil, points
}

func (w *walker) without(i int) []notebook.Point { return slices.Delete(slices.Clone(w.want), i, i+1) }

// placed returns the page's point at an index, having checked that it is at a pixel. The page rounds what it places.
func (w *walker) placed(i int, at xy) notebook.Point {
	w.t.Helper()
	points := w.points("line")
	equal(w.t, "the point is there", i < len(points), true)
	w.near("the placed point", w.axes(line).pixel(points[i].X, points[i].Y), at)
	return points[i]
}

// clearing returns a pixel in the frame that is out of every point's reach.
func (w *walker) clearing() xy {
	for frame := w.axes(line); ; {
		across, down := 0.1+0.8*w.random.Float64(), 0.1+0.8*w.random.Float64()
		at := xy{frame.Left + frame.Width*across, frame.Top + frame.Height*down}
		if !slices.ContainsFunc(w.want, func(p notebook.Point) bool {
			other := frame.pixel(p.X, p.Y)
			return max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y) < 15
		}) {
			return at
		}
	}
}

// anyPoint picks a point, or the one on top of it, and returns where that is.
func (w *walker) anyPoint() (index int, at xy) {
	p := w.want[w.random.IntN(len(w.want))]
	for i, other := range w.want {
		if other == p {
			index = i
		}
	}
	return index, w.axes(line).pixel(p.X, p.Y)
}

func (w *walker) clickOnceOrTwice(at xy) {
	if w.clickAt(at); w.random.IntN(2) == 0 {
		w.clickAgain(at)
	}
}

func (w *walker) add() {
	w.click(tool(line, "add"))
	at := w.clearing()
	w.clickOnceOrTwice(at)
	w.record(append(slices.Clone(w.want), w.placed(len(w.want), at)))
}

func (w *walker) move() {
	w.click(tool(line, "add"))
	i, from := w.anyPoint()
	to := w.clearing()
	w.drag(from, to)
	w.record(slices.Replace(slices.Clone(w.want), i, i+1, w.placed(i, to)))
}

func (w *walker) erase() {
	w.click(tool(line, "erase"))
	i, at := w.anyPoint()
	w.clickOnceOrTwice(at)
	w.record(w.without(i))
}

func (w *walker) spray() {
	w.click(tool(line, "spray"))
	frame := w.axes(line)
	from := xy{frame.Left + frame.Width*(0.2+0.5*w.random.Float64()), frame.Top + frame.Height/2}
	w.drag(from, from.plus(45, 0))
	sprayed := w.points("line")[len(w.want):]
	equal(w.t, "Spray added points", len(sprayed) > 0, true)
	w.record(slices.Concat(w.want, sprayed))
}

func (w *walker) addByKeys() {
	w.click(tool(line, "add"))
	w.focus(line + ".plot")
	for range 2 {
		w.keys([]string{kb.ArrowLeft, kb.ArrowUp, kb.ArrowDown}[w.random.IntN(3)], chromedp.ModifierShift)
		w.keys(kb.Enter)
		points := w.points("line")
		w.record(append(slices.Clone(w.want), points[len(points)-1]))
	}
}

// typeY types a new y into a row, and returns it.
func (w *walker) typeY(row int) float64 {
	y := float64(1_000_000+w.random.IntN(8_000_000)) / 1e6
	w.fill(coordinateBox("y", row+1), strconv.FormatFloat(y, 'f', -1, 64))
	w.keys(kb.Enter)
	return y
}

func (w *walker) typeIn() {
	i, points := w.random.IntN(len(w.want)), slices.Clone(w.want)
	points[i].Y = w.typeY(i)
	w.record(points)
}

func (w *walker) deleteTwice() {
	i := w.random.IntN(len(w.want))
	w.doubleClick(deleteRow(i + 1))
	w.record(w.without(i))
}

func (w *walker) dismissMenu() {
	w.click(tool(line, "add"), cellMenu(line))
	frame := w.axes(line)
	w.doubleClickAt(xy{frame.Left + 20, frame.Top + frame.Height - 20})
}

// editSlowly works on rows that the server has yet to draw again.
func (w *walker) editSlowly() {
	release := w.holdAnswers()
	defer release()
	drawn := len(w.want)
	var rows []int // the row that each point was drawn in
	for i := range drawn {
		rows = append(rows, i)
	}
	for range 3 {
		row := w.random.IntN(drawn)
		i, points := slices.Index(rows, row), slices.Clone(w.want)
		if w.random.IntN(2) == 0 {
			if y := w.typeY(row); i >= 0 {
				points[i].Y = y
				w.record(points)
			}
		} else if w.press(deleteRow(row + 1)); i >= 0 {
			rows = slices.Delete(rows, i, i+1)
			w.record(w.without(i))
		}
	}
}

func (w *walker) travel(button string, from, to *[][]notebook.Point) {
	if last := len(*from) - 1; last >= 0 {
		w.click(action(button))
		*to, w.want, *from = append(*to, w.want), (*from)[last], (*from)[:last]
	}
}

func (w *walker) undo() { w.travel("undo", &w.past, &w.future) }

func (w *walker) redo() { w.travel("redo", &w.future, &w.past) }

// comeBack reloads. The steps to redo are not stored, and only the latest of those to undo.
func (w *walker) comeBack() {
	w.reload()
	w.past, w.future = w.past[max(0, len(w.past)-10):], nil
}
