package analysis

import (
	"context"
	"math"
	"slices"
	"strconv"

	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// unlikeScales is how many times one input may spread as far as another before they are standardized.
const unlikeScales = 5

// Sources lists the built-in data for a type of cell.
func Sources(cell notebook.Cell) []dataset.Source {
	return slices.DeleteFunc(dataset.Sources(), func(s dataset.Source) bool { return s.Classes != cell.Classifies() })
}

// SourceOf finds the built-in data that points began as.
func SourceOf(data notebook.Data) (dataset.Source, bool) {
	if data.Source == nil {
		return dataset.Source{}, false
	}
	return dataset.Find(data.Source.Name)
}

// adopt gives the fit in focus new points, and chooses again whatever was chosen for the old ones.
func (d *Edited) adopt(ctx context.Context, data notebook.Data, standardize bool) error {
	d.Data[d.key()] = data
	if len(d.Cell.DataKeys()) > 1 {
		d.setView(nil)
	}
	d.split()
	d.Cell.Input = 0
	return d.startAfresh(ctx, standardize)
}

// startAfresh suits a cell to points that are new to it.
func (d *Edited) startAfresh(ctx context.Context, standardize bool) error {
	d.Cell = d.Cell.Without(notebook.OfPoints)
	d.suggestStandardize(standardize || !d.Cell.Classifies() && unlikeInputs(d.Data[d.key()]))
	if err := RestartHandMarks(ctx, &d.Cell, d.Data); err != nil {
		return err
	}
	return d.tune(ctx)
}

func (d *Edited) load(ctx context.Context, edit Edit) error {
	source, found := dataset.Find(edit.Name)
	if !found || source.Classes != d.Cell.Classifies() {
		return invalid("There is no data set called %.40q for this cell.", edit.Name)
	}
	if d.leaveParts(); source.Parts != nil {
		return d.loadParts(ctx, source, edit.Key)
	}
	data, err := generate(source.Title, usualDraw(source))
	if err != nil {
		return err
	}
	view := notebook.Cell{Type: d.Cell.Type}.View(notebook.Sets{"": data})
	return d.adopt(ctx, data, source.Classes && !view.Within(unlikeScales))
}

func usualDraw(source dataset.Source) notebook.Source {
	return notebook.Source{Name: source.Name, Size: source.Size, Noise: source.Noise, Seed: 1}
}

// loadParts shows the cell's first fit on each of several sets, side by side.
func (d *Edited) loadParts(ctx context.Context, whole dataset.Source, key string) error {
	if _, err := d.focused(); err != nil {
		return err
	}
	cell, model := &d.Cell, d.Cell.Fits[0]
	cell.Shelved = slices.DeleteFunc(cell.Fits[1:], func(fit notebook.Fit) bool { return cell.DataOf(fit) != cell.Data })
	cell.Fits, cell.Focus, cell.Layout = nil, 1, notebook.SideBySide
	for i, name := range whole.Parts {
		part, _ := dataset.Find(name)
		data, err := generate(part.Title, usualDraw(part))
		if err != nil {
			return err
		}
		if model.Style, model.Data = i+1, ""; i > 0 {
			model.Data = key + "-" + strconv.Itoa(i+1)
		}
		cell.Fits, d.Data[cell.DataOf(model)] = append(cell.Fits, model), data
	}
	if d.Message = "Each set has a pane of its own."; len(cell.Shelved) > 0 {
		d.Message += " The cell’s other fits come back with other data."
	}
	return d.adopt(ctx, d.Data[cell.Data], false)
}

// ShowsParts reports whether a cell's panes hold the parts of one built-in set, which come and go together.
func ShowsParts(cell notebook.Cell, sets notebook.Sets) bool {
	keys := cell.DataKeys()
	return len(cell.Shelved) > 0 || len(keys) > 1 && slices.ContainsFunc(dataset.Sources(), func(whole dataset.Source) bool {
		parts := map[string]bool{}
		for _, key := range keys {
			if part, _ := SourceOf(sets[key]); slices.Contains(whole.Parts, part.Name) {
				parts[part.Name] = true
			}
		}
		return len(parts) > 1
	})
}

// leaveParts undoes loadParts, but for the first set's points.
func (d *Edited) leaveParts() {
	cell := &d.Cell
	if !ShowsParts(*cell, d.Data) {
		return
	}
	cell.Fits = slices.DeleteFunc(cell.Fits, func(fit notebook.Fit) bool { return cell.DataOf(fit) != cell.Data })
	for _, fit := range cell.Shelved[:min(len(cell.Shelved), notebook.MaxFits-len(cell.Fits))] {
		if cell.Styled(fit.Style) >= 0 {
			fit.Style = cell.FreeStyle()
		}
		cell.Fits = append(cell.Fits, fit)
	}
	cell.Shelved, cell.Focus, cell.Layout = nil, len(cell.Fits), notebook.Overlaid
}

func (d *Edited) onePane(context.Context, Edit) error {
	d.leaveParts()
	return nil
}

func generate(title string, source notebook.Source) (notebook.Data, error) {
	set, err := dataset.LoadWithKnob(source.Name, source.Size, source.Noise, uint64(source.Seed), source.Knob)
	if err != nil {
		return notebook.Data{}, err
	}
	data, err := notebook.NewData(title, set)
	data.Source = &source
	return data, err
}

// regenerate draws the same kind of data again, with another setting or seed. Work done by hand stays.
func (d *Edited) regenerate(_ context.Context, edit Edit) error {
	data := d.Data[d.key()]
	if data.Source == nil {
		return invalid("These points are not generated. Choose a data set first.")
	}
	source := *data.Source
	switch edit.Name {
	case "size":
		source.Size = int(min(edit.number(), math.MaxInt32))
	case "noise":
		source.Noise = edit.number()
	case "knob":
		source.Knob = new(edit.number())
	default:
		source.Seed++
	}
	before, err := generate("", *data.Source)
	if err != nil {
		return err
	}
	after, err := generate("", source)
	if err != nil {
		return err
	}
	// A name that the author gave stays.
	if kind, _ := SourceOf(data); data.Name == kind.Title || data.Name == kind.TitleAt(data.Source.Knob) {
		data.Name = kind.TitleAt(source.Knob)
	}
	data.Points, data.Source = carryOver(before.Points, data.Points, after.Points), after.Source
	if data.View == nil || !data.View.Holds(data.Points...) {
		if data.View = after.View; data.View != nil && !data.View.Holds(data.Points...) {
			data.View = nil
		}
	}
	d.Data[d.key()] = data
	d.split()
	return nil
}

// carryOver applies to a new draw what was done by hand to the old one. A generated point is known by its place,
// and its successor by its index: it inherits the marks, or stays erased. All other points were placed by hand.
func carryOver(drawn, present, fresh []notebook.Point) (points []notebook.Point) {
	place := func(p notebook.Point) notebook.Point { return notebook.Point{X: p.X, Y: p.Y, Inputs: p.Inputs} }
	indices := map[notebook.Point][]int{}
	for i, p := range drawn {
		indices[place(p)] = append(indices[place(p)], i)
	}
	kept := map[int]notebook.Point{}
	var placed []notebook.Point
	for _, p := range present {
		if free := indices[place(p)]; len(free) > 0 {
			kept[free[0]], indices[place(p)] = p, free[1:]
		} else {
			placed = append(placed, p)
		}
	}
	for i, p := range fresh {
		old, stands := kept[i]
		if stands {
			p.Class, p.Outlier, p.Test, p.Split = old.Class, old.Outlier, old.Test, old.Split
		}
		if stands || i >= len(drawn) {
			points = append(points, p)
		}
	}
	return append(points, placed...)
}

func (d *Edited) holdOut(_ context.Context, edit Edit) error {
	d.Cell.Study.TestShare = edit.number() / 100
	d.split()
	return nil
}

func (d *Edited) resplit(context.Context, Edit) error {
	d.Cell.Study.TestSeed++
	d.split()
	return nil
}

// split holds out the cell's share of the points. Test points that were chosen by hand stay so.
func (d *Edited) split() {
	data, s := d.Data[d.key()], d.Cell.Study
	data.Points = slices.Clone(data.Points)
	named := data.ModelPoints(false)
	for i, p := range data.Points {
		named[i].Class = strconv.Itoa(p.Class)
	}
	for i, held := range study.HoldOut(named, s.TestShare, uint64(s.TestSeed)) {
		if p := &data.Points[i]; p.Split || !p.Test {
			p.Test, p.Split = held, held
		}
	}
	d.Data[d.key()] = data
}
