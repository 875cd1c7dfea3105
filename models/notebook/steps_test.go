package notebook

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const stepped = `{"format": "marginalia", "version": 3, "cells": [
	{"id": "a", "type": "regression", "title": "Demo", "data": "d", "controls": [], "step": 2, "steps": [
		{"text": "Start.", "figure": {"data": "d", "fits": [{"model": "ols", "hidden": true}]}},
		{"figure": {"data": "d", "tab": "sweep", "fits": [{"model": "ridge", "params": {"lambda": 60}}]}, "sets": {"d": "far"}}]}],
	"data": {"d": {"points": [{"x": 1, "y": 2, "locked": true}]}, "far": {"points": [{"x": 1, "y": 2}, {"x": 9, "y": 0}]}}}`

func TestACellIsGivenAtAnyStep(t *testing.T) {
	n, err := Decode([]byte(stepped))
	if err != nil {
		t.Fatal(err)
	}
	cell := n.Cells[0]
	if slices.Contains(cell.SavedKeys(), "d") || cell.Offers("tools") {
		t.Errorf("the steps hold %v, and the controls are %v", cell.SavedKeys(), cell.Controls)
	}
	first, sets, err := cell.AtStep(1, n.Data)
	if err != nil || !first.Fits[0].Hidden || first.Title != "Demo" || !sets["d"].Points[0].Locked {
		t.Errorf("step 1 is %+v on %+v: %v", first, sets, err)
	}
	second, sets, err := cell.AtStep(2, n.Data)
	if err != nil || second.Fits[0].Params["lambda"] != 60.0 || second.Tab != "sweep" || len(sets["d"].Points) != 2 {
		t.Errorf("step 2 is %+v on %+v: %v", second, sets, err)
	}
	file, _ := n.Encode()
	if again, err := Decode(file); err != nil || !reflect.DeepEqual(again, n) {
		t.Errorf("the steps changed in a file: %s, %v", file, err)
	}
}

func TestDamagedStepsAreNamed(t *testing.T) {
	for _, c := range []struct{ old, new, message string }{
		{`"step": 2`, `"step": 3`, "cannot be at step 3"},
		{`{"d": "far"}`, `{"d": "lost"}`, `step 2, "lost", are not in the notebook`},
		{`"lambda": 60`, `"lambda": -1`, "Cell 1: Step 2:"},
		{`"steps": [`, `"steps": [` + strings.Repeat(`{},`, MaxSteps), "at most 20 steps"},
	} {
		_, err := Decode([]byte(strings.Replace(stepped, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.40s: got %v, want a message with %q", c.new, err, c.message)
		}
	}
}

func TestHalfwayBetweenTwoSteps(t *testing.T) {
	figure := func(lambda, degree float64, points ...Point) (Cell, Sets) {
		cell := Cell{ID: "c", Type: Regression, Data: "d", Fits: []Fit{{Model: "ridge"}}}
		cell.Fits[0].Set("lambda", lambda)
		cell.Set("degree", degree)
		return cell, Sets{"d": {Points: points, View: &View{X: [2]float64{0, lambda}, Y: [2]float64{0, 10}}}}
	}
	var glide Glide
	glide.Cell, glide.Sets = figure(1, 2, Point{X: 0, Y: 0}, Point{X: 1, Y: 1}, Point{X: 4, Y: 4})
	glide.Share = 0.5
	to, toSets := figure(100, 6, Point{X: 1, Y: 1}, Point{X: 0, Y: 2}, Point{X: 4, Y: 4}, Point{X: 6, Y: 8, Outlier: true})
	cell, sets, err := glide.Towards(to, toSets)
	if err != nil {
		t.Fatal(err)
	}
	// One point stays though its place in the list changes, one moves, and the new one comes out of its neighbour.
	want := []Point{{X: 1, Y: 1}, {X: 0, Y: 1}, {X: 4, Y: 4}, {X: 5, Y: 6, Outlier: true}}
	if got := sets["d"]; !reflect.DeepEqual(got.Points, want) || got.View.X[1] != 50.5 {
		t.Errorf("the points are %v in %v", got.Points, got.View)
	}
	if lambda := cell.Fits[0].Params.Number("lambda"); math.Abs(lambda-10) > 1e-12 || cell.Params["degree"] != 4.0 {
		t.Errorf("λ is %g, and the degree %v", lambda, cell.Params["degree"])
	}
	if to.Fits[0].Params["lambda"] != 100.0 || toSets["d"].Points[1].Y != 2 {
		t.Error("the step itself was changed")
	}
}
