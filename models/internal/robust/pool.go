package robust

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const lanes = vector.Side

// A choice is the first rows of an order, with the sum of their squared residuals.
type choice struct {
	order   []int
	size    int
	squares float64
}

func (c choice) rows() []int { return c.order[:c.size] }

// A pool is some rows of a design. It fits several choices of them at once, one in each lane.
type pool struct {
	rows [][]float64
	// original holds the first row that equals each. A sample drawn with replacement has many that repeat.
	original []int
	// across holds the rows in groups, each as a strip that has a row for each column.
	across   [][]float64
	normals  *dense.Normals
	triangle *dense.Triangle
	// residuals has a block for each group, whose rows are the lanes.
	residuals []vector.Block

	// Room to work in.
	weights, keys []float64
	order         []int
	seen          []bool
}

func newPool(rows [][]float64) *pool {
	n, width := len(rows), len(rows[0])
	p := &pool{
		rows: rows, original: num.Indices(n), normals: dense.NewNormals(rows), triangle: dense.NewTriangle(width - 1),
		weights: make([]float64, width*lanes), keys: make([]float64, n+lanes), order: make([]int, n), seen: make([]bool, n),
	}
	for i, row := range rows {
		if i%lanes == 0 {
			p.across, p.residuals = append(p.across, make([]float64, width*lanes)), append(p.residuals, vector.Block{})
		}
		for j, v := range row {
			p.across[i/lanes][j*lanes+i%lanes] = v
		}
		if i > 0 && slices.Equal(row, rows[i-1]) {
			p.original[i] = p.original[i-1]
		}
	}
	return p
}

func (p *pool) columns() int { return len(p.rows[0]) - 1 }

// concentrate fits each start and moves it to the size rows that are nearest that fit, again and again. No step can
// raise their squares. It returns the starts that it came to before ctx was done, which are at least the first few.
func (p *pool) concentrate(ctx context.Context, starts []choice, size, steps int) []choice {
	for from := 0; from < len(starts); from += lanes {
		if from > 0 && ctx.Err() != nil {
			return starts[:from]
		}
		moving := make([]*choice, 0, lanes)
		for k := from; k < min(from+lanes, len(starts)); k++ {
			moving = append(moving, &starts[k])
		}
		for step := 0; step == 0 || step < steps && len(moving) > 0 && ctx.Err() == nil; step++ {
			p.fit(moving)
			still := moving[:0]
			for lane, c := range moving {
				keys := p.keysIn(lane)
				num.Select(keys, size-1)
				if next := p.choose(keys, size); step == 0 || next.squares < c.squares {
					*c, p.order, still = next, c.order, append(still, c)
				}
			}
			moving = still
		}
	}
	return starts
}

// fit sets the residuals of some choices.
func (p *pool) fit(choices []*choice) {
	for lane, c := range choices {
		p.normals.Set(lane, c.rows(), c.order[c.size:], p.rank(c.rows()))
	}
	failed, weights := p.normals.Solve(), p.normals.Weights
	for lane, c := range choices {
		if !failed[lane] && len(p.rows) > mostBranched { // a proof needs all the digits of the squares
			continue
		}
		p.triangle.Reset()
		for _, i := range c.rows() {
			p.triangle.Add(p.rows[i])
		}
		p.triangle.Solve(p.weights)
		for j, w := range p.weights[:p.columns()] {
			weights[j][lane] = w
		}
	}
	for j := range weights {
		copy(p.weights[j*lanes:], weights[j][:])
	}
	clear(p.residuals)
	for k, group := range p.across {
		vector.SubtractProduct(&p.residuals[k], p.weights, group)
	}
}

// rank bounds the number of columns that some rows determine, where they are no more than the columns.
func (p *pool) rank(rows []int) (distinct int) {
	if len(rows) > p.columns() {
		return p.columns()
	}
	clear(p.seen)
	for _, i := range rows {
		distinct += num.Bit(!p.seen[p.original[i]])
		p.seen[p.original[i]] = true
	}
	return distinct
}

// A key is the size of a row's residual with the row's number in its last bits, so that no two keys are equal.
func (p *pool) numberBits() uint64 { return 1<<bits.Len(uint(len(p.rows)-1)) - 1 }

// keysIn returns one lane's keys. A residual that is not finite counts as the largest number.
func (p *pool) keysIn(lane int) []float64 {
	const sign = 1 << 63
	number, largest := p.numberBits(), math.Float64bits(math.MaxFloat64)
	for k := range p.residuals {
		keys := (*vector.Lanes)(p.keys[k*lanes:])
		for i, e := range (*vector.Lanes)(p.residuals[k][lane*lanes:]) {
			keys[i] = math.Float64frombits(min(math.Float64bits(e)&^sign, largest)&^number | uint64(k*lanes+i))
		}
	}
	return p.keys[:len(p.rows)]
}

// choose takes the first so many of some keys. The choice has the pool's own room as its order.
func (p *pool) choose(keys []float64, size int) choice {
	number, order := p.numberBits(), p.order[:len(keys)]
	for k, key := range keys {
		order[k], keys[k] = int(math.Float64bits(key)&number), math.Float64frombits(math.Float64bits(key)&^number)
	}
	return choice{order, size, vector.Dot(keys[:size], keys)}
}

// same reports whether two choices of one size have the same rows.
func (p *pool) same(a, b choice) bool {
	clear(p.seen)
	for _, i := range a.rows() {
		p.seen[i] = true
	}
	return !slices.ContainsFunc(b.rows(), func(i int) bool { return !p.seen[i] })
}
