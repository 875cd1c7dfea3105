package cellview

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
)

func inClasses(classes int, data notebook.Data) notebook.Data {
	for i := range data.Points {
		data.Points[i].Class = i % classes
	}
	data.Classes = []string{"A", "B", "C"}[:max(classes, 2)]
	return data
}

func TestEveryTabTakesAClassifierOfManyInputs(t *testing.T) {
	one := func(_ float64, r *rand.Rand) []float64 { return []float64{r.Float64()} }
	many := func(x float64, r *rand.Rand) []float64 { return []float64{r.Float64(), 7, 2 * x, r.Float64()} }
	var show []string
	for _, o := range overlays.All {
		if o.Hand == nil && o.Unasked == nil {
			show = append(show, o.Name)
		}
	}
	views := map[string]notebook.Cell{
		"along": {Show: show}, "slice": {Show: show, Pair: notebook.Pair{2, 0}, Through: 2},
		"box": {Show: []string{notebook.ThreeD}}, "machine": {Show: show, Machine: []int{0, 2}, Layout: notebook.SideBySide},
	}
	for name, data := range map[string]notebook.Data{
		"three inputs": inClasses(2, pointsOf(8, one)), "three classes": inClasses(3, pointsOf(9, one)),
		"too many": inClasses(2, pointsOf(2, many)), "one class": inClasses(1, pointsOf(4, many)),
		"none": {InputLabels: []string{"c"}},
	} {
		for view, cell := range views {
			for _, kernel := range []string{"linear", "poly"} {
				t.Run(fmt.Sprint(name, "/", view, "/", kernel), func(t *testing.T) {
					cell.ID, cell.Type, cell.Params = "c", notebook.SVM, models.Params{"kernel": kernel, "standardize": true}
					cell.Fits, cell.Focus = []notebook.Fit{{Model: models.SVM}, {Model: models.Logistic}}, 1+len(name)%2
					if len(data.Classes) < 3 {
						cell.Machine = nil
					}
					renderEverything(t, cell, data)
				})
			}
		}
	}
}
