package notebook

import (
	"reflect"
	"testing"
)

func TestEveryFieldHasARow(t *testing.T) {
	for name := range cellFields {
		if _, has := fates[name]; !has {
			t.Errorf("say in fields.go what becomes of %q", name)
		}
	}
	for name := range fates {
		if cellFields[name] == nil {
			t.Errorf("a cell has no field %q", name)
		}
	}
}

func TestWithoutClearsOnlyThatFate(t *testing.T) {
	cell := Cell{ID: "c", Guess: "a", Correct: 2, Machine: []int{0, 2}, Study: Study{Folds: 4, Threshold: 0.5}}
	want := Cell{ID: "c", Correct: 2, Study: Study{Folds: 4}}
	if got := cell.Without(OfPoints | Reply); !reflect.DeepEqual(got, want) || cell.Guess != "a" {
		t.Errorf("got %+v from %+v", got, cell)
	}
}
