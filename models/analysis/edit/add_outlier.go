package edit

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// addOutlier puts a marked point in view, where the others say that none should be.
func (d *Edited) addOutlier(ctx context.Context, _ Edit) error {
	data, cell := d.Data[d.Key()], d.Cell
	if len(data.Points) < 2 {
		return models.Errorf(models.CodeTooFewPoints, "An outlier needs other points to differ from. Add a few first.")
	}
	cell.ExcludeOutliers = true
	if len(cell.Fits) == 0 {
		cell.Fits = nil // the usual ones will do
	} else {
		cell.Fits = slices.Clone(cell.Fits)
		cell.Fits[cell.Focus-1].Hidden = false // even a hidden fit says where the outlier goes
	}
	e, err := analysis.Fitted(ctx, cell, d.Data)
	if err != nil {
		return err
	}
	fit, err := e.Need()
	if err != nil {
		return err
	}
	random, place := rand.New(rand.NewPCG(uint64(len(data.Points)), 1)), farFromCurve
	if e.Classified {
		place = deepInOtherClass
	}
	outlier, v := place(fit, e.View, random), e.View
	outlier.Outlier = true
	data.Points = append(slices.Clone(data.Points), outlier)
	if d.Data[d.Key()] = data; !e.SeenAlong() {
		d.setView(&v)
	}
	return nil
}

func farFromCurve(fit *analysis.Fit, v notebook.View, random *rand.Rand) notebook.Point {
	p := roundPlace(fit.Sample, notation.RoundWithin(v.X, analysis.Along(v.X, 0.7+0.22*random.Float64())))
	inset := 0.05 + 0.1*random.Float64()
	if p.Y = analysis.Along(v.Y, inset); fit.Predict(models.Point{X: p.X, Inputs: p.Inputs}) < analysis.Along(v.Y, 0.5) {
		p.Y = analysis.Along(v.Y, 1-inset)
	}
	p.Y = notation.RoundWithin(v.Y, p.Y)
	return p
}

// roundPlace is a sample's Slice at x, with its means rounded to read well in a table.
func roundPlace(s *analysis.Sample, x float64) notebook.Point {
	p := s.Slice()(x)
	for j := range s.Inputs() {
		if j != s.Input && !s.Data.Follows(j) {
			spread := notebook.Cell{Type: notebook.Regression}.InputRange(notebook.Sets{"": s.Data}, j)
			p = p.WithInput(j, notation.RoundWithin(spread, p.Input(j)))
		}
	}
	return notebook.Point{X: p.X, Inputs: p.Inputs}
}

func deepInOtherClass(fit *analysis.Fit, v notebook.View, random *rand.Rand) notebook.Point {
	const beside = 0.04 // of the view
	points, class := fit.Data.Points, fit.Data.Outliers()%len(fit.Data.Classes)
	hosts := slices.DeleteFunc(fit.Sample.Used(), func(i int) bool { return points[i].Class == class })
	slices.SortStableFunc(hosts, func(a, b int) int { return cmp.Compare(fit.LeastMargin(b), fit.LeastMargin(a)) })
	host := points[hosts[random.IntN(1+len(hosts)/3)]]
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	x, y := v.PlaceOf(host)
	x, y = notation.RoundWithin(v.X, x+beside*cos*v.Width()), notation.RoundWithin(v.Y, y+beside*sin*v.Height())
	pair, stray := fit.Sample.Pair(), notebook.Point{X: host.X, Y: host.Y, Inputs: host.Inputs, Class: class}
	return stray.WithCoordinate(pair[0], x).WithCoordinate(pair[1], y)
}
