package edit

import (
	"context"
	"slices"
	"strconv"

	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// takePoints gives the fit in focus new points, and chooses again whatever was chosen for the old ones.
func (d *Edited) takePoints(ctx context.Context, data notebook.Data, standardize bool) error {
	d.Data[d.Key()] = data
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
	data, classifies := d.Data[d.Key()], d.Cell.Classifies()
	if d.Cell.Automatic("standardize") {
		standardize = standardize || data.InputCount() > 1 && analysis.UnlikeInputs(data, classifies)
		if d.Cell.Suggest("standardize", standardize); standardize {
			d.Message = "The inputs differ greatly in scale, so standardize is now on."
		}
	}
	if err := analysis.RestartHandMarks(ctx, &d.Cell, d.Data); err != nil {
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
	data, err := usualDraw(source)
	if err != nil {
		return err
	}
	return d.takePoints(ctx, data, d.unlikeAxes(data))
}

// unlikeAxes reports whether a classifier's points spread much further along one axis than along the other.
func (d *Edited) unlikeAxes(data notebook.Data) bool {
	view := notebook.Cell{Type: d.Cell.Type}.View(notebook.Sets{"": data})
	return d.Cell.Classifies() && !view.Within(analysis.UnlikeScales)
}

func usualDraw(source dataset.Source) (notebook.Data, error) {
	return notebook.Drawn(source.Title, notebook.Source{Name: source.Name, Size: source.Size, Noise: source.Noise, Seed: 1})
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
		data, err := usualDraw(part)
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
	return d.takePoints(ctx, d.Data[cell.Data], false)
}

// ShowsParts reports whether a cell's panes hold the parts of one built-in set, which come and go together.
func ShowsParts(cell notebook.Cell, sets notebook.Sets) bool {
	keys := cell.DataKeys()
	if len(cell.Shelved) > 0 || len(keys) < 2 {
		return len(cell.Shelved) > 0
	}
	return slices.ContainsFunc(dataset.Sources(), func(whole dataset.Source) bool {
		parts := map[string]bool{}
		for _, key := range keys {
			if part, _ := analysis.SourceOf(sets[key]); slices.Contains(whole.Parts, part.Name) {
				parts[part.Name] = true
			}
		}
		return len(parts) > 1
	})
}

// leaveParts undoes loadParts, but keeps the first part's points.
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
