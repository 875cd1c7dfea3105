package reader

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/internal/spelling"
)

// mostFeatures bounds the columns of a LIBSVM file, whose indices can run to billions.
const mostFeatures = 1000

var libsvmLine = regexp.MustCompile(`^\s*[^\s:,;]+(\s+qid:\d+)?(\s+\d+:[-+.\deE]+)+\s*$`)

// isLIBSVM looks for lines such as "+1 1:0.5 3:2".
func isLIBSVM(text string) bool {
	matches, others, clocks := 0, 0, 0
	for r := range textLines(text[:min(len(text), 1<<16)], "#") {
		switch {
		case libsvmLine.MatchString(r.text):
			matches++
			if clockRow.MatchString(r.text) {
				clocks++
			}
		case len(strings.Fields(r.text)) > 1:
			others++
		}
		if matches+others == 50 {
			break
		}
	}
	return matches > 0 && matches >= others && clocks < matches
}

// clockRow is a value and times of day, as in "5 12:30", which only resembles LIBSVM.
var clockRow = regexp.MustCompile(`^\s*\S+\s+\d\d:[0-5]\d\s*$`)

// scanFeatures passes a line's features to visit, and returns its label and its first malformed field.
func scanFeatures(line string, visit func(index int, value string)) (label, malformed string) {
	for field := range strings.FieldsSeq(line) {
		key, value, ok := strings.Cut(field, ":")
		if label == "" || key == "qid" {
			label = cmp.Or(label, field)
			continue
		}
		index, err := strconv.Atoi(key)
		if !ok || err != nil || index < 0 {
			return label, field
		}
		visit(index, value)
	}
	return label, ""
}

// libsvmTable has the columns x1, x2, … and label. A feature that a line leaves out is 0.
func libsvmTable(text string, opts Options) *grid {
	t := &grid{stored: true, sparse: true}
	indices, complete := featureIndices(text, opts)
	if !complete {
		t.warn("columns_left_out",
			"Only the features up to x%d are listed. Ask for a later one by its name.", mostFeatures)
	}
	columnOf := map[int]int{}
	for column, index := range indices {
		columnOf[index] = column
		t.names = append(t.names, "x"+strconv.Itoa(index))
	}
	t.names = append(t.names, "label")
	cells := slices.Repeat([]string{"0"}, len(t.names))
	var filled []int // by the line before
	t.rows = edited(textLines(text, "#"), func(_ int, r *row) {
		for _, column := range filled {
			cells[column] = "0"
		}
		filled = filled[:0]
		label, malformed := scanFeatures(r.text, func(index int, value string) {
			if column, ok := columnOf[index]; ok {
				cells[column], filled = value, append(filled, column)
			}
		})
		if r.cells, cells[len(indices)] = cells, label; malformed != "" {
			r.fault = quote(malformed) + " is not index:value"
		} else if !strings.Contains(r.text, ":") && spelling.KindOf(label) != spelling.Value {
			r.fault = notARow
		}
	})
	return t
}

// featureIndices lists the features up to mostFeatures, and of the later ones
// those that were asked for and the first few met.
func featureIndices(text string, opts Options) (indices []int, complete bool) {
	asked := map[int]bool{}
	for _, name := range append(opts.askedColumns(), items(opts.Inputs, nil)...) {
		asked[spelling.Integer(strings.TrimPrefix(spelling.Fold(name), "x"))] = true
	}
	lowest, highest, later := 1, 0, map[int]bool{}
	complete = true
	for r := range textLines(text, "#") {
		scanFeatures(r.text, func(index int, _ string) {
			switch {
			case index <= mostFeatures:
				lowest, highest = min(lowest, index), max(highest, index)
			case asked[index] || len(later) < 10:
				later[index] = true
			case !later[index]:
				complete = false
			}
		})
	}
	for index := lowest; index <= highest; index++ {
		indices = append(indices, index)
	}
	return append(indices, slices.Sorted(maps.Keys(later))...), complete
}
