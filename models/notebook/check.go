package notebook

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"marginalia/models"
	"marginalia/models/notation"
)

const (
	maxViewBound = 10 * models.MaxCoordinate
	// shortestRun keeps the slope of a hand-placed line finite.
	shortestRun = 1e-110
	// maxNames bounds a list of overlays.
	maxNames = 100
)

var identifier = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

// Normalize checks the notebook, and spells out what its cells rely on.
func (n *Notebook) Normalize() error {
	if len(n.Cells) > MaxCells {
		return tooLarge("A notebook holds at most %d cells, and this one has %d.", MaxCells, len(n.Cells))
	}
	if err := checkLengths(MaxNameLength, n.Title, n.Author); err != nil {
		return err
	}
	if n.Lesson != "" && !identifier.MatchString(n.Lesson) {
		return invalid("%.40q is not the name of a lesson.", n.Lesson)
	}
	if n.Cells == nil {
		return invalid("The notebook is damaged: it has no list of cells.")
	}
	if n.Data == nil {
		n.Data = Sets{}
	}
	n.Data.Attach(n.Tables, nil)
	n.Tables = n.Data.Tables()
	if err := n.checkTotal(); err != nil {
		return err
	}
	seen := map[string]bool{}
	for i, cell := range n.Cells {
		cell, sets, err := Normalized(cell, n.Data)
		if seen[cell.ID] {
			err = invalid("Its id %.40q is taken by an earlier cell.", cell.ID)
		}
		if err != nil {
			return numbered("Cell", i, err)
		}
		n.Cells[i], seen[cell.ID] = cell, true
		maps.Copy(n.Data, sets)
	}
	inUse := n.keysInUse()
	for i := range n.Cells {
		if err := n.normalizeSteps(&n.Cells[i], inUse); err != nil {
			return numbered("Cell", i, err)
		}
	}
	return n.checkTotal()
}

func (n *Notebook) checkTotal() error {
	total := 0
	for _, data := range n.Data {
		total += len(data.Points)
	}
	if total > MaxPoints {
		return tooLarge("A notebook holds at most %s points, and this one has %d.", notation.Thousands(MaxPoints), total)
	}
	return nil
}

// numbered says which cell or step a refusal is about.
func numbered(what string, i int, err error) error {
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		return models.Errorf(refusal.Code, "%s %d: %s", what, i+1, refusal.Message)
	}
	return err
}

// Normalized checks a cell and returns it spelled out, with its own sets of points. Its arguments stay as they are.
func Normalized(cell Cell, all Sets) (Cell, Sets, error) {
	sets := Sets{}
	if !identifier.MatchString(cell.ID) {
		return cell, nil, invalid("A cell's id is 1 to 40 letters, digits, - or _, not %.40q.", cell.ID)
	}
	err := cmp.Or(
		oneOf("A cell's type", cell.Type, Regression, SVM, Text, Question, KeptTab),
		cell.checkKept(),
		atMost("choices", len(cell.Choices), MaxChoices),
		atMost("fits", len(cell.Fits), MaxFits),
		checkLengths(MaxNameLength, append([]string{cell.Title}, cell.Choices...)...),
		checkLengths(MaxTextLength, cell.Text, cell.Answer, cell.Guess, cell.Draft),
	)
	if cell.Guess != "" && cell.Chosen == 0 {
		cell.Chosen = slices.Index(cell.Choices, cell.Guess) + 1
	}
	if err != nil || !cell.HasFigure() {
		return cell.WithoutSteps(), sets, err
	}
	cell.Beside = false
	for _, key := range cell.DataKeys() {
		data, found := all[key]
		if !found {
			return cell, nil, invalid("Its points, %.40q, are not in the notebook.", key)
		}
		if err := data.check(); err != nil {
			return cell, nil, err
		}
		if cell.Classifies() {
			data.nameClasses()
		}
		data.Points, _ = data.Recomputed(data.Points)
		sets[key] = data
	}
	sets.Attach(nil, nil)
	if err := cell.normalizeInputs(sets); err != nil {
		return cell, nil, err
	}
	err = cmp.Or(cell.normalizeFits(sets[cell.Data]), cell.normalizeFigure(), cell.normalizeStudy(),
		cell.checkTasks(), cell.Study.checkSolving(), cell.checkActivity(), cell.checkNotes(), cell.checkSteps())
	return cell, sets, err
}

func (d Data) check() error {
	if len(d.Points) > models.MaxPoints {
		return tooLarge("A cell holds at most %s points, and this one has %d.", notation.Thousands(models.MaxPoints), len(d.Points))
	}
	for i := range d.Points {
		p := &d.Points[i]
		if !within(models.MaxCoordinate, p.X, p.Y) {
			return invalid("Point %d has a coordinate beyond ±%s.", i+1, notation.Brief(models.MaxCoordinate))
		}
		if classes := max(2, len(d.Classes)); p.Class < 0 || p.Class >= classes {
			return invalid("Point %d has class %d; these %d classes count from 0.", i+1, p.Class, classes)
		}
	}
	if v := d.View; v != nil && (!Line{v.X, v.Y}.within(maxViewBound) || v.X[0] > v.X[1] || v.Y[0] > v.Y[1]) {
		return invalid("A view runs from low to high, within ±%s.", notation.Brief(maxViewBound))
	}
	return cmp.Or(
		atMost("classes", len(d.Classes), models.MaxClasses),
		atMost("further inputs", len(d.InputLabels), models.MaxInputs-1),
		checkLengths(MaxNameLength, slices.Concat([]string{d.Name, d.XLabel, d.YLabel}, d.Classes, d.InputLabels)...),
		checkLengths(MaxTextLength, d.Credit),
		d.checkOrigin(),
	)
}

func (l Line) within(bound float64) bool { return within(bound, l.X[0], l.X[1], l.Y[0], l.Y[1]) }

func (c *Cell) normalizeFigure() error {
	c.Layout = cmp.Or(c.Layout, Overlaid)
	err := cmp.Or(
		oneOf("A layout", c.Layout, Overlaid, SideBySide),
		atMost("controls", len(c.Controls), maxControls),
		atMost("classes in a machine", len(c.Machine), 2),
		atMost("things to show", len(c.Show), maxNames),
	)
	if c.Classifies() {
		c.Residuals, c.MyLine = "", nil
		if b := c.MyBoundary; err == nil && b != nil && (!b.within(maxViewBound) || !within(maxViewBound, b.Margin)) {
			return invalid("My boundary and its margin must be within ±%s.", notation.Brief(maxViewBound))
		}
		return err
	}
	c.MyBoundary, c.Residuals = nil, cmp.Or(c.Residuals, "lines")
	if l := c.MyLine; l != nil && (l.X[1]-l.X[0] < shortestRun || !l.within(maxViewBound)) {
		return invalid("My line needs a left end and a right end, within ±%s.", notation.Brief(maxViewBound))
	}
	return cmp.Or(err, oneOf("Residuals", c.Residuals, "lines", "squares", "none"))
}

func (c Cell) checkTasks() error {
	if err := atMost("tasks", len(c.Tasks), MaxTasks); err != nil {
		return err
	}
	for _, task := range c.Tasks {
		if len(task.Conditions) == 0 {
			return invalid("A task needs a condition.")
		}
		err := cmp.Or(checkLengths(MaxTextLength, task.Text), atMost("conditions", len(task.Conditions), MaxConditions))
		for _, condition := range task.Conditions {
			err = cmp.Or(err, checkLengths(MaxNameLength, condition.Measure),
				oneOf("A condition", condition.Is, AtMost, AtLeast))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func oneOf(what, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return invalid("%s is one of %s, not %.40q.", what, strings.Join(allowed, ", "), value)
}

func atMost(what string, count, limit int) error {
	if count > limit {
		return invalid("There can be at most %d %s, not %d.", limit, what, count)
	}
	return nil
}

func checkLengths(limit int, texts ...string) error {
	for _, text := range texts {
		if len(text) > limit && utf8.RuneCountInString(text) > limit {
			return tooLarge("The text that begins %.20q is longer than %d characters.", text, limit)
		}
	}
	return nil
}

// within is false for NaN.
func within(bound float64, values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) <= bound) {
			return false
		}
	}
	return true
}
