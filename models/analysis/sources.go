package analysis

import (
	"slices"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

const welcome = "Click or tap to add a point, or drag one. " +
	"See [why ridge won’t cure outliers](lessons/outliers-and-ridge), or the [gallery](gallery)."

// Starter returns the notebook that a newcomer sees first.
func Starter() (*notebook.Notebook, error) {
	lines, err := Generate("Line with outliers", notebook.Source{Name: "outliers", Size: 18, Noise: 0.5, Seed: 1})
	if err != nil {
		return nil, err
	}
	// In this sample, every role of a support vector occurs.
	moons, err := Generate("Moons", notebook.Source{Name: "moons", Size: 44, Noise: 0.4, Seed: 125})
	if err != nil {
		return nil, err
	}
	suggesting := func(params models.Params) notebook.Settings {
		return notebook.Settings{Params: params, Suggested: params}
	}
	n := &notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Title: "Lines and margins",
		Cells: []notebook.Cell{
			{ID: "welcome", Type: notebook.Text, Text: welcome},
			{ID: "regression", Type: notebook.Regression, Data: "lines", Focus: 2, Fits: []notebook.Fit{
				{Model: models.OLS}, {Model: models.Ridge, Settings: suggesting(models.Params{"lambda": 60.0})},
			}},
			{
				ID: "svm", Type: notebook.SVM, Data: "moons",
				Settings: notebook.Settings{
					Params: models.Params{"kernel": "rbf", "gamma": 0.25}, Suggested: models.Params{"gamma": 0.25},
				},
				Fits: []notebook.Fit{{Model: models.SVM, Settings: suggesting(models.Params{"c": 3.0})}},
			},
		},
		Data: notebook.Sets{"lines": lines, "moons": moons},
	}
	return n, n.Normalize()
}

// Sources lists the built-in data for a type of cell.
func Sources(cell notebook.Cell) []dataset.Source {
	return slices.DeleteFunc(dataset.Sources(), func(s dataset.Source) bool { return s.Classes != cell.Classifies() })
}

// SourceOf finds the built-in data that points began as.
func SourceOf(data notebook.Data) (dataset.Source, bool) {
	if data.Source == nil {
		return dataset.Source{}, false
	}
	return dataset.Find(data.Source.Name)
}

// Generate draws built-in points, and notes where they came from.
func Generate(title string, source notebook.Source) (notebook.Data, error) {
	return notebook.Drawn(title, source)
}
