package analysis

import (
	"slices"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

const welcome = "Click or tap to add a point, or drag one. " +
	"See [why ridge won’t cure outliers](lessons/outliers-and-ridge), or the [gallery](gallery)."

// Starter returns the notebook that a newcomer sees first.
func Starter() (*notebook.Notebook, error) {
	lines, err := notebook.Drawn("Line with outliers", notebook.Source{Name: "outliers", Size: 18, Noise: 0.5, Seed: 1})
	if err != nil {
		return nil, err
	}
	// In this sample, every role of a support vector occurs.
	moons, err := notebook.Drawn("Moons", notebook.Source{Name: "moons", Size: 44, Noise: 0.4, Seed: 125})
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

// Truth is the curve and the noise that a sample was generated from.
type Truth struct {
	study.Truth
	// ByHand counts the points, other than marked outliers, that have since been moved or added.
	ByHand int
}

// Truth returns nil unless the points were generated, and most of them still are as they were. So a drag leaves the
// truth standing, and points that are mostly the user's own are given none.
func (s *Sample) Truth() *Truth {
	if s.truth == nil {
		return nil
	}
	return s.truth()
}

func (s *Sample) findTruth() *Truth {
	source, found := SourceOf(s.Data)
	if !found || source.Truth == nil {
		return nil
	}
	drawn, err := notebook.Drawn("", *s.Data.Source)
	if err != nil {
		return nil
	}
	place := func(p notebook.Point) notebook.Point {
		if drawn.InputCount() == 1 {
			return notebook.Point{X: p.X, Y: p.Y} // any further input has been computed since
		}
		return notebook.Point{X: p.X, Y: p.Y, Inputs: p.Inputs}
	}
	generated := make(map[notebook.Point]bool, len(drawn.Points))
	for _, p := range drawn.Points {
		generated[place(p)] = true
	}
	truth, standing := &Truth{Truth: study.Truth{Curve: source.Truth, Noise: s.Data.Source.Noise}}, 0
	for _, p := range s.Data.Points {
		switch {
		case p.Outlier:
		case generated[place(p)]:
			standing++
		default:
			truth.ByHand++
		}
	}
	if standing <= truth.ByHand {
		return nil
	}
	return truth
}

// Resampling asks for a fit on other samples: around the truth if there is one, and else of its own points.
func (f *Fit) Resampling(truth *Truth) study.Resampling {
	r := study.Resampling{Request: f.Request}
	if truth != nil {
		r.Truth, r.Seed = &truth.Truth, uint64(f.Data.Source.Seed)
	}
	return r
}

// SamplesNote says how other samples are drawn, around a truth or without one.
func (s *Sample) SamplesNote(truth *Truth) string {
	if truth == nil {
		return "Samples are drawn from these points with replacement, which shows variance but says nothing of bias."
	}
	note := "Samples have the same inputs, and fresh noise around the truth."
	if truth.ByHand > 0 {
		note += " That also replaces the y of the " + notation.Plural(truth.ByHand, "point") + " placed by hand."
	}
	if s.Data.Outliers() > 0 && !s.Excluding {
		note += " Marked outliers stay where they are."
	}
	return note
}
