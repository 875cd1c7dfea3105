package models

import (
	"context"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// Shortcuts are a model's quicker ways through the many fits of a study. Either may be nil. They change only the
// time taken, and rounding.
type Shortcuts struct {
	// Outline answers a batch for the sample of an unfitted result, at some places. It leaves out any λ at which
	// Fit would be more accurate, or would warn of the fit.
	Outline func(ctx context.Context, r *Result, b Batch, places []Point) [][]Outline
	// Start returns a Request.Hint for the same fit with its strength multiplied by a ratio.
	Start func(r *Result, ratio float64) [][]float64
}

// An Outline is what a study reads from a regression: its RMSE at the fitted points, and its Predictions.
type Outline = lsq.Outline

// A Batch asks for an outline at each of its Lambdas for each of its Targets, and is answered in that order.
type Batch = lsq.Batch

// Outlines fits a request with each of some settings in place of its own, by the model's shortcut. Targets are lists
// of y for the fitted points; with none it takes their own. The answer has for each setting an outline of each list, or
// nil where that setting needs Fit.
func Outlines(ctx context.Context, req Request, settings []Params, targets ...[]float64) [][]Outline {
	outlines := make([][]Outline, len(settings))
	spec, err := Lookup(req.Model)
	if err != nil || spec.Shortcuts.Outline == nil {
		return outlines
	}
	for from, to := 0, 0; from < len(settings) && ctx.Err() == nil; from = to {
		for to = from + 1; to < len(settings) && spec.sharesBatch(settings[from], settings[to]); {
			to++
		}
		req.Params = settings[from]
		r, err := prepare(req)
		if err != nil || targets != nil && r.Kernel().ReadsTargets(req.Params) {
			continue
		}
		b := Batch{Lambdas: []float64{r.Params.Number("lambda")}, Targets: targets}
		if _, b.Offset = r.targets(); targets == nil {
			b.Targets = [][]float64{r.sample.y}
		}
		for _, params := range settings[from+1 : to] {
			b.Lambdas = append(b.Lambdas, params.Number("lambda"))
		}
		for l, row := range spec.Shortcuts.Outline(ctx, r, b, req.Predict) {
			if !slices.ContainsFunc(row, overflows) {
				outlines[from+l] = row
			}
		}
	}
	return outlines
}

func overflows(o Outline) bool { return !num.Finite(o.RMSE*o.RMSE) || !num.Finite(o.Predictions...) }

// sharesBatch reports whether other settings differ from the first only by a valid λ.
func (s *Spec) sharesBatch(first, other Params) bool {
	lambda, has := s.Parameter("lambda", "")
	return has && lambda.Check(other[lambda.Name]) == nil && len(first) == len(other) && agree(first, other, lambda.Name)
}

// agree reports whether each of some parameters, but for one, has the same value among others.
func agree(some, others Params, but string) bool {
	for name, value := range some {
		if name != but && !reflect.DeepEqual(value, others[name]) {
			return false
		}
	}
	return true
}

// HintFor returns a Request.Hint for the same points with other settings, if those differ only in strength and the
// model can use that. The result may be nil.
func (r *Result) HintFor(params Params) [][]float64 {
	if r == nil || r.spec.Shortcuts.Start == nil || !r.Converged || !agree(params, r.Params, r.spec.Strength) {
		return nil
	}
	ratio := params.Number(r.spec.Strength) / r.Params.Number(r.spec.Strength)
	if !(ratio > 0) {
		return nil
	}
	return r.spec.Shortcuts.Start(r, ratio)
}

// outlinePowers makes an Outline shortcut of a solver for plain powers.
func outlinePowers(solve powerSolver) func(context.Context, *Result, Batch, []Point) [][]Outline {
	return func(ctx context.Context, r *Result, b Batch, places []Point) [][]Outline {
		return newPolynomial(r, plainPowers(r.Params)).outline(ctx, solve, b, places)
	}
}

type powerSolver func(context.Context, lsq.Design, Batch, [][]float64) [][]Outline

func (p *polynomial) outline(ctx context.Context, solve powerSolver, b Batch, places []Point) [][]Outline {
	if !num.Finite(p.gains...) {
		return nil
	}
	columns := lists.Make(p.inputCount(), func(int) []float64 { return make([]float64, len(places)) })
	for i, place := range places {
		columns[0][i] = p.variable(place.X)
		for j, column := range columns[1:] {
			column[i] = place.Inputs.At(j)
		}
	}
	return solve(ctx, p.design, b, columns)
}

// fewSpots is the most points whose kernel matrix is quicker than a kernel's own way, or than its features.
const fewSpots = 250

func outlineKernelRidge(ctx context.Context, r *Result, b Batch, places []Point) [][]Outline {
	if features, ok := r.kernelPowers(); ok {
		return newPolynomial(r, features).outline(ctx, lsq.Ridges, b, places)
	}
	n, g := len(r.sample.used), lsq.Gram{Intercept: r.Params.Bool("intercept"), MostDoubt: harmlessDoubt}
	_, curved := r.kernel.(kernel.Curves)
	curved, features := curved && r.InputCount() == 1, r.featureCount()
	switch {
	case n > MaxKernelPoints || n > fewSpots && (curved || features <= quickFeatures):
		return nil
	case !curved && features > mostFeatures:
		g.MostDoubt = mostDoubt // Fit has no better way either
	}
	spots, seen := make([]Point, 0, n), make(map[Point]int, n)
	for _, p := range r.Sample() {
		spot := Point{X: p.X, Inputs: p.Inputs}
		at, found := seen[spot]
		if !found {
			at = len(spots)
			seen[spot], spots, g.Counts = at, append(spots, spot), append(g.Counts, 0)
		}
		g.SpotOf = append(g.SpotOf, at)
		g.Counts[at]++
	}
	inputs, others, row := r.units.rows(spots...), r.units.rows(places...), make([]float64, len(spots))
	if g.Matrix = kernelMatrix(r.kernel, inputs); g.Matrix == nil {
		return nil
	}
	return lsq.Duals(ctx, g, b, len(places), func(i int) []float64 {
		kernel.Column(r.kernel, row, inputs, others.Row(i))
		return row
	})
}

// sameMultipliers starts each machine from its α.
func sameMultipliers(r *Result, _ float64) (hint [][]float64) {
	return lists.Map(r.Parts(), func(m *Result) []float64 { return slices.Clone(m.Alpha) })
}

// scaledMultipliers scales them with C, unless the new bound leaves them all alone.
func scaledMultipliers(r *Result, ratio float64) [][]float64 {
	hint := sameMultipliers(r, ratio)
	for k, m := range r.Parts() {
		for i, price := range m.Prices {
			if price > 0 && math.Abs(m.Alpha[i]) >= price*min(ratio, 1) {
				floats.Scale(ratio, hint[k])
				break
			}
		}
	}
	return hint
}
