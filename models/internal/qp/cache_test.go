package qp

import "testing"

// numbered has j in every entry of column j, and counts the columns asked of it.
type numbered struct{ computed int }

func (m *numbered) Column(dst []float64, j int) {
	m.computed++
	for i := range dst {
		dst[i] = float64(j)
	}
}

func TestCacheStaysWithinItsBudget(t *testing.T) {
	sweepCache(t, false, cacheBudget)
	sweepCache(t, true, cheapBudget)
}

func sweepCache(t *testing.T, cheap bool, budget int) {
	t.Helper()
	const n, sweep = 25000, 1000
	m := &numbered{}
	c := newCache(m.Column, n, cheap)
	defer c.release()
	for j := 1; j <= sweep; j++ {
		favourite, column := c.column(0), c.column(j)
		if favourite[n-1] != 0 || column[0] != float64(j) {
			t.Fatalf("columns 0 and %d hold %v and %v", j, favourite[n-1], column[0])
		}
	}
	if held := len(c.slabs) * slabSize; held > budget || m.computed != sweep+1 {
		t.Errorf("holds %d entries after computing %d columns", held, m.computed)
	}
	if c.glance(1)[0] != 1 || c.columns[1] != nil {
		t.Error("a glance at a dropped column is wrong, or displaced another")
	}
}
