package dense

// leastRemainder is the share of its column's size that an entry must keep, once the earlier columns are
// taken out of it, to count as more than rounding error. It is squared.
const leastRemainder = 1e-22

// A Triangle solves least squares a row at a time, by Givens rotations without square roots (Gentleman, 1973).
// It is for searches, which need many quick fits of a few columns.
type Triangle struct {
	// Squares is the sum of the squared residuals so far.
	Squares float64

	columns int
	// numbers holds for each column its weight, its largest square and its row of the unit triangle, which
	// ends in the target; and then room for a row.
	numbers []float64
}

// NewTriangle returns the fit of no rows.
func NewTriangle(columns int) *Triangle {
	return &Triangle{columns: columns, numbers: make([]float64, (columns+1)*(columns+3))}
}

// Reset forgets every row.
func (t *Triangle) Reset() {
	t.Squares = 0
	clear(t.numbers)
}

// Set makes t a copy of another of the same size.
func (t *Triangle) Set(other *Triangle) {
	t.Squares = other.Squares
	copy(t.numbers, other.numbers)
}

func (t *Triangle) part(j int) []float64 { return t.numbers[j*(t.columns+3):][:t.columns+3] }

// Add takes in a row, whose last entry is its target.
func (t *Triangle) Add(row []float64) {
	rest, weight := t.part(t.columns)[:t.columns+1], 1.0
	copy(rest, row)
	for j := range t.columns {
		part, v := t.part(j), rest[j]
		if square := row[j] * row[j]; square > part[1] {
			part[1] = square
		}
		gained := weight * v * v
		if gained == 0 || part[0] == 0 && gained <= leastRemainder*part[1] {
			continue
		}
		total := part[0] + gained
		kept, taken := part[0]/total, weight*v/total
		part[0], weight = total, weight*kept
		later := rest[j+1:]
		upper := part[j+3:][:len(later)]
		for k, u := range later {
			later[k], upper[k] = u-v*upper[k], kept*upper[k]+taken*u
		}
	}
	t.Squares += weight * rest[t.columns] * rest[t.columns]
}

// Solve sets weights to the best ones. A column that the rows do not determine gets 0.
func (t *Triangle) Solve(weights []float64) {
	for j := t.columns - 1; j >= 0; j-- {
		upper := t.part(j)[2:]
		weights[j] = upper[t.columns]
		for k := j + 1; k < t.columns; k++ {
			weights[j] -= upper[k] * weights[k]
		}
	}
}
