package notebook

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/study"
)

// Edit is a change to a cell that takes computing, and so cannot be made in the browser.
type Edit struct {
	Action string  `json:"action"`
	Name   string  `json:"name,omitempty"`
	Value  float64 `json:"value,omitempty"`
}

// Edited is the outcome of an Edit, with a word for the user where the change alone would not explain itself.
type Edited struct {
	Cell    Cell   `json:"cell"`
	Data    Data   `json:"data"`
	Message string `json:"message,omitempty"`
}

// Apply returns the cell and its points after the edit.
func (edit Edit) Apply(ctx context.Context, cell Cell, data Data) (*Edited, error) {
	if !cell.HasFigure() {
		return nil, invalid("Only a regression or SVM cell has points to edit.")
	}
	if err := Normalize(&cell, &data); err != nil {
		return nil, err
	}
	data.Points = slices.Clone(data.Points)
	out := &Edited{Cell: cell, Data: data}
	if err := out.apply(ctx, edit); err != nil {
		return nil, err
	}
	return out, Normalize(&out.Cell, &out.Data)
}

func (d *Edited) apply(ctx context.Context, edit Edit) error {
	switch edit.Action {
	case "load":
		return d.load(edit.Name)
	case "size", "noise", "resample":
		return d.regenerate(edit)
	case "standardize":
		d.standardize(edit.Value != 0)
	case "add_outlier":
		return d.addOutlier(ctx)
	case "suggest_outliers":
		return d.suggestOutliers(ctx)
	case "hold_out":
		d.Cell.Study.TestShare = edit.Value / 100
		d.holdOut()
	case "resplit":
		d.Cell.Study.TestSeed++
		d.holdOut()
	case "budget":
		return d.spendBudget(ctx, edit.Value)
	case "my_line":
		d.placeMyLine(edit.Value != 0)
	default:
		return invalid("There is no edit called %.40q.", edit.Action)
	}
	return nil
}

// Adopt gives a cell new points, and resets whatever was chosen for the old ones.
func Adopt(cell Cell, data Data, standardize bool) (*Edited, error) {
	if err := Normalize(&cell, &data); err != nil {
		return nil, err
	}
	d := &Edited{Cell: cell, Data: data}
	d.standardize(standardize)
	d.placeMyLine(cell.MyLine != nil)
	d.Cell.Study.Probe, d.Cell.Study.Step = nil, 0
	d.Cell.Study.TestShare = round(float64(data.HeldOut())/float64(max(1, len(data.Points))), 2)
	d.Cell.Study.TestShare = min(d.Cell.Study.TestShare, 0.9)
	delete(d.Cell.Params, "delta")
	if standardize {
		d.Message = "The two inputs differ greatly in scale, so standardize is now on."
	}
	return d, nil
}

// standardize also chooses γ afresh, because γ is in the units that are fitted.
func (d *Edited) standardize(on bool) {
	d.Cell.Params = d.Cell.Params.With("standardize", on).With("gamma", chooseGamma(d.Cell.Type, d.Data, on))
}

// Sources lists the built-in data for this type of cell.
func (c Cell) Sources() []dataset.Source {
	return slices.DeleteFunc(slices.Clone(dataset.Sources()), func(s dataset.Source) bool { return s.Classes != (c.Type == SVM) })
}

func (d *Edited) load(name string) error {
	sources := d.Cell.Sources()
	at := slices.IndexFunc(sources, func(s dataset.Source) bool { return s.Name == name })
	if at < 0 {
		return invalid("There is no data set called %.40q for this cell.", name)
	}
	source, share := sources[at], d.Cell.Study.TestShare
	data, err := generate(source.Title, Source{Name: name, Size: source.Size, Noise: source.Noise, Seed: 1})
	if err != nil {
		return err
	}
	adopted, err := Adopt(d.Cell, data, source.Classes && !data.view(SVM).SharesScale())
	if err != nil {
		return err
	}
	*d = *adopted
	d.Cell.Study.TestShare = share
	d.holdOut()
	return nil
}

// SharesScale reports whether the two axes span lengths alike enough to be drawn to one scale.
func (v View) SharesScale() bool {
	ratio := (v.X[1] - v.X[0]) / (v.Y[1] - v.Y[0])
	return ratio > 0.2 && ratio < 5
}

func generate(title string, source Source) (Data, error) {
	set, err := dataset.Load(source.Name, source.Size, source.Noise, uint64(source.Seed))
	if err != nil {
		return Data{}, err
	}
	data, err := NewData(title, set)
	data.Source = &source
	return data, err
}

// regenerate draws the same kind of data again, and keeps the names and settings.
func (d *Edited) regenerate(edit Edit) error {
	if d.Data.Source == nil {
		return invalid("These points are not generated. Choose a data set first.")
	}
	source := *d.Data.Source
	switch edit.Action {
	case "size":
		source.Size = int(min(edit.Value, math.MaxInt32))
	case "noise":
		source.Noise = edit.Value
	default:
		source.Seed++
	}
	fresh, err := generate(d.Data.Name, source)
	if err != nil {
		return err
	}
	d.Data.Points, d.Data.Source, d.Data.View = fresh.Points, fresh.Source, fresh.View
	d.holdOut()
	return nil
}

func (d *Edited) holdOut() {
	s := d.Cell.Study
	held := study.HoldOut(d.Data.modelPoints(d.Cell.Type == SVM), s.TestShare, uint64(s.TestSeed))
	for i, test := range held {
		d.Data.Points[i].Test = test
	}
}

func (d *Edited) placeMyLine(on bool) {
	d.Cell.MyLine = nil
	if on {
		v := d.Data.view(d.Cell.Type)
		y := roundWithin(v.Y, along(v.Y, 0.5))
		d.Cell.MyLine = &Line{X: [2]float64{roundWithin(v.X, along(v.X, 0.1)), roundWithin(v.X, along(v.X, 0.9))}, Y: [2]float64{y, y}}
	}
}

// addOutlier puts a marked point in view, where the others say that none should be.
func (d *Edited) addOutlier(ctx context.Context) error {
	if len(d.Data.Points) < 2 {
		return models.Errorf(models.CodeTooFewPoints, "An outlier needs other points to differ from. Add a few first.")
	}
	e := Unfitted(d.Cell, d.Data)
	e.Cell.ExcludeOutliers = true
	random := rand.New(rand.NewPCG(uint64(len(d.Data.Points)), 1))
	v, outlier := e.View, Point{Outlier: true}
	fit, err := e.need(ctx, d.Cell.tuned())
	if err != nil {
		return err
	}
	if d.Cell.Type == SVM {
		// Beside a point that lies deep in the other class.
		outlier.Class = d.Data.Outliers() % 2
		e.Lead = fit
		hosts := slices.DeleteFunc(e.Fitted(), func(i int) bool { return d.Data.Points[i].Class == outlier.Class })
		slices.SortStableFunc(hosts, func(a, b int) int { return cmp.Compare(e.Sign(b)*fit.Fitted[b], e.Sign(a)*fit.Fitted[a]) })
		host, turn := d.Data.Points[hosts[random.IntN(1+len(hosts)/3)]], 2*math.Pi*random.Float64()
		outlier.X = host.X + 0.04*math.Cos(turn)*(v.X[1]-v.X[0])
		outlier.Y = host.Y + 0.04*math.Sin(turn)*(v.Y[1]-v.Y[0])
	} else {
		outlier.X = along(v.X, 0.7+0.22*random.Float64())
		inset := 0.05 + 0.1*random.Float64()
		if outlier.Y = along(v.Y, inset); fit.At(outlier.X, 0) < along(v.Y, 0.5) {
			outlier.Y = along(v.Y, 1-inset)
		}
	}
	outlier.X, outlier.Y = roundWithin(v.X, outlier.X), roundWithin(v.Y, outlier.Y)
	d.Data.Points, d.Data.View = append(d.Data.Points, outlier), &v
	return nil
}

func (d *Edited) suggestOutliers(ctx context.Context) error {
	e := Unfitted(d.Cell, d.Data)
	e.Cell.ExcludeOutliers = false
	suggested, err := models.SuggestOutliers(ctx, e.request(models.Ridge, d.Cell.Params))
	if err != nil {
		return err
	}
	fresh := 0
	for _, i := range suggested {
		if !d.Data.Points[i].Outlier {
			d.Data.Points[i].Outlier = true
			fresh++
		}
	}
	d.Message = fmt.Sprintf("Marked %s that a robust fit misses by far.", plural(fresh, "point"))
	if fresh == 0 {
		d.Message = "No unmarked point lies far from a robust fit."
	}
	return nil
}

// spendBudget finds the λ at which ‖w‖² = t, by bisection: ‖w‖² falls as λ rises.
func (d *Edited) spendBudget(ctx context.Context, t float64) error {
	e := Unfitted(d.Cell, d.Data)
	norm := func(lambda float64) (float64, error) {
		result, err := models.Fit(ctx, e.request(models.Ridge, d.Cell.Params.With("lambda", lambda)))
		if err != nil {
			return 0, err
		}
		return result.NormSquared, nil
	}
	free, err := norm(0)
	if err != nil || t >= free {
		d.Cell.Params = d.Cell.Params.With("lambda", 0.0)
		return err
	}
	low, high := 1e-8, cellParameters[Regression]["lambda"].Max
	for high/low > 1+1e-6 {
		middle := math.Sqrt(low * high)
		size, err := norm(middle)
		if err != nil {
			return err
		}
		if size > t {
			low = middle
		} else {
			high = middle
		}
	}
	d.Cell.Params = d.Cell.Params.With("lambda", round(high, 5))
	return nil
}
