package reader

import (
	"slices"

	"marginalia/models/internal/spelling"
)

// likeliestClass returns −1 if no column will do. Unless a class is wanted, only
// one that is obvious and costs no row will.
func (c *chooser) likeliestClass(wanted bool) int {
	if c.exported && c.outlier == 3 && c.isFree(2) {
		return 2
	}
	if c.exported && !wanted {
		return -1
	}
	needed := 0
	for _, axis := range []int{c.imp.X, c.imp.Y} {
		if axis < 0 {
			needed++
		}
	}
	axes := slices.DeleteFunc(c.axisCandidates(), func(j int) bool { return c.rank(j) >= category })
	x, y, named := c.namedAxes()
	best, bestScore := -1, 0
	for j := range c.columns {
		column := &c.columns[j]
		if !c.isFree(j) || len(axes) <= needed && slices.Contains(axes, j) ||
			named && needed > 0 && (j == x || j == y) {
			continue
		}
		score := classScore(column, j == len(c.columns)-1)
		if (wanted || score >= obviousClass && column.unclassed == 0) && score > bestScore {
			best, bestScore = j, score
		}
	}
	return best
}

const obviousClass = 10

// classScore is 0 for a column that cannot be the class.
func classScore(column *columnProfile, last bool) int {
	classes := column.classCount()
	if classes == 0 || classes > mostClasses || column.isDate() {
		return 0
	}
	repeats := classes < column.rows-column.unclassed
	score := 0
	switch name := spelling.Fold(column.name); {
	case column.target && (column.category || !column.isNumeric()):
		score = 50
	case slices.Contains([]string{"class", "label", "target", "species", "category", "group", "outcome", "diagnosis"},
		name) && (!column.fractions || classes == 2):
		score = 30
	case classes == 1 || column.fractions && classes > 2 || !repeats && (classes > 2 || !last):
		return 0
	case !column.isNumeric(), column.category, classes == 2 && last && repeats:
		score = obviousClass
	case column.isIdentifier():
		return 0
	default:
		score = 1
	}
	for _, merit := range []bool{last, last, classes == 2, column.unclassed == 0, column.unclassed == 0} {
		if merit {
			score++
		}
	}
	return score
}
