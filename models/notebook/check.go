package notebook

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"marginalia/models"
)

const maxViewBound = 10 * models.MaxCoordinate

var identifier = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

func (n *Notebook) normalize() error {
	if len(n.Cells) > MaxCells {
		return tooLarge("A notebook holds at most %d cells, and this one has %d.", MaxCells, len(n.Cells))
	}
	if err := checkLengths(MaxNameLength, n.Title); err != nil {
		return err
	}
	if n.Lesson != "" && !identifier.MatchString(n.Lesson) {
		return invalid("%.40q is not the name of a lesson.", n.Lesson)
	}
	if n.Cells == nil {
		return invalid("The notebook is damaged: it has no list of cells.")
	}
	if n.Data == nil {
		n.Data = map[string]Data{}
	}
	total := 0
	for _, data := range n.Data {
		total += len(data.Points)
	}
	if total > MaxPoints {
		return tooLarge("A notebook holds at most 75,000 points, and this one has %d.", total)
	}
	seen := map[string]bool{}
	for i := range n.Cells {
		cell := &n.Cells[i]
		data, found := n.Data[cell.Data]
		err := Normalize(cell, &data)
		switch {
		case seen[cell.ID]:
			err = invalid("Its id %.40q is taken by an earlier cell.", cell.ID)
		case cell.HasFigure() && !found:
			err = invalid("Its points, %.40q, are not in the notebook.", cell.Data)
		}
		if refusal, ok := errors.AsType[*models.Error](err); ok {
			return models.Errorf(refusal.Code, "Cell %d: %s", i+1, refusal.Message)
		}
		seen[cell.ID] = true
		if cell.HasFigure() {
			n.Data[cell.Data] = data
		}
	}
	return nil
}

// Normalize checks a cell and its points, and spells out every default.
func Normalize(cell *Cell, data *Data) error {
	if !identifier.MatchString(cell.ID) {
		return invalid("A cell's id is 1 to 40 letters, digits, - or _, not %.40q.", cell.ID)
	}
	err := first(
		oneOf("A cell's type", cell.Type, Regression, SVM, Text, Question),
		atMost("choices", len(cell.Choices), MaxChoices),
		checkLengths(MaxNameLength, append([]string{cell.Title}, cell.Choices...)...),
		checkLengths(MaxTextLength, cell.Text, cell.Answer, cell.Guess),
	)
	if err != nil || !cell.HasFigure() {
		return err
	}
	if err := data.check(); err != nil {
		return err
	}
	if cell.Type == SVM {
		data.nameClasses()
	}
	if cell.Params, err = spellOut(cell.Type, cell.Params, *data); err != nil {
		return err
	}
	return first(cell.normalizeFits(), cell.normalizePins(*data), cell.normalizeStudy(), cell.checkTasks())
}

func (d Data) check() error {
	if len(d.Points) > models.MaxPoints {
		return tooLarge("A cell holds at most 25,000 points, and this one has %d.", len(d.Points))
	}
	for i, p := range d.Points {
		if !within(models.MaxCoordinate, p.X, p.Y) {
			return invalid("Point %d has a coordinate beyond ±1e15.", i+1)
		}
		if p.Class != 0 && p.Class != 1 {
			return invalid("Point %d has class %d; a class is 0 or 1.", i+1, p.Class)
		}
	}
	if v := d.View; v != nil && (!within(maxViewBound, v.X[0], v.X[1], v.Y[0], v.Y[1]) || v.X[0] > v.X[1] || v.Y[0] > v.Y[1]) {
		return invalid("A view runs from low to high, within ±1e16.")
	}
	return first(
		atMost("classes", len(d.Classes), 2),
		checkLengths(MaxNameLength, append([]string{d.Name, d.XLabel, d.YLabel}, d.Classes...)...),
		checkLengths(MaxTextLength, d.Credit),
	)
}

func (c *Cell) normalizeFits() error {
	if c.Type == SVM {
		c.Fits, c.Residuals, c.MyLine = nil, "", nil
		return nil
	}
	if c.Fits == nil {
		c.Fits = []string{models.OLS, models.Ridge}
	}
	if c.Residuals == "" {
		c.Residuals = "lines"
	}
	for _, fit := range c.Fits {
		if err := oneOf("A fit", fit, regressionFits...); err != nil {
			return err
		}
	}
	if l := c.MyLine; l != nil && (l.X[1]-l.X[0] < 1e-110 || !within(maxViewBound, l.X[0], l.X[1], l.Y[0], l.Y[1])) {
		return invalid("My line needs a left end and a right end, within ±1e16.")
	}
	return oneOf("Residuals", c.Residuals, "lines", "squares", "none")
}

func (c *Cell) normalizePins(data Data) (err error) {
	if err := atMost("pins", len(c.Pins), MaxPins); err != nil {
		return err
	}
	allowed := regressionFits
	if c.Type == SVM {
		allowed = []string{models.SVM}
	}
	c.Pins = slices.Clone(c.Pins)
	for i, pin := range c.Pins {
		if c.Pins[i].Params, err = spellOut(c.Type, pin.Params, data); err != nil {
			return err
		}
		if err := oneOf("A pin's fit", pin.Fit, allowed...); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cell) normalizeStudy() error {
	s := &c.Study
	if s.Folds == 0 {
		s.Folds = 5
	}
	// What can be swept depends on the kernel, which may have changed since.
	if options := c.Sweepable(); !slices.Contains(options, s.Sweep) {
		s.Sweep = options[0]
	}
	switch {
	case s.Folds < 2 || s.Folds > MaxFolds:
		return invalid("Cross-validation takes 2 to %d folds, not %d.", MaxFolds, s.Folds)
	case s.TestShare < 0 || s.TestShare > 0.9:
		return invalid("The share of test points is between 0 and 0.9, not %g.", s.TestShare)
	case s.Probe != nil && !within(models.MaxCoordinate, *s.Probe):
		return invalid("The x to predict at must be within ±1e15.")
	case c.Tab == "":
		return nil
	}
	return oneOf("A tab", c.Tab, c.Tabs()...)
}

// spellOut returns a cell's parameters checked, and with every default filled in.
func spellOut(cellType string, given models.Params, data Data) (models.Params, error) {
	declared := cellParameters[cellType]
	params := models.Params{}
	for name, parameter := range declared {
		if parameter.Default != nil {
			params[name] = parameter.Default
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		parameter, known := declared[name]
		if !known {
			return nil, invalid("A %s cell has no parameter %.40q. It has: %s.", cellType, name, list(slices.Sorted(maps.Keys(declared))))
		}
		if err := parameter.Check(given[name]); err != nil {
			return nil, err
		}
		params[name] = given[name]
	}
	if _, set := params["gamma"]; !set {
		params["gamma"] = chooseGamma(cellType, data, params.Bool("standardize"))
	}
	return params, nil
}

func first(errs ...error) error {
	for _, err := range errs {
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
	return invalid("%s is one of %s, not %.40q.", what, list(allowed), value)
}

func atMost(what string, count, limit int) error {
	if count > limit {
		return invalid("There can be at most %d %s, not %d.", limit, what, count)
	}
	return nil
}

func checkLengths(limit int, texts ...string) error {
	for _, text := range texts {
		if utf8.RuneCountInString(text) > limit {
			return tooLarge("The text that begins %.20q is longer than %d characters.", text, limit)
		}
	}
	return nil
}

func within(bound float64, values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.Abs(v) > bound })
}
