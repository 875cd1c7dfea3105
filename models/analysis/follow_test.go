package analysis_test

import (
	"testing"

	"marginalia/models/analysis/edit"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

func TestACellThatSharesNewPointsForgetsWhatItKnewOfTheOld(t *testing.T) {
	set, err := dataset.Load("iris", 0, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	data, err := notebook.NewData("", set)
	if err != nil {
		t.Fatal(err)
	}
	cell := notebook.Cell{ID: "c", Type: notebook.SVM, Data: "d", Machine: []int{0, 2}, Study: notebook.Study{Threshold: 2}}
	d, err := edit.Edit{Action: "follow"}.Apply(t.Context(), cell, notebook.Sets{"d": data})
	if err != nil || d.Cell.Machine != nil || d.Cell.Study.Threshold != 0 {
		t.Errorf("got %+v, %v", d, err)
	}
}
