package analysis_test

import (
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// diamonds has one class at the height x₁² + x₂² = 1 and the other at 9, each on both axes.
func diamonds(shift float64) (data notebook.Data) {
	for class, r := range []float64{1, 3} {
		for _, p := range [][2]float64{{r, 0}, {-r, 0}, {0, r}, {0, -r}} {
			data.Points = append(data.Points, notebook.Point{X: p[0] + shift, Y: p[1], Class: class})
		}
	}
	return data
}

func TestTheLiftsPlaneHasTheWidestMargin(t *testing.T) {
	for _, shift := range []float64{0, 1.7e9} {
		l := open(t, cellOf(notebook.SVM, nil), diamonds(shift), tabs.NewLift)
		if l.Name != "squares" || l.Right != 8 {
			t.Fatalf("shifted by %g: %s puts %d right", shift, l.Name, l.Right)
		}
		near(t, "the plane between the heights 1 and 9", l.Plane(shift+2, -1), 5, 1e-4)
		near(t, "its value on the cut", l.Side(shift+1, 2), 0, 1e-4)
		near(t, "its value on the margin", l.Side(shift, 3), 1, 1e-4)
	}
}

func TestTheLiftStartsWithAHeightThatWorks(t *testing.T) {
	for source, want := range map[string]string{"circles": "squares", "xor": "product", "moons": "f"} {
		d := apply(t, edit.Edit{Action: "load", Name: source}, cellOf(notebook.SVM, models.Params{"kernel": "rbf"}), gap())
		if l := open(t, d.Cell, d.Data[""], tabs.NewLift); l.Name != want || 10*l.Right < 9*len(l.Indices) {
			t.Errorf("%s: %s puts %d of %d right, and %s was expected", source, l.Name, l.Right, len(l.Indices), want)
		}
	}
}

func TestAHeightThatCannotHelpFindsNoPlane(t *testing.T) {
	cell := cellOf(notebook.SVM, nil)
	cell.Study.Height = "product" // 0 at every point
	if l := open(t, cell, diamonds(0), tabs.NewLift); l.Found {
		t.Errorf("found the plane %+v", l.Floor)
	}
}
