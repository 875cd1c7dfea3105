package dense

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// Each lane has another size of subset: the first fewer rows than columns, and the last all of them.
func TestNormalsAgreeWithQR(t *testing.T) {
	const n = 70
	random := rand.New(rand.NewPCG(1, 2))
	for _, columns := range []int{2, 7, 8, 21} {
		for _, far := range []float64{1, 1e9} {
			rows := make([][]float64, n)
			for i := range rows {
				for range columns + 1 {
					rows[i] = append(rows[i], random.NormFloat64())
				}
			}
			rows[0][0] *= far
			normals, want := NewNormals(rows), [side]mat.VecDense{}
			for lane, size := range [side]int{columns - 1, columns, 25, 35, 36, 50, 69, 70} {
				order, rank := random.Perm(n-1), min(size, columns)
				for k := range order {
					order[k]++
				}
				order = append(order, 0)
				normals.Set(lane, order[:size], order[size:], rank)
				design, targets := mat.NewDense(size, rank, nil), mat.NewVecDense(size, nil)
				for k, i := range order[:size] {
					design.SetRow(k, rows[i][:rank])
					targets.SetVec(k, rows[i][columns])
				}
				if err := want[lane].SolveVec(design, targets); err != nil {
					t.Fatal(err)
				}
			}
			for lane, failed := range normals.Solve() {
				for j, w := range append(want[lane].RawVector().Data, make([]float64, columns)...)[:columns] {
					if got := normals.Weights[j][lane]; failed || !(math.Abs(got-w) <= 1e-9*(1+math.Abs(w))) {
						t.Errorf("%d columns, lane %d: weight %d is %v, want %v; failed = %v", columns, lane, j, got, w, failed)
					}
				}
			}
		}
	}
}

func TestNormalsRefuseCollinearColumns(t *testing.T) {
	normals := NewNormals([][]float64{{1, 2, 0}, {2, 4 + 1e-5, 1}, {3, 6, 5}, {1, 0, 1}})
	normals.Set(0, []int{0, 1, 2}, []int{3}, 2)
	normals.Set(1, []int{0, 1, 3}, []int{2}, 2)
	if failed := normals.Solve(); !failed[0] || failed[1] {
		t.Errorf("failed = %v, want the first lane alone", failed)
	}
}
