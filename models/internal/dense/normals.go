package dense

import (
	"math"
	"slices"

	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

const (
	// leastNormalPivot is the share of its diagonal entry that each pivot must keep for normal equations to serve.
	leastNormalPivot = 1e-6
	// leastLeft is the share of each column's squares that must be left where some rows are taken from all.
	leastLeft = 1.0 / 64
)

// Normals solves least squares on subsets of some rows, one subset in each lane, by the normal equations. Like a
// Triangle it is for searches, and it is many times quicker where the columns are far from collinear.
type Normals struct {
	// Weights holds each column's weight, and then −1 for the target.
	Weights []vector.Lanes

	// rows holds each strip of the columns and the target.
	rows [][]vector.Lanes
	// systems holds the upper triangle of each lane's inner products, row by row, and total that of all the rows.
	systems []vector.Lanes
	total   []float64
	// least holds the smallest pivots that will do, and ranks how many columns each lane fits.
	least []vector.Lanes
	ranks [side]int

	gathered [][]float64
	products strips
	places   []int // of the systems' entries in products
}

// NewNormals takes rows that each have their columns and then their target.
func NewNormals(rows [][]float64) *Normals {
	width := len(rows[0])
	s := &Normals{Weights: make([]vector.Lanes, width), least: make([]vector.Lanes, width), products: strips{n: width}}
	s.products.data, s.gathered = make([]float64, s.products.size()), make([][]float64, s.products.count())
	for from := 0; from < width; from += side {
		strip := make([]vector.Lanes, len(rows))
		for i, row := range rows {
			copy(strip[i][:], row[from:])
		}
		s.rows = append(s.rows, strip)
	}
	all := lists.Make(len(rows), func(i int) int { return i })
	s.multiply(all)
	for i := range width {
		for j := i; j < width; j++ {
			s.places = append(s.places, s.products.place(i, j))
			s.total = append(s.total, -s.products.data[s.products.place(i, j)])
		}
	}
	s.systems = make([]vector.Lanes, len(s.total))
	for lane := range side {
		s.Weights[width-1][lane] = -1
	}
	return s
}

// multiply sets products to minus those of some rows.
func (s *Normals) multiply(chosen []int) {
	clear(s.products.data)
	for j, strip := range s.rows {
		gathered := slices.Grow(s.gathered[j][:0], len(chosen)*side)[:len(chosen)*side]
		for at, i := range chosen {
			row := strip[i] // by way of a variable, the copy needs no call
			*(*vector.Lanes)(gathered[at*side:]) = row
		}
		s.gathered[j] = gathered
		for i, earlier := range s.gathered[:j+1] {
			vector.SubtractProduct(block(s.products.strip(j), i), earlier, gathered)
		}
	}
}

// Set gives a lane some of the rows, which fit the first so many columns. The others are all the rest.
func (s *Normals) Set(lane int, chosen, others []int, rank int) {
	s.ranks[lane] = rank
	if len(others) < len(chosen) && s.setAllBut(lane, others) {
		return
	}
	s.multiply(chosen)
	for k, place := range s.places {
		s.systems[k][lane] = -s.products.data[place]
	}
}

// setAllBut reports false where the rows that it takes away are so large that they cost digits.
func (s *Normals) setAllBut(lane int, others []int) bool {
	s.multiply(others)
	systems, total, products := s.systems[:len(s.places)], s.total[:len(s.places)], s.products.data
	for k, place := range s.places {
		systems[k][lane&(side-1)] = total[k] + products[place]
	}
	for k, width := 0, len(s.Weights); width > 0; k, width = k+width, width-1 {
		if !(systems[k][lane] >= leastLeft*total[k]) {
			return false
		}
	}
	return true
}

// Solve sets the Weights, and says which lanes need a Triangle instead. Each lane must then be Set anew.
func (s *Normals) Solve() (failed [side]bool) {
	width := len(s.Weights)
	for j, k := 0, 0; j < width; j, k = j+1, k+width-j {
		s.least[j] = s.systems[k]
	}
	rest := s.systems
	for j := range width - 1 {
		row := rest[:width-j]
		for lane, pivot := range &row[0] {
			if row[0][lane] = 0; j < s.ranks[lane] {
				row[0][lane] = 1 / pivot
				failed[lane] = failed[lane] || !(pivot > leastNormalPivot*s.least[j][lane] && pivot <= math.MaxFloat64)
			}
		}
		rest = rest[len(row):]
		vector.Eliminate(rest, row, &row[0])
	}
	for j, end := width-2, len(s.systems)-1; j >= 0; j, end = j-1, end-(width-j) {
		row, later := s.systems[end-(width-j):end], s.Weights[j+1:]
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for k := range later {
			r, w := &row[k+1], &later[k]
			s0, s1, s2, s3 = s0-r[0]*w[0], s1-r[1]*w[1], s2-r[2]*w[2], s3-r[3]*w[3]
			s4, s5, s6, s7 = s4-r[4]*w[4], s5-r[5]*w[5], s6-r[6]*w[6], s7-r[7]*w[7]
		}
		for lane, sum := range (vector.Lanes{s0, s1, s2, s3, s4, s5, s6, s7}) {
			s.Weights[j][lane] = sum * row[0][lane]
		}
	}
	return failed
}
