package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

// A need is the stretch of a parameter over which it changes the fit of some data.
type need struct {
	low, high float64
	// stride is how many decades a slider widens by at once.
	stride int
	// whole says that nothing beyond the stretch is worth studying.
	whole bool
}

const (
	// flatPenalty, times the features' sum of squares, is a λ that leaves under 1% of any weight.
	flatPenalty = 100
	// idlePenalty, times the narrowest input's sum of squares, is a λ that leaves its slope alone.
	idlePenalty = 1e-3
	// Divided by the features' variance, these are a C that lets most points into the margin, and
	// one that is as good as infinite.
	lenientCost, strictCost = 0.1, 1e3
	// usualGamma, divided by the inputs' variance, is a γ at which a fit bends a few times.
	usualGamma = 3
	// longStride keeps a slider's ends still, although a high power swings with one dragged point.
	longStride = 3
)

// needed says which values of a parameter the request's points call for, if that depends on their scale.
func needed(spec *models.Spec, req models.Request, parameter string) (n need, scaled bool) {
	if !slices.Contains([]string{penalty, cost, gamma, tube, elbow, period}, parameter) {
		return n, false
	}
	m := measure(spec, req)
	switch parameter {
	case gamma:
		variance := 0.0
		for _, input := range m.inputs {
			variance += m.steadyVariance(input)
		}
		centre := nearestDecade(usualGamma / cmp.Or(variance, usualGamma))
		centre = cmp.Or(models.LookupKernel(req.Params.Text("kernel")).UsualGamma, centre)
		return need{low: shifted(centre, -2), high: shifted(centre, 2), stride: 1, whole: true}, true
	case period:
		// A period lies between the points' spacing and their range.
		reach := nearestDecade(cmp.Or(math.Sqrt(trimmedVariance(m.inputs[0])), 1))
		return need{low: shifted(reach, -2), high: shifted(reach, 1), stride: 1, whole: true}, true
	case tube, elbow:
		unit := m.targetUnit()
		return need{low: shifted(unit, -2), high: shifted(unit, 1), stride: 1, whole: true}, true
	}
	total, narrowest := m.featureVariance()
	if !(total > 0) || spec.Has(models.OffersDiamond) && m.moment(m.targets) == 0 {
		return n, false
	}
	if parameter == cost {
		unit := m.targetUnit()
		return need{low: lenientCost * unit / total, high: strictCost * unit / total, stride: longStride}, true
	}
	count := float64(len(m.inputs[0]))
	if spec.Has(models.OffersDiamond) {
		// Every weight is 0 from λ = 2 max|Xᵀy| on, which is at most this.
		reach := 2 * count * math.Sqrt(m.moment(m.targets))
		low, high := idlePenalty*reach*math.Sqrt(narrowest), reach*math.Sqrt(total)
		return need{low: low, high: high, stride: longStride}, true
	}
	return need{low: idlePenalty * count * narrowest, high: flatPenalty * count * total, stride: longStride}, true
}

// measures holds the fitted points of a request, a column at a time and in the units that are fitted.
type measures struct {
	spec    *models.Spec
	req     models.Request
	inputs  [][]float64
	targets []float64 // nil for a classifier
	// centred says that there is an intercept, which takes the features' means.
	centred, standardized bool
}

func measure(spec *models.Spec, req models.Request) measures {
	m := measures{spec: spec, req: req, inputs: [][]float64{nil}, standardized: req.Params.Bool("standardize")}
	m.centred = req.Params["intercept"] != false
	m.standardized = m.standardized && !models.LookupKernel(req.Params.Text("kernel")).Series
	// Every slider is measured in each frame of a drag, so nothing is allocated for a point.
	count, column := 0, 0
	add := func(value float64) {
		if column == len(m.inputs) {
			m.inputs = append(m.inputs, nil)
		}
		if m.inputs[column] == nil {
			m.inputs[column] = make([]float64, 0, len(req.Points))
		}
		m.inputs[column] = append(m.inputs[column], value)
		column++
	}
	for _, point := range req.Points {
		if !isFitted(req, point) {
			continue
		}
		count, column = count+1, 0
		if add(point.X); spec.Task == models.Regression {
			m.targets = append(m.targets, point.Y)
		} else {
			add(point.Y)
		}
		for j := range point.Inputs.Len() {
			add(point.Inputs.At(j))
		}
	}
	// Fit refuses points whose inputs differ in number.
	m.inputs = slices.DeleteFunc(m.inputs, func(input []float64) bool { return len(input) != count })
	for _, input := range m.inputs {
		if !m.standardized || varianceOf(input) == 0 {
			continue
		}
		mean, sd := stat.PopMeanStdDev(input, nil)
		if m.centred {
			floats.AddConst(-mean, input)
		}
		floats.Scale(1/sd, input)
	}
	return m
}

// number returns a parameter's value or its default, held to its limits; 0 if it has neither.
func (m measures) number(name string) float64 {
	p, applies := m.spec.Parameter(name, m.req.Params.Text("kernel"))
	if applies && p.Check(m.req.Params[name]) == nil {
		return m.req.Params.Number(name)
	}
	return models.Params{name: p.Default}.Number(name)
}

// featureVariance returns about the summed variance of the penalised features, and that of the narrowest input.
func (m measures) featureVariance() (total, narrowest float64) {
	kernel := models.LookupKernel(m.req.Params.Text("kernel"))
	if !kernel.Straight && !kernel.Powers {
		return 1, 1 // such a kernel is at most 1
	}
	if m.req.Params.Bool("standardize_powers") {
		return m.number("degree") + float64(len(m.inputs)-1), 1
	}
	narrowest = math.Inf(1)
	for _, input := range m.inputs {
		if variance := m.moment(input); variance > 0 {
			total, narrowest = total+variance, min(narrowest, variance)
		}
	}
	x, degree := m.inputs[0], m.number("degree")
	if kernel.Powers && total > 0 {
		// k(u, u) is ‖φ(u)‖², of which coef0^degree belongs to the constant feature.
		scale, constant, sum := cmp.Or(m.number(gamma), 1/total), m.number("coef0"), 0.0
		for i := range x {
			squares := 0.0
			for _, input := range m.inputs {
				squares += input[i] * input[i]
			}
			sum += math.Pow(scale*squares+constant, degree) - math.Pow(constant, degree)
		}
		return sum / float64(len(x)), scale * narrowest
	}
	power := slices.Clone(x)
	for range int(degree) - 1 {
		floats.Mul(power, x)
		total += min(m.moment(power), math.MaxFloat64)
	}
	return total, narrowest
}

// moment is a feature's mean square, about its mean if there is an intercept.
func (m measures) moment(values []float64) float64 {
	if m.centred || len(values) == 0 {
		return varianceOf(values)
	}
	return floats.Dot(values, values) / float64(len(values))
}

func varianceOf(values []float64) float64 {
	if len(values) == 0 || floats.Min(values) == floats.Max(values) {
		return 0
	}
	return stat.PopVariance(values, nil)
}

func (m measures) steadyVariance(input []float64) float64 {
	if m.standardized {
		return varianceOf(input)
	}
	return trimmedVariance(input)
}

// trimmedVariance leaves out the least and the greatest value, so that no one point can carry it far.
func trimmedVariance(values []float64) float64 {
	const fewest = 5
	if len(values) < fewest {
		return varianceOf(values)
	}
	least, greatest := floats.MinIdx(values), floats.MaxIdx(values)
	inner := make([]float64, 0, len(values))
	for i, value := range values {
		if i != least && i != greatest {
			inner = append(inner, value)
		}
	}
	return cmp.Or(varianceOf(inner), varianceOf(values))
}

// targetUnit is the power of ten nearest to y's standard deviation; 1 for a classifier.
func (m measures) targetUnit() float64 {
	return nearestDecade(cmp.Or(math.Sqrt(trimmedVariance(m.targets)), 1))
}

func nearestDecade(value float64) float64 {
	const farthest = 100 // decades from 1; a parameter's own limits lie beyond
	if math.IsNaN(value) {
		return 1
	}
	return shifted(1, int(min(max(math.Round(math.Log10(value)), -farthest), farthest)))
}
