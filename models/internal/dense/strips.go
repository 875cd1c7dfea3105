package dense

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"marginalia/models/internal/cores"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const side = vector.Side

// strips hold an upper triangle as strips of side columns, each down to its block on the diagonal. A product of two
// then runs along memory. The last is padded with 0.
type strips struct {
	n    int
	data []float64
}

func (s strips) count() int { return (s.n + side - 1) / side }

func (s strips) strip(k int) []float64 { return s.data[k*(k+1)/2*side*side:][:(k+1)*side*side] }

func (s strips) size() int { return s.count() * (s.count() + 1) / 2 * side * side }

// place returns where an entry of the triangle is in data.
func (s strips) place(i, j int) int { return strips{n: j - j%side}.size() + i*side + j%side }

func block(strip []float64, k int) *vector.Block { return (*vector.Block)(strip[k*side*side:]) }

// padded returns a copy of v that is as long as a column of the last strip.
func (s strips) padded(v []float64) []float64 {
	long := make([]float64, s.count()*side)
	copy(long, v)
	return long
}

// A Symmetric is a large symmetric matrix.
type Symmetric struct {
	strips
	// Largest is the largest entry on its diagonal.
	Largest float64
}

// NewSymmetric asks for the start of each column. It returns nil if an entry is not finite.
func NewSymmetric(n int, column func(dst []float64, j int)) *Symmetric {
	m := &Symmetric{strips: strips{n: n}}
	m.data = make([]float64, m.size())
	room := make([]float64, n)
	for j := range n {
		entries, strip := room[:j+1], m.strip(j / side)[j%side:]
		if column(entries, j); !num.Finite(entries...) {
			return nil
		}
		for i, v := range entries {
			strip[i*side] = v
		}
		m.Largest = max(m.Largest, entries[j])
	}
	return m
}

// Product returns Mv, and the largest length that the list of one entry's terms has.
func (m *Symmetric) Product(v []float64) (product []float64, terms float64) {
	product, squares := make([]float64, m.n), make([]float64, m.n)
	for j, own := range v {
		strip := m.strip(j / side)[j%side:]
		sum := strip[j*side] * own
		square := sum * sum
		for i, other := range v[:j] {
			across, down := strip[i*side]*own, strip[i*side]*other
			product[i], squares[i] = product[i]+across, squares[i]+across*across
			sum, square = sum+down, square+down*down
		}
		product[j], squares[j] = sum, square
	}
	return product, math.Sqrt(slices.Max(squares))
}

// A Factor is the upper triangle U with UᵀU = M + a diagonal. The zero value is ready for Set.
type Factor struct{ strips }

// manyStrips is the number from which a second core repays its start.
const manyStrips = 64

// Set factors M with shift(i) added to its diagonal. It reports false if that is not definite, or once ctx is done.
func (f *Factor) Set(ctx context.Context, m *Symmetric, shift func(i int) float64) bool {
	f.n, f.data = m.n, append(f.data[:0], m.data...)
	for i := range f.count() * side {
		if i < f.n {
			f.data[f.place(i, i)] += shift(i)
		} else {
			f.data[f.place(i, i)] = 1
		}
	}
	if f.count() >= manyStrips && cores.AnyFree() {
		return f.factorSideBySide(ctx)
	}
	for k := range f.count() {
		if k%16 == 15 && ctx.Err() != nil || !f.factorStrip(k, nil) {
			return false
		}
	}
	return true
}

// factorSideBySide gives the same numbers. A strip needs the one before it only at its end, so several can be under way.
func (f *Factor) factorSideBySide(ctx context.Context) bool {
	var failed atomic.Bool
	unfinished := make([]sync.WaitGroup, f.count())
	for k := range unfinished {
		unfinished[k].Add(1)
	}
	cores.Share(ctx, f.count(), func(ctx context.Context, k int) {
		defer unfinished[k].Done()
		if failed.Load() || ctx.Err() != nil || !f.factorStrip(k, unfinished) {
			failed.Store(true)
		}
	})
	return !failed.Load()
}

// factorStrip waits for each earlier strip as it comes to it, unless unfinished is nil.
func (f *Factor) factorStrip(k int, unfinished []sync.WaitGroup) bool {
	strip := f.strip(k)
	for j := range k {
		if unfinished != nil {
			unfinished[j].Wait()
		}
		f.forward(strip, 0, j)
	}
	above := strip[:k*side*side]
	vector.SubtractProduct(block(strip, k), above, above)
	return factorBlock(block(strip, k))
}

func factorBlock(b *vector.Block) bool {
	for i := range side {
		if !(b[i*side+i] > 0) {
			return false
		}
		pivot := math.Sqrt(b[i*side+i])
		b[i*side+i] = pivot
		for j := i + 1; j < side; j++ {
			b[i*side+j] /= pivot
			for k := i + 1; k <= j; k++ {
				b[k*side+j] -= b[i*side+k] * b[i*side+j]
			}
		}
	}
	return true
}

// forward does block k of U⁻ᵀ times a strip, in place, after those before it. The strip is 0 above its block first.
func (f *Factor) forward(strip []float64, first, k int) {
	own, from, to := f.strip(k), first*side*side, k*side*side
	vector.SubtractProduct(block(strip, k), own[from:to], strip[from:to])
	vector.Divide(block(strip, k), block(own, k))
}

// Solve returns (UᵀU)⁻¹v.
func (f *Factor) Solve(v []float64) []float64 {
	x := f.padded(v)
	for k := range f.count() {
		strip, own := f.strip(k), (*[side]float64)(x[k*side:])
		vector.SubtractRows(own, strip, x[:k*side])
		corner := block(strip, k)
		for i := range side {
			own[i] /= corner[i*side+i]
			for j := i + 1; j < side; j++ {
				own[j] -= corner[i*side+j] * own[i]
			}
		}
	}
	for k := f.count() - 1; k >= 0; k-- {
		strip, own := f.strip(k), (*[side]float64)(x[k*side:])
		corner := block(strip, k)
		for i := side - 1; i >= 0; i-- {
			own[i] /= corner[i*side+i]
			for j := range i {
				own[j] -= corner[j*side+i] * own[i]
			}
		}
		vector.SubtractColumns(x[:k*side], strip, own)
	}
	return x[:f.n]
}

// Forms returns vᵀ(UᵀU)⁻¹v for each of some vectors, or nil once ctx is done.
func (f *Factor) Forms(ctx context.Context, count int, vectorAt func(i int) []float64) []float64 {
	forms, strip := make([]float64, 0, count+side), make([]float64, f.count()*side*side)
	for from := 0; from < count; from += side {
		if ctx.Err() != nil {
			return nil
		}
		clear(strip)
		for j := range min(side, count-from) {
			for i, v := range vectorAt(from + j) {
				strip[i*side+j] = v
			}
		}
		forms = f.appendForms(forms, strip, 0)
	}
	return forms[:count]
}

// InverseDiagonal returns the diagonal of (UᵀU)⁻¹.
func (f *Factor) InverseDiagonal() (diagonal []float64) {
	strip := make([]float64, f.count()*side*side)
	for k := range f.count() {
		clear(strip)
		for i := range side {
			block(strip, k)[i*side+i] = 1
		}
		diagonal = f.appendForms(diagonal, strip, k)
	}
	return diagonal[:f.n]
}

func (f *Factor) appendForms(forms, strip []float64, first int) []float64 {
	for k := first; k < f.count(); k++ {
		f.forward(strip, first, k)
	}
	var products vector.Block
	vector.SubtractProduct(&products, strip[first*side*side:], strip[first*side*side:])
	for i := range side {
		forms = append(forms, -products[i*side+i])
	}
	return forms
}
