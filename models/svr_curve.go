package models

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An inputSpace presents a regression's inputs, however many, as the sites of a kernel.
type inputSpace struct {
	sample *sample
	shift  []float64 // taken from each row; it changes only a line's b, and saves digits
	kernel kernel
}

// newInputSpace also returns each fitted point's site.
func newInputSpace(r *Result) (*inputSpace, []vector, error) {
	s, inputs := r.sample, r.InputCount()
	space := &inputSpace{sample: s, shift: make([]float64, inputs), kernel: newKernel(r.Params)}
	if !r.Kernel().Straight {
		if err := s.checkKernelSize(); err != nil {
			return nil, nil, err
		}
	} else if !r.Params.Bool("standardize") {
		for j, in := range s.inputs() {
			space.shift[j] = median(in.values)
		}
	}
	rows := space.rows(r.Sample())
	poly, isPoly := space.kernel.(polyKernel)
	if !isPoly && inputs <= len(vector{}) {
		return space, asVectors(rows), nil
	}
	table := slices.Clone(rows)
	slices.SortFunc(table, slices.Compare)
	table = slices.CompactFunc(table, slices.Equal)
	sites := make([]vector, len(rows))
	for k, row := range rows {
		at, _ := slices.BinarySearchFunc(table, row, slices.Compare)
		sites[k][0] = float64(at)
	}
	if isPoly && binomial(inputs+poly.degree, poly.degree) <= maxMonomials {
		space.kernel = newMonomialKernel(poly, table)
	} else {
		space.kernel = tableKernel{space.kernel.(rowKernel), table}
	}
	return space, sites, nil
}

func (s *inputSpace) rows(points []Point) [][]float64 {
	rows := make([][]float64, len(points))
	for i, p := range points {
		rows[i] = s.sample.row(s.sample.complete(p))
		floats.Sub(rows[i], s.shift)
	}
	return rows
}

func asVectors(rows [][]float64) []vector {
	vectors := make([]vector, len(rows))
	for i, row := range rows {
		copy(vectors[i][:], row)
	}
	return vectors
}

// A curve is the f of support-vector regression: b + height × surface.
type curve struct {
	space     *inputSpace
	surface   surface
	b, height float64
}

func (c *curve) values(ctx context.Context, points []Point) []float64 {
	rows := c.space.rows(points)
	var values []float64
	if s, ok := c.surface.(rowSurface); ok {
		values = make([]float64, len(rows))
		for i := 0; i < len(rows) && !errors.Is(ctx.Err(), context.Canceled); i++ {
			values[i] = s.atRow(rows[i])
		}
	} else {
		values = evaluateSurface(ctx, c.surface, 0, asVectors(rows))
	}
	floats.Scale(c.height, values)
	floats.AddConst(c.b, values)
	return values
}

// adoptCurve makes c the result's f.
func (r *Result) adoptCurve(c *curve) {
	r.function, r.Intercept = c, c.b
	s, explicit := c.surface.(monomialSurface)
	if explicit && r.InputCount() == 1 {
		p := tubePolynomial{c, s}
		r.function, r.Polynomial = p, exactEquation(p, r.sample.x)
	}
	if explicit && r.Kernel().Straight {
		r.FittedWeights = floats.ScaleTo(make([]float64, len(s.weights)), c.height, s.weights)
		line := Line{Intercept: c.b}
		for j, in := range r.sample.inputs() {
			line.Centre = append(line.Centre, in.centre+c.space.shift[j])
			line.Weights = append(line.Weights, c.height*s.weights[j]/in.scale)
		}
		r.adoptLine(line)
	}
}
