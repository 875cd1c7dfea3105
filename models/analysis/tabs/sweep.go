package tabs

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/internal/cores"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Sweep is the fit in focus at several values of one parameter, or of two.
type Sweep struct {
	Across, Down Dimension
	// Tiles run across first. There is one row without a second parameter.
	Tiles []Tile
	// Path is the fit along the whole range of Across, if that is a number.
	Path []PathStep
	// Partial says that the path is not whole: time ran out, unless the work is still UnderWay.
	Partial, UnderWay bool
}

// Dimension is a parameter and the values that it takes in a sweep.
type Dimension struct {
	models.Parameter
	Values []any
	Typed  bool
}

// Tile is one small figure of the sweep.
type Tile struct {
	// Fit is nil for a tile that a sweep under way has yet to fit.
	*analysis.Fit
	// Settings are the values that it stands for, and Changes adopts them, by path.
	Settings models.Params
	Changes  map[string]any
	// Current says that it is the fit in focus as it stands.
	Current bool
	Caption string
}

// PathStep holds what the path shows at one value. What the model does not offer is NaN.
type PathStep struct {
	Value float64
	// Weights are in fitted units; without explicit features it holds ‖w‖ alone.
	Weights                              []float64
	Names                                []string
	Error                                float64
	Freedom, MarginWidth, SupportVectors float64
	Loss, Penalty                        float64
}

// Sweepable lists the parameters that the sweep of a fit can run across.
func Sweepable(e *analysis.Evaluation, fit *analysis.Fit) []models.Parameter {
	options := fit.Varied()
	if kernel, has := e.Cell.Parameter("kernel"); has && len(notebook.Kernels(fit.Stored.Model)) > 2 {
		kernel.Choices = notebook.Kernels(fit.Stored.Model)
		options = append(options, kernel)
	}
	return options
}

// NewSweep computes the Sweep tab.
func NewSweep(ctx context.Context, e *analysis.Evaluation, soFar SoFar[Sweep]) (*Sweep, error) {
	// Other values may succeed where a hard margin has failed.
	fit := e.Focus
	if _, err := e.Need(); err != nil && (fit == nil || !fit.Hard()) {
		return nil, err
	}
	options := Sweepable(e, fit)
	across, err := choose(options, e.Cell.Study.Sweep)
	if err != nil {
		return nil, err
	}
	s := &Sweep{Across: dimensionOf(e, fit, across, tilesInRow), Down: Dimension{Values: []any{nil}}}
	if down, _ := choose(options, e.Cell.Study.SweepBy); down.Name == e.Cell.Study.SweepBy && down.Name != across.Name {
		s.Across, s.Down = dimensionOf(e, fit, across, gridColumns), dimensionOf(e, fit, down, gridRows)
	}
	cells, err := cellsByKernel(ctx, e, slices.Concat(s.Across.Choices, s.Down.Choices))
	if err != nil {
		return nil, err
	}
	for _, row := range s.Down.Values {
		for _, value := range s.Across.Values {
			s.addTile(e, cells, models.Params{across.Name: value, s.Down.Name: row})
		}
	}
	var values []float64
	if s.Down.Name == "" {
		values = pathValues(e, fit, across)
	}
	return s, s.run(ctx, e, values, soFar)
}

// onAllCores does some tasks, starting them in order, and returns the error of the first that fails.
func onAllCores(tasks int, work func(task int) error) error {
	failures := make([]error, tasks)
	cores.Share(context.Background(), tasks, func(_ context.Context, task int) { failures[task] = work(task) })
	return cmp.Or(failures...)
}

// cellsByKernel returns the cell as choosing each kernel would leave it, and under "" as it is.
func cellsByKernel(ctx context.Context, e *analysis.Evaluation, kernels []string) (map[string]notebook.Cell, error) {
	tuned, cells := make([]notebook.Cell, len(kernels)), map[string]notebook.Cell{"": e.Cell}
	err := onAllCores(len(kernels), func(k int) (err error) {
		tuned[k], err = edit.WithKernel(ctx, e.Cell, e.Sets, kernels[k])
		return err
	})
	for k, kernel := range kernels {
		cells[kernel] = tuned[k]
	}
	return cells, err
}

// run fits the tiles, and then the path at those of its values that no tile has.
func (s *Sweep) run(ctx context.Context, e *analysis.Evaluation, values []float64, soFar SoFar[Sweep]) error {
	name := s.Across.Name
	var fits []*analysis.Fit
	var places []int // of each fit on the path, or −1
	for _, tile := range s.Tiles {
		at := slices.Index(values, tile.Settings.Number(name))
		if slices.Contains(places, at) {
			at = -1
		}
		fits, places = append(fits, tile.Fit), append(places, at)
	}
	for at, value := range values {
		if !slices.Contains(places, at) {
			fits, places = append(fits, e.Vary(e.Focus, models.Params{name: value})), append(places, at)
		}
	}
	var mutex sync.Mutex
	steps, fitted, done := make([]*PathStep, len(values)), make([]bool, len(fits)), 0
	err := onAllCores(len(fits), func(k int) error {
		if k >= len(s.Tiles) && ctx.Err() != nil {
			return nil
		}
		fit, at := fits[k], places[k]
		fits[k] = nil // the path needs only its numbers
		if err := fit.Run(ctx); err != nil {
			return err
		}
		var step *PathStep
		if at >= 0 && fit.OK() && !fit.Provisional() {
			step = new(pathStep(values[at], fit))
		}
		mutex.Lock()
		defer mutex.Unlock()
		if step != nil {
			steps[at] = step
		}
		fitted[k], done = true, done+1
		if slices.Contains(fitted[:len(s.Tiles)], true) {
			soFar.tell(s.stage(fitted, steps), done, len(fits))
		}
		return nil
	})
	s.Path = pathOf(steps)
	s.Partial = ctx.Err() != nil && len(s.Path) < len(values)
	return err
}

// stage returns a copy of the sweep with only the tiles and steps that are done.
func (s Sweep) stage(fitted []bool, steps []*PathStep) *Sweep {
	s.Tiles, s.Path, s.Partial, s.UnderWay = slices.Clone(s.Tiles), pathOf(steps), true, true
	for k := range s.Tiles {
		if !fitted[k] {
			s.Tiles[k].Fit = nil
		}
	}
	return &s
}

func pathOf(steps []*PathStep) (path []PathStep) {
	for _, step := range steps {
		if step != nil {
			path = append(path, *step)
		}
	}
	return path
}

// addTile adds a fit, not yet run, at some values, starting from the cell as it is with their kernel.
func (s *Sweep) addTile(e *analysis.Evaluation, cells map[string]notebook.Cell, at models.Params) {
	kernel := at.Text("kernel")
	cell, tile, numbers := cells[kernel], Tile{Settings: models.Params{}}, models.Params{}
	var captions []string
	for _, p := range []models.Parameter{s.Across.Parameter, s.Down.Parameter} {
		if at[p.Name] == nil || kernel != "" && analysis.AllSettings(cell)[p.Name] == nil && !p.Own {
			continue // this kernel has no use for it
		}
		if tile.Settings[p.Name] = at[p.Name]; p.Choices == nil {
			numbers[p.Name] = at[p.Name]
		}
		captions = append(captions, notation.Setting(p, at[p.Name]))
	}
	cell, _ = analysis.WithSettings(cell, numbers)
	tile.Caption, tile.Changes = strings.Join(captions, ", "), analysis.Changes(e.Cell, cell, tile.Settings)
	tile.Current = !slices.ContainsFunc(s.Tiles, func(t Tile) bool { return t.Current })
	for name, value := range tile.Settings {
		tile.Current = tile.Current && value == analysis.SettingOf(e.Focus.Form, name)
	}
	tile.Fit = e.Vary(e.Focus, analysis.AllSettings(cell))
	s.Tiles = append(s.Tiles, tile)
}

// How many values a sweep takes unless they are typed.
const tilesInRow, gridColumns, gridRows = 6, 4, 3

func dimensionOf(e *analysis.Evaluation, fit *analysis.Fit, p models.Parameter, count int) Dimension {
	d := Dimension{Parameter: p}
	if p.Choices != nil {
		d.Values = lists.Map(p.Choices, func(choice string) any { return choice })
		return d
	}
	values := e.Cell.Study.Values[p.Name]
	if d.Typed = values != nil; !d.Typed {
		values = num.Thinned(usualValues(e, fit, p), count)
	}
	d.Values = lists.Map(values, func(value float64) any { return min(max(value, p.Min), p.Max) })
	return d
}

// usualValues spans the range in which a parameter changes the fit. It holds still during a drag.
func usualValues(e *analysis.Evaluation, fit *analysis.Fit, p models.Parameter) (values []float64) {
	switch {
	case p.Kind == "integer" && e.Classified:
		return []float64{1, 2, 3, 4, 5, 6}
	case p.Kind == "integer":
		return slices.DeleteFunc([]float64{1, 2, 3, 5, 9, 15}, func(v float64) bool { return p.Check(v) != nil })
	case !p.Log:
		return num.Thinned(study.Grid(fit.Request, p.Name), tilesInRow)
	}
	usual, factors := fit.Suggestions().Number(p.Name), []float64{0.01, 0.1, 1, 10, 100, 1e4}
	switch {
	case p.Name == "gamma":
		usual = cmp.Or(fit.Form.Kernel.UsualGamma, e.Cell.UsualGamma(fit.Data, fit.Form.Params.Bool("standardize")))
		factors = []float64{0.03, 0.3, 1, 3, 30, 300}
	case usual == 0:
		return num.Thinned(study.Grid(fit.Request, p.Name), tilesInRow)
	case p.Name == analysis.TubeWidth:
		return tubeValues(usual)
	case p.Smoother > 0 && fit.IsLine():
		factors = []float64{0.001, 0.3, 1, 3, 10, 100}
	case p.Smoother > 0:
		factors = []float64{1e-5, 0.01, 1, 10, 100, 1e4}
	}
	unit := math.Pow10(int(math.Round(math.Log10(usual))))
	for _, factor := range factors {
		values = append(values, notation.Round(factor*unit, 1))
	}
	return values
}

func pathValues(e *analysis.Evaluation, fit *analysis.Fit, p models.Parameter) []float64 {
	const manyPoints, mostSteps = 300, 46
	values := study.Grid(fit.Request, p.Name)
	if low, high := study.Range(fit.Request, p.Name); p.Log {
		perDecade := 3
		if len(e.Points) > manyPoints {
			perDecade = 1
		}
		values = logSpaced(low, high, min(mostSteps, 1+perDecade*int(math.Round(math.Log10(high/low)))))
	}
	return values
}

func pathStep(value float64, fit *analysis.Fit) PathStep {
	step := PathStep{
		Value: value, Loss: fit.Loss, Penalty: fit.Penalty, MarginWidth: analysis.OrNaN(fit.Metrics.MarginWidth),
		SupportVectors: analysis.OrNaN(analysis.SupportVectors(fit)), Freedom: math.NaN(),
	}
	step.Error, _ = fit.Errors()
	if fit.Has(models.OffersSmoother) {
		step.Freedom = fit.Influence().Freedom
	}
	if fit.Has(models.OffersWeights) {
		if step.Weights, step.Names = fit.Penalised(), fit.WeightNames(); step.Weights == nil {
			step.Weights, step.Names = []float64{math.Sqrt(fit.NormSquared)}, []string{"‖w‖"}
		}
	}
	return step
}

// tubeValues runs from a tube that holds hardly any point to one that holds about all.
func tubeValues(usual float64) []float64 {
	return lists.Map([]float64{0.1, 0.5, 1, 2, 4, 8}, func(by float64) float64 { return notation.Round(by*usual, 2) })
}
