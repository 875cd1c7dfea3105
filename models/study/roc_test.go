package study

import (
	"slices"
	"testing"

	"marginalia/models"
)

// The wanted values are those of scikit-learn's roc_curve, roc_auc_score and confusion_matrix.
func TestROCAgreesWithScikitLearn(t *testing.T) {
	decisions := []Decision{
		{0.8, true}, {-1.2, false}, {0.3, true}, {0.3, false}, {2, true}, {-0.5, true},
		{0.3, false}, {-0.5, false}, {0, false}, {1.1, false}, {-2, false}, {0.8, true},
	}
	alarms, hits := []int{0, 0, 1, 1, 3, 4, 5, 6, 7}, []int{0, 1, 1, 3, 4, 4, 5, 5, 5}
	curve, err := ROC(decisions)
	if err != nil || len(curve.Thresholds) != len(hits) {
		t.Fatal(curve, err)
	}
	wantClose(t, "area", []float64{curve.Area}, []float64{0.7571428571428571}, 1e-12)
	for i, threshold := range curve.Thresholds {
		wantClose(t, "rates", []float64{curve.FalsePositive[i], curve.TruePositive[i]},
			[]float64{float64(alarms[i]) / 7, float64(hits[i]) / 5}, 1e-12)
		if got := Confusion(decisions, threshold); got.FalsePositive != alarms[i] || got.TruePositive != hits[i] {
			t.Errorf("above %g: %+v", threshold, got)
		}
	}
	if got, want := Confusion(
		decisions,
		0.3,
	), (Counts{TrueNegative: 6, FalsePositive: 1, FalseNegative: 2, TruePositive: 3}); got != want {
		t.Errorf("above 0.3: %+v, want %+v", got, want)
	}
}

func TestTheAreaIsTheShareOfPairsInOrder(t *testing.T) {
	random := newRandom(1)
	for levels := 1; levels < 40; levels++ {
		decisions := []Decision{{0, true}, {0, false}}
		for range random.IntN(30) {
			decisions = append(decisions, Decision{float64(random.IntN(levels)), random.IntN(3) == 0})
		}
		var ordered, pairs float64
		for _, a := range decisions {
			for _, b := range decisions {
				if a.Positive && !b.Positive {
					ordered, pairs = ordered+min(max(a.Value-b.Value+0.5, 0), 1), pairs+1
				}
			}
		}
		curve, err := ROC(decisions)
		if err != nil {
			t.Fatal(err)
		}
		wantClose(t, "area", []float64{curve.Area}, []float64{ordered / pairs}, 1e-12)
	}
	_, err := ROC([]Decision{{1, true}})
	wantRefusal(t, err, models.CodeOneClass, "both classes")
}

func TestDecisionsKeepHeldOutPointsApart(t *testing.T) {
	// The fit is f = x.
	req := models.Request{Model: models.SVM, ExcludeOutliers: true, Points: []models.Point{
		{X: -1, Class: "a"}, {X: 1, Class: "b"}, {X: 3, Class: "a", Test: true},
		{X: 4, Class: "a", Outlier: true}, {X: 5, Class: "c", Test: true},
	}}
	fitted, heldOut, err := Decisions(req, mustFit(t, req))
	if err != nil || !slices.Equal(fitted, []Decision{{-1, false}, {1, true}}) ||
		!slices.Equal(heldOut, []Decision{{3, false}}) {
		t.Errorf("fitted %v, held out %v: %v", fitted, heldOut, err)
	}
	req.Model = models.OLS
	_, _, err = Decisions(req, mustFit(t, req))
	wantRefusal(t, err, models.CodeInvalid, "two classes")
}
