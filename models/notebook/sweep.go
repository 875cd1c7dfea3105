package notebook

import (
	"context"
	"math"

	"marginalia/models"
)

// Sweep is the tuned fit at several values of one parameter, and along the whole range of λ or C.
type Sweep struct {
	Parameter string
	Tiles     []Tile
	Path      []PathStep
}

// Tile is one small multiple. Value is what adopting it sets the parameter to.
type Tile struct {
	*Fit
	Value   any
	Caption string
}

// PathStep holds what the path shows at one λ or C.
type PathStep struct {
	Strength float64
	// Weights are in fitted units; without explicit features it holds ‖w‖ alone.
	Weights        []float64
	Freedom        float64
	MarginWidth    float64 // NaN where there is no boundary
	SupportVectors int
	Loss, Penalty  float64
}

func decades(p models.Parameter) int { return int(math.Round(math.Log10(p.SliderMax / p.SliderMin))) }

// typicalGamma is a power of ten that suits the view, so that it holds still during a drag.
func (e *Evaluation) typicalGamma() float64 {
	if e.Cell.Params.Bool("standardize") {
		return 1
	}
	span := e.View.X[1] - e.View.X[0]
	if e.Cell.Type == SVM {
		span = max(span, e.View.Y[1]-e.View.Y[0])
	}
	return powerOfTen(40 / (span * span))
}

func powerOfTen(near float64) float64 { return math.Pow10(int(math.Round(math.Log10(near)))) }

func multiples(unit float64, factors ...float64) (values []any) {
	for _, factor := range factors {
		values = append(values, round(factor*unit, 1))
	}
	return values
}

func (e *Evaluation) sweepValues(parameter string) (values []any) {
	switch parameter {
	case "lambda":
		if e.Cell.Params.Text("kernel") != "linear" {
			return []any{1e-6, 1e-3, 0.1, 1.0, 10.0, 1000.0}
		}
		// A line's slope halves at λ = Σ(x − x̄)², taken here for points spread evenly over the view.
		variance := (e.View.X[1] - e.View.X[0]) * (e.View.X[1] - e.View.X[0]) / 12
		if e.Cell.Params.Bool("standardize") {
			variance = 1
		}
		return multiples(min(powerOfTen(float64(len(e.points))*variance), 1e10), 0.001, 0.3, 1, 3, 10, 100)
	case "c":
		return []any{0.01, 0.1, 1.0, 10.0, 100.0, 1e4}
	case "degree":
		if e.Cell.Type == SVM {
			return []any{1.0, 2.0, 3.0, 4.0, 5.0, 6.0}
		}
		return []any{1.0, 2.0, 3.0, 5.0, 9.0, 15.0}
	case "gamma":
		return multiples(e.typicalGamma(), 0.01, 0.1, 0.3, 1, 10, 100)
	}
	for _, kernel := range cellParameters[e.Cell.Type]["kernel"].Choices {
		values = append(values, kernel)
	}
	return values
}

func (e *Evaluation) sweep(ctx context.Context) (*Sweep, error) {
	if e.Cell.Params.Bool("hard_margin") {
		return nil, &obstacle{"A hard margin has no C to sweep.", models.Params{"hard_margin": false}}
	}
	tuned := e.Cell.tuned()
	if _, err := e.need(ctx, tuned); err != nil {
		return nil, err
	}
	s := &Sweep{Parameter: e.Cell.Study.Sweep}
	for _, value := range e.sweepValues(s.Parameter) {
		params := e.Cell.Params.With(s.Parameter, value)
		fit, err := e.fit(ctx, tuned, params)
		if err != nil {
			return nil, err
		}
		s.Tiles = append(s.Tiles, Tile{Fit: fit, Value: value, Caption: Setting(s.Parameter, params)})
	}
	strength := cellParameters[e.Cell.Type][e.Cell.Strength()]
	perDecade := 3
	if len(e.points) > 300 {
		perDecade = 1
	}
	for _, value := range logSpaced(strength.SliderMin, strength.SliderMax, 1+perDecade*decades(strength)) {
		fit, err := e.fit(ctx, tuned, e.Cell.Params.With(strength.Name, value))
		if err != nil {
			return nil, err
		}
		if fit.Problem == nil && !fit.Provisional() {
			s.Path = append(s.Path, pathStep(value, fit))
		}
	}
	return s, nil
}

func pathStep(strength float64, fit *Fit) PathStep {
	step := PathStep{Strength: strength, Loss: fit.Loss, Penalty: fit.Penalty, MarginWidth: math.NaN()}
	if fit.Name == models.SVM {
		step.SupportVectors = *fit.Metrics.SupportVectors
		if width := fit.Metrics.MarginWidth; width != nil {
			step.MarginWidth = *width
		}
		return step
	}
	step.Freedom = fit.Influence().Freedom
	if step.Weights, _ = fit.FeatureWeights(); step.Weights == nil {
		step.Weights = []float64{math.Sqrt(fit.NormSquared)}
	}
	return step
}
