package search

import (
	"slices"
	"testing"

	"marginalia/views/tabview"
)

func everything(t *testing.T) Index {
	t.Helper()
	index, err := Everything()
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func TestOrdinaryWordsFindWhatIsMeant(t *testing.T) {
	index := everything(t)
	for query, want := range map[string]string{
		"lasso path": "The lasso path", "Hard margins": "Hard margin", "gaussian": "RBF", "λ": "Penalty λ",
		"lambda": "Penalty λ", "cross validation": "Cross-validate", "standardise": "Standardize", "moon": "Moons",
		"gradient descent": "Step by step", "what is RMSE": "RMSE", "gram matrix": "Kernel", "ordinary least squares": "OLS",
		"true curve": "The true curve", "confusion matrix": "ROC", "logis": "Logistic",
	} {
		found := index.Find(query)
		if !slices.ContainsFunc(found[:min(3, len(found))], func(e Entry) bool { return e.Title == want }) {
			t.Errorf("%q does not find %q among its first three: %.300v", query, want, found)
		}
	}
	for _, query := range []string{"", "  the ", "zzqx", "<>"} {
		if found := index.Find(query); found != nil {
			t.Errorf("%q finds %d", query, len(found))
		}
	}
}

func TestEverythingIsFoundByItsNameAndSaysWhatItIs(t *testing.T) {
	index := everything(t)
	tabs := 0
	for _, item := range index {
		same := func(e Entry) bool { return e.Title == item.Title && e.Kind == item.Kind }
		if !slices.ContainsFunc(index.Find(item.Title), same) || item.About == "" {
			t.Errorf("%s %q is not found by its name, or lacks its sentence: %q", item.Kind, item.Title, item.About)
		}
		if item.Kind == "Tab" {
			tabs++
		}
	}
	if tabs != len(tabview.TabNames()) {
		t.Errorf("%d tabs can be found", tabs)
	}
}
