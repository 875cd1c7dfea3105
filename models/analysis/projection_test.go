package analysis_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestTheViewAlongWDoesNotTurnOverAsCMoves(t *testing.T) {
	for _, name := range []string{"breast_cancer", "wine", "penguins_3d"} {
		data, err := notebook.Drawn("", notebook.Source{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		var last []float64
		for power := -3.0; power <= 2; power += 0.25 {
			cell := cellOf(notebook.SVM, models.Params{"standardize": true, "c": math.Pow(10, power)})
			e := evaluate(t, cell, data)
			heights := e.Projection(e.Focus).Y
			if last != nil && stat.Correlation(last, heights, nil) < 0 {
				t.Errorf("%s turns over at C = 10^%g", name, power)
			}
			last = heights
		}
	}
}

func TestTheTwoInputsThatMatterAreTheBestPair(t *testing.T) {
	for seed := range uint32(5) {
		data, err := notebook.Drawn("", notebook.Source{Name: "two_matter", Noise: 0.35, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		if best := evaluate(t, cellOf(notebook.SVM, nil), data).RankPairs(t.Context())[0]; best.Pair != [2]int{1, 2} {
			t.Errorf("seed %d: the best pair is %v", seed, best)
		}
	}
}
