package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// An import replaces the cell's points, unless the edit has one of these names.
const (
	ImportMore = "more"
	ImportTest = "test"
)

func (d *Edited) importPoints(ctx context.Context, edit Edit) error {
	switch {
	case edit.Points == nil:
		return invalid("An import needs points.")
	case edit.Name == ImportMore || edit.Name == ImportTest:
		return d.join(ctx, *edit.Points, edit.Name == ImportTest)
	}
	d.leaveParts()
	d.Cell.Study.TestShare = 0
	return d.takePoints(ctx, *edit.Points, edit.on())
}

// follow chooses a cell's automatic settings again, after an import with this name into points that it shares.
func (d *Edited) follow(ctx context.Context, edit Edit) error {
	defer func() { d.Message = "" }() // the cell that took the import gives the one message
	if edit.Name != "" {
		return d.tune(ctx)
	}
	d.Cell.Study.TestShare = 0
	return d.startAfresh(ctx, edit.on())
}

func (d *Edited) join(ctx context.Context, more notebook.Data, asTest bool) error {
	data := d.Data[d.Key()]
	classes, err := JoinedClasses(d.Cell, data, more, asTest)
	if err != nil {
		return err
	}
	data.Points = slices.Clone(data.Points)
	order := inputOrder(data, more)
	for _, p := range more.Points {
		if p.Inputs.Len() != len(order) {
			return invalid("An imported point lacks a further input.")
		}
		values := lists.Map(order, p.Inputs.At)
		p.Inputs = models.NewInputs(values...)
		if d.Cell.Classifies() {
			if p.Class < 0 || p.Class >= len(more.Classes) {
				return invalid("An imported point has no class.")
			}
			p.Class = indexOfClass(classes, more.Classes[p.Class])
		}
		p.Test, p.Row = p.Test || asTest, 0 // its row is another table's
		data.Groups, p.Group = joinedGroup(data.Groups, more.Groups, p.Group)
		data.Points = append(data.Points, p)
	}
	data.Classes = classes
	d.Data[d.Key()] = data
	if view := d.Data[d.Cell.Data].View; view != nil && !view.Holds(more.Points...) {
		d.setView(nil)
	}
	return d.tune(ctx)
}

// joinedGroup finds one of more's groups among own, and adds it if there is room. Groups count from 1.
func joinedGroup(own, more []string, group int) ([]string, int) {
	if group < 1 || group > len(more) {
		return own, 0
	}
	if !slices.Contains(own, more[group-1]) && len(own) < notebook.MaxGroups {
		own = append(slices.Clip(own), more[group-1])
	}
	return own, slices.Index(own, more[group-1]) + 1
}

// inputOrder gives the place of each further input of own among as many of more: by its name, or else in turn.
func inputOrder(own, more notebook.Data) []int {
	order := make([]int, len(own.InputLabels))
	for j, label := range own.InputLabels {
		if order[j] = spelling.MatchName(more.InputLabels, label); slices.Contains(order[:j], order[j]) {
			order[j] = -1
		}
	}
	for from := range more.InputLabels {
		if j := slices.Index(order, -1); j >= 0 && !slices.Contains(order, from) {
			order[j] = from
		}
	}
	return order
}

// UnlikeColumns pairs each named column of own with the one of more that would join it, where their names differ.
func UnlikeColumns(own, more notebook.Data) (pairs [][2]string) {
	all := [][2]string{{own.XLabel, more.XLabel}, {own.YLabel, more.YLabel}}
	if len(own.InputLabels) == len(more.InputLabels) {
		for j, from := range inputOrder(own, more) {
			all = append(all, [2]string{own.InputLabels[j], more.InputLabels[from]})
		}
	}
	return slices.DeleteFunc(all,
		func(pair [2]string) bool { return pair[0] == "" || spelling.MatchName(pair[1:], pair[0]) == 0 })
}

// JoinedClasses returns the cell's classes once more points have joined its own, or says why they cannot.
func JoinedClasses(cell notebook.Cell, own, more notebook.Data, asTest bool) ([]string, error) {
	kinds := map[notation.Scale]string{
		notation.Plain: "plain numbers", notation.Dates: "dates", notation.Hours: "times", notation.Log: "a log scale",
	}
	for i, scales := range [][2]notation.Scale{{own.XScale(), more.XScale()}, {own.YScale(), more.YScale()}} {
		if scales[0] != scales[1] {
			return nil, invalid("The cell’s %c axis has %s, and the file’s has %s.",
				"xy"[i], kinds[scales[0]], kinds[scales[1]])
		}
	}
	if own.XLabel != own.YLabel && own.XLabel == more.YLabel && own.YLabel == more.XLabel {
		return nil, invalid("The cell has x and y the other way round.")
	}
	if len(own.InputLabels) != len(more.InputLabels) {
		listed := func(d notebook.Data) string { return cmp.Or(strings.Join(d.InputLabels, ", "), "none") }
		return nil, invalid("The cell’s further inputs are %.200s, and the file’s are %.200s. "+
			"Tick the columns that hold them.", listed(own), listed(more))
	}
	if !cell.Classifies() {
		return own.Classes, nil
	}
	classes := slices.Clone(own.Classes)
	for _, name := range more.Classes {
		switch {
		case indexOfClass(classes, name) >= 0:
		case asTest:
			return nil, invalid("The cell has no class %.40q to test.", name)
		default:
			classes = append(classes, name)
		}
	}
	if len(classes) > models.MaxClasses {
		return nil, invalid("Together they would have %d classes, and a cell takes %d.", len(classes), models.MaxClasses)
	}
	return classes, nil
}

// indexOfClass lets a longer name differ in letter case, as the reader does. Short ones may be genotypes.
func indexOfClass(classes []string, name string) int {
	if i := slices.Index(classes, name); i >= 0 || len(name) <= 2 {
		return i
	}
	return slices.IndexFunc(classes, func(class string) bool { return strings.EqualFold(class, name) })
}
