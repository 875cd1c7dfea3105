package notebook

// Starter returns the notebook that a newcomer sees first.
func Starter() (*Notebook, error) {
	lines, err := generate("Line with outliers", Source{Name: "outliers", Size: 18, Noise: 0.5, Seed: 1})
	if err != nil {
		return nil, err
	}
	// In this sample, every role of a support vector occurs.
	moons, err := generate("Moons", Source{Name: "moons", Size: 44, Noise: 0.4, Seed: 125})
	if err != nil {
		return nil, err
	}
	n := &Notebook{
		Format: Format, Version: Version, Title: "Lines and margins",
		Cells: []Cell{
			{ID: "welcome", Type: Text, Text: "Click a plot to add a point, and drag any point to move it."},
			{ID: "regression", Type: Regression, Data: "lines", Params: map[string]any{"lambda": 60.0}},
			{ID: "svm", Type: SVM, Data: "moons", Params: map[string]any{"kernel": "rbf", "gamma": 0.25, "c": 3.0}},
		},
		Data: map[string]Data{"lines": lines, "moons": moons},
	}
	return n, n.normalize()
}
