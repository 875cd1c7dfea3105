package analysis_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/activity"
	"marginalia/models/notebook"
)

func classCell(t *testing.T, cell notebook.Cell, data notebook.Data) (notebook.Cell, notebook.Sets) {
	t.Helper()
	cell.ID, cell.Data = "c", "d"
	cell, sets, err := notebook.Normalized(cell, notebook.Sets{"d": data})
	if err != nil {
		t.Fatal(err)
	}
	return cell, sets
}

func through(x0, y0, x1, y1 float64) notebook.Line {
	return notebook.Line{X: [2]float64{x0, x1}, Y: [2]float64{y0, y1}}
}

func TestDrawnLinesAreJudgedAgainstTheStraightOptimum(t *testing.T) {
	curved := notebook.Settings{Params: models.Params{"kernel": "rbf"}}
	for want, c := range map[string]struct {
		cellType string
		points   []notebook.Point
		lines    []notebook.Line
	}{
		// The best line is y = 1 + 0.8x, with a squared error of 3.2; y = x has 4.
		"has 25% more": {
			notebook.Regression, []notebook.Point{{X: 2, Y: 3}, {X: 4, Y: 3}, {X: 6, Y: 7}, {X: 8, Y: 7}},
			[]notebook.Line{through(0, 5, 1, 5), through(0, 0, 1, 1)},
		},
		// Going down at x = 1.5, the right is +1. Going up, all but one are wrong.
		"has 1 point on the wrong side, and the optimum has 0": {
			notebook.SVM, []notebook.Point{{X: -2}, {X: -1}, {X: 1, Class: 1}, {X: 2, Y: 1, Class: 1}},
			[]notebook.Line{through(1.5, 1, 1.5, 0), through(0, 0, 0, 1)},
		},
	} {
		cell := notebook.Cell{Type: c.cellType, Settings: curved, Activity: activity.Lines.Name}
		cell, sets := classCell(t, cell, notebook.Data{Points: c.points})
		for _, revealed := range []bool{false, true} {
			crowd, err := activity.Lines.Gather(t.Context(), cell, sets, activity.Given{Lines: c.lines}, revealed)
			if err != nil || strings.Contains(crowd.Summary, want) != revealed || (crowd.Lead() != nil) != revealed {
				t.Errorf("revealed %v: %+v, %v", revealed, crowd, err)
			}
			theirs, theirSets, _ := activity.ForStudent(cell, sets, revealed)
			e, err := analysis.Evaluate(t.Context(), theirs, theirSets)
			if err != nil || (e.Lead() != nil) != revealed || e.Cell.MyLine == nil && e.Cell.MyBoundary == nil {
				t.Errorf("revealed %v: a student gets %+v, %v", revealed, theirs, err)
			}
		}
		if cell.Params["kernel"] != "rbf" {
			t.Error("the teacher's cell was changed")
		}
	}
}

func TestAStudentsBoundaryFacesTheRightWayAndPaysTheTeachersPrice(t *testing.T) {
	fits := []notebook.Fit{{Model: models.SVM, Settings: notebook.Settings{Params: models.Params{"c": 7.0}}}}
	for above := range 2 {
		data := notebook.Data{Points: []notebook.Point{{Y: 1, Class: above}, {X: 1, Y: -1, Class: 1 - above}}}
		cell, sets := classCell(t, notebook.Cell{Type: notebook.SVM, Fits: fits, Activity: activity.Lines.Name}, data)
		cell, sets, _ = activity.ForStudent(cell, sets, false)
		e, err := analysis.Evaluate(t.Context(), cell, sets)
		if err != nil {
			t.Fatal(err)
		}
		if mine := succeeds(analysis.ScoreBoundary(t.Context(), e))(t); mine.Backward || mine.Rival.Params.Number("c") != 7 {
			t.Errorf("%+v against %v", mine, mine.Rival.Params)
		}
	}
}

func TestTheClassesSamplesScatterAsTheoryHasIt(t *testing.T) {
	const size, noise = 50, 0.8
	data, err := notebook.Drawn("Line", notebook.Source{Name: "line", Size: size, Noise: noise, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	cell := notebook.Cell{Type: notebook.Regression, Fits: []notebook.Fit{{Model: models.OLS}}, Activity: activity.Samples.Name}
	cell, sets := classCell(t, cell, data)
	var seeds []uint32
	for seed := range uint32(400) {
		seeds = append(seeds, seed+2)
	}
	crowd, err := activity.Samples.Gather(t.Context(), cell, sets, activity.Given{Seeds: seeds}, true)
	if err != nil || len(crowd.Others) != len(seeds) {
		t.Fatal(err)
	}
	var scatter, bias float64
	const sentence = "At these points the class’s fits scatter by %g and their average misses the truth by %g"
	bare := strings.ReplaceAll(strings.TrimSuffix(crowd.Summary, "."), ",", "")
	if _, err := fmt.Sscanf(bare, sentence, &scatter, &bias); err != nil {
		t.Fatal(crowd.Summary, err)
	}
	// Over its own points, a fit with p weights has the mean variance pσ²/n, and OLS has no bias.
	if want := noise * math.Sqrt(2.0/size); math.Abs(scatter-want) > want/10 || bias > want/5 {
		t.Errorf("scatter %g, want %g; bias %g", scatter, want, bias)
	}
}

func TestMeasurementsOffTheAxesAreBroughtIntoView(t *testing.T) {
	view := &notebook.View{X: [2]float64{0, 10}, Y: [2]float64{0, 10}}
	cell, sets := classCell(t, notebook.Cell{Type: notebook.Regression}, notebook.Data{View: view, XLabel: "height"})
	near := activity.GivenData(cell, sets, []notebook.Point{{X: 1, Y: 1}})
	far := activity.GivenData(cell, sets, []notebook.Point{{X: 170, Class: 9}})
	if *near.View != *view || far.View != nil || far.XLabel != "height" || far.Points[0].Class != 0 {
		t.Errorf("near %+v, far %+v", near, far)
	}
	cell.Activity = activity.Samples.Name
	if !strings.Contains(activity.Obstacle(cell, sets), "generated") {
		t.Error("points without a truth were sampled")
	}
}

func TestOnlyTasksAboutTheDrawnLineStandWhileEveryoneDraws(t *testing.T) {
	on := func(measure string) notebook.Task {
		return notebook.Task{Conditions: []notebook.Condition{{Measure: measure, Is: notebook.AtMost, Value: 5}}}
	}
	for want, lists := range map[int][][]notebook.Task{
		0: {{on("rmse")}, {on("rmse"), on("my_line_excess")}},
		1: {{on("my_line_excess")}},
	} {
		for _, tasks := range lists {
			cell, sets := classCell(t, notebook.Cell{Type: notebook.Regression, Activity: activity.Lines.Name, Tasks: tasks}, five())
			if theirs, _, _ := activity.ForStudent(cell, sets, false); len(theirs.Tasks) != want {
				t.Errorf("of %v, a student is set %v", tasks, theirs.Tasks)
			}
		}
	}
}
