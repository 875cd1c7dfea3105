package analysis

import (
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Truth is the curve and the noise that a sample was generated from.
type Truth struct {
	study.Truth
	// ByHand counts the points, other than marked outliers, that have since been moved or added.
	ByHand int
}

// Truth returns nil unless the points were generated, and most of them still are as they were. So a drag leaves the
// truth standing, and points that are mostly the user's own are given none.
func (s *Sample) Truth() *Truth {
	source, found := SourceOf(s.Data)
	if !found || source.Truth == nil || s.Classified {
		return nil
	}
	drawn, err := Generate("", *s.Data.Source)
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
