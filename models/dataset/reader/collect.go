package reader

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/dataset/internal/spelling"
)

// mostSkipped bounds the list of skipped lines; a warning gives the full count.
const mostSkipped = 1000

// A sample is drawn from this stream of PCG's raw output, so that a seed means the same under every version of Go.
const sampleStream = 0x9e3779b97f4a7c15

// collector turns the rows of a table into imp.Points.
type collector struct {
	choice
	imp     *Import
	table   *table
	columns []columnProfile
	opts    Options

	axes     [2]axis
	lastLine int // of the last row with a value for x or y
	skipped  int
}

func (c *collector) collect(ctx context.Context) error {
	if err := c.settleSpelling(ctx); err != nil {
		return err
	}
	renamed := map[string]string{}
	if c.imp.Class >= 0 {
		var err error
		if renamed, err = c.settleClasses(ctx); err != nil {
			return err
		}
	}
	renamed[""] = ""
	if err := c.gather(ctx, renamed); err != nil {
		return err
	}
	imp := c.imp
	switch {
	case imp.Rows == 0 && len(imp.Skipped) > len(c.table.above):
		first := imp.Skipped[len(c.table.above)]
		return invalid("No row could be used. On line %d, %s.", first.Line, first.Reason)
	case imp.Rows == 0:
		return invalid("The table has no rows.")
	case imp.Rows > models.MaxPoints && !c.opts.Sample:
		imp.Points = []models.Point{}
		return tooLarge("The table has %d usable rows, and the most is %d. Take a random sample of them.", imp.Rows, models.MaxPoints)
	case imp.Rows > models.MaxPoints:
		imp.warn("sampled", "%d of the %d usable rows were drawn at random, with seed %d.", models.MaxPoints, imp.Rows, c.opts.Seed)
	}
	imp.Standardize = imp.Class >= 0 && scalesDiffer(imp.Points)
	return nil
}

// each makes one pass over the rows, and stops when ctx does.
func (c *collector) each(ctx context.Context, visit func(row) error) error {
	for r := range c.table.rows {
		if err := visit(r); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *collector) settleSpelling(ctx context.Context) error {
	for i, j := range []int{c.imp.X, c.imp.Y} {
		c.axes[i] = axis{name: c.imp.Columns[j], column: j, isDate: c.columns[j].isDate(), stored: c.table.stored}
	}
	err := c.each(ctx, func(r row) error {
		for i := range c.axes {
			if cell := r.cell(c.axes[i].column); r.fault == "" && cell != "" {
				c.axes[i].observe(cell)
				c.lastLine = r.line
			}
		}
		return nil
	})
	var file evidence
	for j := range c.columns {
		if c.columns[j].isNumeric() && !c.table.stored {
			file.only[spelling.DecimalPoint] += c.columns[j].marks.only[spelling.DecimalPoint]
			file.only[spelling.DecimalComma] += c.columns[j].marks.only[spelling.DecimalComma]
		}
	}
	for i := range c.axes {
		if c.exported {
			c.axes[i].compact = 0
		}
		c.axes[i].settle(file, c.table.separator, c.opts, c.imp)
	}
	c.imp.XDate, c.imp.YDate = c.axes[0].isDate || c.axes[0].isCompact, c.axes[1].isDate || c.axes[1].isCompact
	return err
}

func (c *collector) settleClasses(ctx context.Context) (map[string]string, error) {
	var classes classCounter
	unclassed := 0
	err := c.each(ctx, func(r row) error {
		p, fault := c.point(r)
		if fault.reason == noClass {
			unclassed++
		}
		if p.Class == "" {
			return nil
		}
		return classes.add(p.Class)
	})
	if err != nil {
		return nil, err
	}
	if unclassed > 0 && c.guessedClass {
		c.imp.warn("missing_class", "%s was taken for the class, which left out %s without one.", quote(c.imp.Columns[c.imp.Class]), counted(unclassed, "row"))
	}
	c.imp.Classes = classes.counts
	return c.imp.pickClasses(c.opts)
}

// fault is why a row gives no point. It is worded only if it is listed.
type fault struct {
	reason string
	axis   *axis // whose cell it is about, if any
}

const noClass = "the class is missing"

func (c *collector) point(r row) (models.Point, fault) {
	if r.fault != "" {
		return models.Point{}, fault{reason: r.fault}
	}
	if c.isSummary(r) {
		return models.Point{}, fault{reason: "a summary of the rows above"}
	}
	var at [2]float64
	for i := range c.axes {
		var problem string
		if at[i], problem = c.axes[i].read(r.cell(c.axes[i].column)); problem != "" {
			return models.Point{}, fault{problem, &c.axes[i]}
		}
	}
	p := models.Point{X: at[0], Y: at[1], Class: spelling.ClassName(r.cell(c.imp.Class))}
	if c.imp.Class >= 0 && p.Class == "" && (!c.exported || r.cell(c.imp.Class) != "") {
		return models.Point{}, fault{reason: noClass}
	}
	return p, fault{}
}

var summaryPattern = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|median|moyenne|mittelwert|std|sd|stdev|min|max):?$`)

// isSummary spots a last row such as "Total, 10, 20", unless its word is a value that other rows share.
func (c *collector) isSummary(r row) bool {
	const lastRows = 6
	if r.line <= c.lastLine-lastRows || c.table.sparse {
		return false
	}
	j := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	return j >= 0 && j < len(c.columns) && summaryPattern.MatchString(r.cells[j]) && c.columns[j].distinct[r.cells[j]] <= 1
}

// gather keeps every point or, past models.MaxPoints, a uniform sample (Vitter's algorithm R) in file order.
func (c *collector) gather(ctx context.Context, renamed map[string]string) error {
	type numbered struct {
		line  int
		point models.Point
	}
	var kept []numbered
	imp, random := c.imp, rand.NewPCG(c.opts.Seed, sampleStream)
	err := c.each(ctx, func(r row) error {
		p, fault := c.point(r)
		if fault.reason != "" {
			c.skip(r, fault)
			return nil
		}
		var wanted bool
		if p.Class, wanted = renamed[p.Class]; !wanted {
			return nil
		}
		p.Outlier, p.Test = c.mark(r, c.outlier), c.mark(r, c.test)
		if imp.Rows++; imp.Rows <= models.MaxPoints {
			kept = append(kept, numbered{r.line, p})
		} else if slot := int(float64(random.Uint64()>>11) / (1 << 53) * float64(imp.Rows)); slot < len(kept) {
			kept[slot] = numbered{r.line, p}
		}
		return nil
	})
	slices.SortFunc(kept, func(a, b numbered) int { return cmp.Compare(a.line, b.line) })
	for _, k := range kept {
		imp.Points = append(imp.Points, k.point)
	}
	if c.skipped > mostSkipped {
		imp.warn("many_skipped", "%d lines were skipped; the first %d are listed.", c.skipped, mostSkipped)
	}
	return err
}

func (c *collector) skip(r row, f fault) {
	if f.reason == anotherTable {
		c.warnOnce("another_table", "Another table starts above line %d, and was not read.", r.line)
	}
	if c.skipped++; c.skipped > mostSkipped {
		return
	}
	if f.axis != nil {
		f.reason = f.axis.explain(r.cell(f.axis.column), f.reason)
	}
	c.imp.Skipped = append(c.imp.Skipped, Skipped{r.line, f.reason})
}

func (c *collector) mark(r row, column int) bool {
	if column < 0 {
		return false
	}
	marked, ok := readMark(r.cell(column))
	if !ok {
		c.warnOnce("unknown_mark", "On line %d, %s in %s is neither yes nor no, so the point was not marked.", r.line, quote(r.cell(column)), quote(c.imp.Columns[column]))
	}
	return marked
}

func (c *collector) warnOnce(code, format string, args ...any) {
	if !slices.ContainsFunc(c.imp.Warnings, func(w models.Warning) bool { return w.Code == code }) {
		c.imp.warn(code, format, args...)
	}
}

// scalesDiffer says whether one coordinate spreads ten times as far as the other.
func scalesDiffer(points []models.Point) bool {
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	sx, sy := stat.PopStdDev(xs, nil), stat.PopStdDev(ys, nil)
	return math.Min(sx, sy) > 0 && math.Max(sx, sy) >= 10*math.Min(sx, sy)
}
