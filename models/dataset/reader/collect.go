package reader

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
)

const (
	// mostSkipped bounds the list of skipped lines; a warning gives the full count.
	mostSkipped = 1000
	// A sample is drawn from this stream of PCG's raw output, so that a seed means the same under every version of Go.
	sampleStream = 0x9e3779b97f4a7c15
)

// collector turns the rows of a table into imp.Points.
type collector struct {
	choice
	imp     *Import
	table   *table
	columns []columnProfile
	opts    Options

	axes           []axis // x, y and the further inputs
	summaryWarning models.Warning
	skipped        int
	firstFault     Skipped
}

func (c *collector) collect(ctx context.Context) error {
	renamed, err := c.settleClasses(ctx)
	if err != nil {
		return err
	}
	if err := c.gather(ctx, renamed); err != nil {
		return err
	}
	imp := c.imp
	switch {
	case imp.Rows == 0 && strings.HasSuffix(c.firstFault.Reason, notCalculated):
		return invalid("No row could be used. On line %d, %s. %s", c.firstFault.Line, c.firstFault.Reason,
			formulaAdvice)
	case imp.Rows == 0 && c.skipped > 0:
		return invalid("No row could be used. On line %d, %s.", c.firstFault.Line, c.firstFault.Reason)
	case imp.Rows == 0:
		return invalid("The table has no rows.")
	case imp.Rows > models.MaxPoints && !c.opts.Sample:
		imp.Points = []models.Point{}
		return tooLarge("The table has %d usable rows, and the most is %d. Take a random sample of them.", imp.Rows,
			models.MaxPoints)
	case imp.Rows > models.MaxPoints:
		imp.warn("sampled", "%d of the %d usable rows were drawn at random, with seed %d.", models.MaxPoints, imp.Rows,
			c.opts.Seed)
	}
	imp.Standardize = imp.Class >= 0 && scalesDiffer(imp.Points)
	imp.SuitsLog[0] = c.axes[0].suitsLog(imp.Points, func(p models.Point) float64 { return p.X })
	imp.SuitsLog[1] = c.axes[1].suitsLog(imp.Points, func(p models.Point) float64 { return p.Y })
	return nil
}

// each makes one pass over the rows, and stops when ctx does.
func (c *collector) each(ctx context.Context, visit func(index int, r row) error) error {
	index := 0
	for r := range c.table.rows {
		if err := visit(index, r); err != nil {
			return err
		}
		index++
	}
	return ctx.Err()
}

func (c *collector) newAxis(j int) axis {
	column := &c.columns[j]
	a := axis{name: c.imp.Columns[j], column: j, form: column.form, unit: column.units.common(), stored: c.table.stored,
		verbatim: c.verbatim}
	if c.exported && a.form == compactForm {
		a.form = numberForm
	}
	return a
}

// fileMarks is the evidence of the decimal mark in all columns.
func (c *collector) fileMarks() *evidence {
	var file evidence
	for j := range c.columns {
		if c.columns[j].isNumeric() && !c.table.stored {
			file.only[spelling.DecimalPoint] += c.columns[j].marks.only[spelling.DecimalPoint]
			file.only[spelling.DecimalComma] += c.columns[j].marks.only[spelling.DecimalComma]
		}
	}
	return &file
}

func (c *collector) settleSpelling(ctx context.Context) error {
	imp := c.imp
	for _, j := range slices.Concat([]int{imp.X, imp.Y}, imp.Inputs) {
		if c.columns[j].mixesUnits() {
			return mixedUnits(imp.Columns[j], c.columns[j].units.names())
		}
		c.axes = append(c.axes, c.newAxis(j))
	}
	err := c.each(ctx, func(_ int, r row) error {
		if r.fault != "" {
			return nil
		}
		for i := range c.axes {
			if cell := r.cell(c.axes[i].column); cell != "" {
				c.axes[i].observe(cell)
			}
		}
		return c.checkDecoded(r)
	})
	if err != nil {
		return err
	}
	for i := range c.axes {
		c.axes[i].settle(*c.fileMarks(), c.table.separator, c.opts, imp)
	}
	return c.describeAxes()
}

// checkDecoded refuses a row whose values would be wrong, or would merge with others.
func (c *collector) checkDecoded(r row) error {
	if !c.table.undecodable {
		return nil
	}
	for _, j := range slices.Concat([]int{c.imp.X, c.imp.Y, c.imp.Class, c.outlier}, c.imp.Inputs) {
		if strings.Contains(r.cell(j), spelling.Undecodable) {
			return invalid("On line %d, %s in %s could not be decoded as %s. %s",
				r.line, quote(r.cell(j)), quote(c.imp.Columns[j]), cmp.Or(c.opts.Encoding, "UTF-8"), encodingAdvice)
		}
	}
	return nil
}

// describeAxes gives the set its labels and scales.
func (c *collector) describeAxes() error {
	imp := c.imp
	var labels []string
	for i := range c.axes {
		a := &c.axes[i]
		name := cmp.Or(c.columns[a.column].name, a.name)
		labels = append(labels, a.label(spelling.Unmarked(name)))
		if i >= 2 {
			continue
		}
		asked := slices.Contains(items(c.opts.Log, nil), []string{"x", "y"}[i])
		if asked && a.form > unitForm {
			return invalid("%s holds dates or times, which have no log scale.", quote(a.name))
		}
		a.log = asked || c.opts.Log == nil && a.form == numberForm && strings.HasSuffix(name, spelling.LogMark)
	}
	x, y := &c.axes[0], &c.axes[1]
	imp.XLabel, imp.YLabel = labels[0], labels[1]
	imp.InputLabels = append(imp.InputLabels, labels[2:]...)
	imp.XDate, imp.YDate = x.form == dateForm || x.form == compactForm, y.form == dateForm || y.form == compactForm
	imp.XTime, imp.YTime, imp.XLog, imp.YLog = x.form == clockForm, y.form == clockForm, x.log, y.log
	return nil
}

// fault is why a row gives no point. It is worded only if it is listed.
type fault struct {
	reason string
	axis   *axis // whose cell it is about, if any
}

const noClass = "the class is missing"

// coordinates fills in the row's values, one for each axis.
func (c *collector) coordinates(r row, values []float64) fault {
	if r.fault != "" {
		return fault{reason: r.fault}
	}
	for i := range c.axes {
		var problem string
		if values[i], problem = c.axes[i].read(r.cell(c.axes[i].column)); problem != "" {
			return fault{problem, &c.axes[i]}
		}
	}
	return fault{}
}

func (c *collector) class(r row) (string, fault) {
	if c.imp.Class < 0 {
		return "", fault{}
	}
	cell := r.cell(c.imp.Class)
	class := spelling.ClassName(cell)
	switch {
	case cell == spelling.Uncalculated:
		return "", fault{reason: "the class " + notCalculated}
	case cell == "NA" && c.columns[c.imp.Class].naIsClass:
		return cell, fault{}
	case class == "" && (!c.exported || cell != ""):
		return "", fault{reason: noClass}
	}
	return class, fault{}
}

// gather keeps every point or, past models.MaxPoints, a uniform sample (Vitter's algorithm R) in file order.
func (c *collector) gather(ctx context.Context, renamed map[string]string) error {
	type numbered struct {
		index int
		point models.Point
	}
	var kept []numbered
	imp, random, values := c.imp, rand.NewPCG(c.opts.Seed, sampleStream), make([]float64, len(c.axes))
	err := c.each(ctx, func(index int, r row) error {
		class, classFault := c.class(r)
		if fault := cmp.Or(c.coordinates(r, values), classFault); fault.reason != "" {
			c.skip(r, fault)
			return nil
		}
		class, wanted := renamed[class]
		if !wanted {
			return nil
		}
		if r.dittoed {
			imp.warnOnce(readDittos, "Ditto marks, as on line %d, were read as the value above them.", r.line)
		}
		p := models.Point{X: values[0], Y: values[1], Inputs: models.NewInputs(values[2:]...), Class: class}
		p.Outlier, p.Test = c.mark(r, c.outlier), c.mark(r, c.test)
		if imp.Rows++; imp.Rows <= models.MaxPoints {
			kept = append(kept, numbered{index, p})
		} else if slot := int(float64(random.Uint64()>>11) / (1 << 53) * float64(imp.Rows)); slot < len(kept) {
			kept[slot] = numbered{index, p}
		}
		return nil
	})
	slices.SortFunc(kept, func(a, b numbered) int { return cmp.Compare(a.index, b.index) })
	for _, k := range kept {
		imp.Points = append(imp.Points, k.point)
	}
	slices.SortStableFunc(imp.Skipped, func(a, b Skipped) int { return cmp.Compare(a.Line, b.Line) })
	if all := c.skipped + len(c.table.around); all > len(imp.Skipped) {
		imp.warn("many_skipped", "%d lines were skipped; the first %d are listed.", all, len(imp.Skipped))
	}
	return err
}

func (c *collector) skip(r row, f fault) {
	if f.reason == anotherTable {
		c.imp.warnOnce("another_table", "Another table starts above line %d, and was not read.", r.line)
	}
	if c.skipped++; c.skipped > 1 && len(c.imp.Skipped) >= mostSkipped {
		return
	}
	if f.axis != nil {
		f.reason = f.axis.explain(r.cell(f.axis.column), f.reason)
	}
	if r.item != "" {
		f.reason = r.item + ": " + f.reason
	}
	c.imp.Skipped = append(c.imp.Skipped, Skipped{r.line, f.reason})
	c.firstFault = cmp.Or(c.firstFault, Skipped{r.line, f.reason})
}

func (c *collector) mark(r row, column int) bool {
	if column < 0 {
		return false
	}
	marked, ok := readMark(r.cell(column))
	if !ok {
		c.imp.warnOnce("unknown_mark", "On line %d, %s in %s is neither yes nor no, so the point was not marked.",
			r.line, quote(r.cell(column)), quote(c.imp.Columns[column]))
	}
	return marked
}

// readMark reads a cell of the outlier or test column.
func readMark(cell string) (marked, ok bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "1,0", "true", "t", "yes", "y", "x", "*", "✓", "outlier", "wahr", "ja", "vrai", "oui":
		return true, true
	case "0", "0.0", "0,0", "false", "f", "no", "n", "inlier", "falsch", "nein", "faux", "non":
		return false, true
	}
	return false, spelling.IsMissing(cell)
}
