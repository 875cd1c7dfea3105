package qp

import "sync"

const (
	// cacheBudget is the number of entries of K that one solve may hold: 96 MB.
	cacheBudget = 12 << 20
	// Where a column costs little more than reading it, a solve holds up to cheapColumns of them, within 32 MB.
	cheapColumns, cheapBudget = 1000, 4 << 20
	// slabSize is the number of entries that are allocated at a time.
	slabSize = 1 << 15
)

// slabs spares a stream of fits the cost of clearing and collecting their columns.
var slabs = sync.Pool{New: func() any { return new([slabSize]float64) }}

// A cache holds columns of K within a fixed budget, and drops the least recently used.
type cache struct {
	compute func(dst []float64, j int)
	budget  int
	columns [][]float64
	lastUse []int
	held    []int
	clock   int
	slabs   []*[slabSize]float64
	spare   []float64 // what is left of the last slab
	scratch []float64
}

func newCache(compute func(dst []float64, j int), n int, cheap bool) *cache {
	c := &cache{compute: compute, budget: cacheBudget, columns: make([][]float64, n), lastUse: make([]int, n)}
	if cheap {
		c.budget = min(cheapColumns*max(n, cheapColumns), cheapBudget)
	}
	return c
}

// column returns column j, which stays valid through the next call at least.
func (c *cache) column(j int) []float64 {
	c.clock++
	c.lastUse[j] = c.clock
	if c.columns[j] == nil {
		c.columns[j] = c.allocate(j)
		c.compute(c.columns[j], j)
	}
	return c.columns[j]
}

// glance is column for a sweep over many, which would otherwise push every useful one out.
func (c *cache) glance(j int) []float64 {
	if c.columns[j] != nil || !c.full() {
		return c.column(j)
	}
	if c.scratch == nil {
		c.scratch = make([]float64, len(c.columns))
	}
	c.compute(c.scratch, j)
	return c.scratch
}

// heldPerFresh is how many held columns can be added up in the time that one is computed.
const heldPerFresh = 4

// cost returns what Kv costs by columns, counted in fresh ones.
func (c *cache) cost(v []float64) int {
	var held, fresh int
	for j, factor := range v {
		switch {
		case factor == 0:
		case c.columns[j] == nil:
			fresh++
		default:
			held++
		}
	}
	return fresh + held/heldPerFresh
}

func (c *cache) full() bool {
	n := len(c.columns)
	return len(c.spare) < n && len(c.held) >= 2 && max(len(c.slabs)*slabSize, len(c.held)*n) >= c.budget
}

func (c *cache) allocate(j int) []float64 {
	n := len(c.columns)
	if c.full() {
		oldest := 0
		for k, i := range c.held {
			if c.lastUse[i] < c.lastUse[c.held[oldest]] {
				oldest = k
			}
		}
		column := c.columns[c.held[oldest]]
		c.columns[c.held[oldest]], c.held[oldest] = nil, j
		return column
	}
	c.held = append(c.held, j)
	if n > slabSize {
		return make([]float64, n)
	}
	if len(c.spare) < n {
		slab := slabs.Get().(*[slabSize]float64)
		c.slabs, c.spare = append(c.slabs, slab), slab[:]
	}
	column := c.spare[:n:n]
	c.spare = c.spare[n:]
	return column
}

func (c *cache) release() {
	for _, slab := range c.slabs {
		slabs.Put(slab)
	}
}
