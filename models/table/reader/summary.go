package reader

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
)

// A row is left out as a summary only where chance cannot explain its arithmetic. One that merely looks like a
// summary is kept and named.
const (
	mostSummaryRows, mostSummaryColumns = 12, 12
	// The chance of a coincidence at which there is none: for a row that has no label to bear it out, and one that has.
	unlikelyAlone, unlikelyLabelled = 3e-4, 2e-3
)

// statistics has the labels of each kind of summary, in lower case and without spaces.
var statistics = func() map[string]string {
	of := map[string]string{}
	for name, labels := range map[string]string{
		"total": "total totals grandtotal subtotal sum summe gesamt insgesamt ergebnis gesamtergebnis totale totaal " +
			"totalt totales suma somme summa razem celkem toplam yhteensä összesen всего итого 合計 合计 总计 합계 overall",
		"mean": "mean means average averages avg moyenne mittelwert durchschnitt " +
			"promedio média gemiddelde среднее 平均",
		"median":  "median mediana médiane",
		"spread":  "sd std stdev stddev standarddeviation deviation variance var se sem range",
		"count":   "count n",
		"minimum": "min minimum mínimo lowest",
		"maximum": "max maximum máximo highest",
		"whole":   "all world everyone combined",
		"full marks": "pointspossible possiblepoints outof maxpoints maximumpoints maxscore " +
			"maximumscore maxmarks fullmarks",
	} {
		for label := range strings.FieldsSeq(labels) {
			of[label] = name
		}
	}
	return of
}()

// entry is a row with numbers in it.
type entry struct {
	index       int
	line        int
	item        string    // see row.item
	values      []float64 // NaN where there is none
	label, says string    // a cell that names a statistic, and that statistic
	partly      bool      // it is but one word of the label
}

// isTelling says whether a label is one that hardly any pupil, town or product has.
func (e entry) isTelling() bool { return e.says == "total" || e.says == "mean" || e.says == "median" }

func (e *entry) readLabel(cell string) {
	if e.says != "" || len(cell) > 60 {
		return
	}
	e.says = statistics[spelling.Fold(cell)]
	for word := range strings.FieldsSeq(cell) {
		if part := (entry{says: statistics[spelling.Fold(word)]}); e.says == "" && part.isTelling() {
			e.says, e.partly = part.says, true
		}
	}
	if e.says != "" {
		e.label = cell
	}
}

// entries is empty for a table too long to look through.
func (r *job) entries() []entry {
	var numeric, worded []int
	for j := range r.columns {
		if c := &r.columns[j]; c.isNumeric() && !c.isDate() && len(numeric) < mostSummaryColumns {
			numeric = append(numeric, j)
		}
		if len(r.columns[j].words) > 0 && len(worded) < mostSummaryColumns {
			worded = append(worded, j)
		}
	}
	index, all := -1, make([]entry, 0, len(r.columns[0].cells)+1)
	for row := range r.grid.rows {
		if index++; index > mostExamined {
			return nil
		}
		e := entry{index: index, line: row.line, item: row.item, values: make([]float64, len(numeric))}
		for i, j := range numeric {
			e.values[i], _ = r.columns[j].value(row.cell(j))
		}
		for _, j := range worded {
			e.readLabel(row.cell(j))
		}
		if row.fault == "" && lists.Count(e.values, math.IsNaN) < len(numeric) {
			all = append(all, e)
		}
	}
	return all
}

// setSummariesAside gives the summary rows a fault, and says whether there are any.
func (r *job) setSummariesAside() bool {
	if r.verbatim || r.grid.sparse {
		return false
	}
	all := r.entries()
	certain, suspect := findSummaries(all)
	var left, kept []string
	faults := map[int]string{}
	for _, e := range lists.Keep(all, func(e entry) bool { return certain[e.index] != "" || suspect[e.index] }) {
		name := cmp.Or(e.item, lineRange(e.line, e.line))
		if e.label != "" {
			name += " (" + quote(e.label) + ")"
		}
		switch {
		case certain[e.index] != "" && !r.Overrules(readSummaries):
			left, faults[e.index] = append(left, name), certain[e.index]
		case suspect[e.index] && r.Overrules(keptRows):
			faults[e.index] = "left out as a summary, as was asked"
		case suspect[e.index]:
			kept = append(kept, name)
		}
	}
	if left != nil {
		r.imp.warn(readSummaries, "Left out, as a total or summary of the other rows: %s.", list(left))
	}
	if kept != nil {
		r.imp.warn(keptRows, "Kept, though it may be a total or summary of the other rows: %s.", list(kept))
	}
	r.grid.rows = edited(r.grid.rows, func(index int, one *row) { one.fault = cmp.Or(faults[index], one.fault) })
	return len(faults) > 0
}

// findSummaries maps the index of each row that is surely a summary to the reason, and marks those that may be one.
func findSummaries(all []entry) (certain map[int]string, suspect map[int]bool) {
	certain, suspect = findSubtotals(all), map[int]bool{}
	for _, e := range all {
		if e.says == "full marks" {
			certain[e.index] = "the full marks"
		}
	}
	rows := lists.Keep(all, func(e entry) bool { return certain[e.index] == "" })
	if len(rows) < 3 {
		return certain, suspect
	}
	top, end := 0, len(rows)
	if rows[0].isTelling() || rows[0].says == "whole" {
		top = 1
	}
	for at := max(top+2, end-mostSummaryRows); at < end; at++ {
		if judgeBlock(rows[at:], rows[top:at], certain) {
			end = at
		}
	}
	if top == 1 {
		judgeBlock(rows[:1], rows[1:end], certain)
	}
	for i, e := range rows {
		atEdge := i >= end-3
		last := atEdge && !slices.ContainsFunc(rows[min(i+1, end):end], func(e entry) bool { return e.says == "" })
		switch {
		case certain[e.index] != "":
		case i >= end, e.says == "total" && !e.partly, (i == 0 || last) && (e.isTelling() || e.says == "whole"):
			suspect[e.index] = e.says != "" || i < end+3
		case i == 0 && end > 3:
			suspect[e.index] = judge(e, rows[1:end]).chance <= unlikelyLabelled
		case atEdge && i >= 3:
			v := judge(e, rows[:i])
			suspect[e.index] = v.chance <= unlikelyLabelled ||
				last && v.matched == v.filled && (v.filled > 1 && v.telling > 0 || e.says != "") ||
				suspect[rows[i-1].index] && (e.says != "" || v.isFiner)
		}
	}
	return certain, suspect
}

// findSubtotals takes rows that say so, and hold the sums of the rows since the last such. One alone is no evidence.
func findSubtotals(all []entry) map[int]string {
	found, start, longest := map[int]string{}, 0, 0
	for i, e := range all {
		if e.says != "total" {
			continue
		}
		if v := judge(e, all[start:i]); v.sums > 0 && v.sums >= min(2, v.filled) {
			found[e.index], longest = "a subtotal of the rows above", max(longest, i-start)
		}
		start = i + 1
	}
	if len(found) < 2 || longest < 2 {
		clear(found)
	}
	return found
}

// judgeBlock marks the rows of a block that hold what they say of the body, if the first does and that is no chance.
func judgeBlock(block, body []entry, certain map[int]string) bool {
	holds, named, sure := map[int]string{}, map[string]bool{}, false
	for i, e := range block {
		var v verdict
		if e.says != "" || len(block) == 1 {
			v = judge(e, body)
		}
		whole := v.filled > 0 && v.matched == v.filled
		switch {
		case e.says == "total" && (v.sums >= 2 || v.sums > 0 && whole):
			sure = true
		case e.says != "" && whole:
			sure = sure || v.chance <= unlikelyLabelled
		case whole && v.sums == v.filled && v.telling >= 2 && len(body) >= 4 && v.chance <= unlikelyAlone:
			sure = true
		case i == 0:
			return false
		default:
			continue
		}
		name := cmp.Or(strings.Replace(e.says, "whole", "total", 1), "total")
		holds[e.index], named[name] = "the "+name+" of the other rows", true
	}
	if sure = sure || len(named) > 1 && len(holds) == len(block) && len(body) > 2; sure {
		maps.Copy(certain, holds)
	}
	return sure
}

// verdict counts a row's values, those that are a statistic of the body, and of these the sums and the telling ones.
type verdict struct {
	filled, matched, sums, telling int
	isFiner                        bool    // some value has more decimals than its column
	chance                         float64 // that an ordinary row would match so
}

func judge(e entry, body []entry) verdict {
	v := verdict{chance: 1}
	var summed [][]float64
	for j, value := range e.values {
		column := slices.DeleteFunc(lists.Map(body, func(other entry) float64 { return other.values[j] }), math.IsNaN)
		if math.IsNaN(value) || len(column) == 0 {
			continue
		}
		v.filled++
		chance, decimals := 1.0, decimalsOf(column...)
		finer := decimalsOf(value) > decimals
		isSum := math.Abs(value-floats.Sum(column)) <= 1e-9*math.Abs(value)
		// A rounded statistic shows a decimal more than its column, or two.
		shown := math.Pow10(-max(decimalsOf(value), min(decimals+1, 2)))
		isStatistic := slices.ContainsFunc(statisticsOf(e.says, column),
			func(want float64) bool { return math.Abs(value-want) <= 0.5001*shown })
		switch v.isFiner = v.isFiner || finer; {
		case isSum && slices.Contains([]string{"", "total", "whole"}, e.says):
			chance, summed, v.sums = chanceOfSum(column, summed), append(summed, column), v.sums+1
		case !isStatistic || e.says == "" && !finer || !e.isTelling() && extentOf(column).width() == 0:
			continue
		case e.says != "minimum" && e.says != "maximum" && e.says != "count": // any row can hold those
			chance = min(1, math.Pow10(-max(decimals, decimalsOf(value)))/extentOf(column).width())
		}
		if v.matched, v.chance = v.matched+1, v.chance*chance; chance < 0.5 {
			v.telling++
		}
	}
	return v
}

func statisticsOf(name string, column []float64) []float64 {
	n := len(column)
	switch name {
	case "median":
		return []float64{num.Median(column)}
	case "spread":
		sample, whole := stat.Variance(column, nil), stat.PopVariance(column, nil)
		return []float64{sample, whole, math.Sqrt(sample), math.Sqrt(whole), math.Sqrt(sample / float64(n)),
			extentOf(column).width()}
	case "count":
		return []float64{float64(n)}
	case "minimum":
		return []float64{slices.Min(column)}
	case "maximum":
		return []float64{slices.Max(column)}
	}
	return []float64{stat.Mean(column, nil)}
}

// chanceOfSum is about the chance that a further value of a column is its sum, given that the other columns' are.
// It is the column's step over the range in which the value could lie.
func chanceOfSum(column []float64, others [][]float64) float64 {
	scale, step := math.Pow10(decimalsOf(column...)), 0.0
	for _, v := range column {
		for next := math.Abs(math.Round(v * scale)); next > 0 && !math.IsInf(next, 0); { // Euclid's algorithm
			step, next = next, math.Mod(step, next)
		}
	}
	step /= scale
	sum := floats.Sum(column)
	room := math.Abs(sum)
	switch {
	case room == 0, slices.IsSorted(column) && room <= 200*step: // such as 1, 2, 3, 4, 10
		return 1
	case slices.IsSorted(column) && column[len(column)-1] > 0.45*room: // such as 1, 1, 2, 4, 8
		return 0.4
	case others == nil: // a value so far past the largest is the rarer, as in Pareto's law
		room *= max(1, room/floats.Norm(column, math.Inf(1)))
	}
	for _, other := range others { // where two columns are proportional, one sum brings the other
		if len(other) == len(column) && floats.Sum(other) != 0 {
			off := floats.AddScaledTo(make([]float64, len(column)), column, -sum/floats.Sum(other), other)
			room = min(room, 2.5*floats.Norm(off, 2))
		}
	}
	return min(1, step/room)
}

// decimalsOf counts the decimals that some values need.
func decimalsOf(values ...float64) (decimals int) {
	const most, noise = 9, 1e-13
	for _, v := range values {
		for ; decimals < most; decimals++ {
			if scaled := v * math.Pow10(decimals); math.Abs(scaled-math.Round(scaled)) <= noise*math.Abs(scaled) {
				break
			}
		}
	}
	return decimals
}
