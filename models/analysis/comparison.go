package analysis

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"marginalia/models/study"
)

// CompareTab names the tab that sets a cell's fits against each other.
const CompareTab = "compare"

// SameRows reports whether two fits are made on the same points.
func SameRows(a, b *Fit) bool {
	one, other := a.Whole().Sample, b.Whole().Sample
	return one == other || slices.Equal(one.Points, other.Points)
}

// Rivals lists the fits with a result that can be set against a fit, point by point.
func (e *Evaluation) Rivals(fit *Fit) []*Fit {
	return slices.DeleteFunc(e.Succeeded(), func(other *Fit) bool {
		return fit == nil || other.Index == fit.Index || !SameRows(fit, other)
	})
}

// Rival returns the one of Rivals that the cell has chosen, or else the first, or nil.
func (e *Evaluation) Rival(fit *Fit) *Fit {
	rivals := e.Rivals(fit)
	if len(rivals) == 0 {
		return nil
	}
	return rivals[max(0, slices.IndexFunc(rivals, func(f *Fit) bool { return f.Stored.Style == e.Cell.Study.Rival }))]
}

// Contenders lists all of a cell's fits, the hidden ones too, named among them all. They may not have been run.
func (e *Evaluation) Contenders() []*Fit {
	if len(e.Hidden) == 0 {
		return e.Fits
	}
	sets := maps.Clone(e.Sets)
	for _, fit := range e.Hidden {
		sets[fit.Sample.Key] = fit.Data
	}
	whole, _ := Unfitted(e.Written(), sets) // the cell has passed its checks
	return whole.Fits
}

// Comparison returns what the Compare tab asks of the Contenders, or the obstacle to it.
func (e *Evaluation) Comparison() (study.Comparison, error) {
	s, fits := e.Cell.Study, e.Contenders()
	c := study.Comparison{ExcludeOutliers: e.Cell.ExcludeOutliers, Folds: s.Folds, Seed: uint64(s.FoldSeed), Tune: s.Tune}
	if len(fits) < 2 {
		return c, &Obstacle{Message: "It takes two fits to compare. Add a fit, and see which predicts new points better."}
	}
	if c.Points = fits[0].Whole().Sample.Points; s.MeanRecall && e.Classified {
		c.Score = study.MeanRecall
	}
	for _, fit := range fits {
		if !SameRows(fits[0], fit) {
			return c, &Obstacle{Message: fmt.Sprintf("%s and %s are fitted to different points, so their errors cannot "+
				"be ranked. Give the fits the same points.", fits[0].Subject(), fit.Subject())}
		}
		c.Fits = append(c.Fits, study.Contender{Model: fit.Request.Model, Params: fit.Request.Params, Name: fit.Noun()})
	}
	return c, nil
}

// Noun names a fit uniquely within a sentence or a table: "Ridge", or among several ridges "Ridge (λ = 3)".
func (f *Fit) Noun() string {
	if f.Short == f.Title || f.Detail == "" {
		return f.Title
	}
	return f.Title + " (" + f.Detail + ")"
}

// A comparedOnce holds the standings that an evaluation's measures share.
type comparedOnce struct {
	done      bool
	standings *study.Standings
}

// ofStanding measures the fits as they are set, so never with tuning, and only if every fold was scored.
func ofStanding(value func(s *study.Standings, fit study.Standing) float64) measuring {
	return func(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
		if !e.compared.done {
			if c, err := e.Comparison(); err == nil {
				c.Tune = false
				e.compared.standings, _ = study.Compare(ctx, c, nil) // the tab says why there are none
			}
			e.compared.done = true
		}
		s := e.compared.standings
		if s == nil || fit == nil || s.Warned(study.WarnRepeatsLowered) || s.Warned(study.WarnNotConverged) {
			return nil
		}
		return new(value(s, s.Fits[e.Written().Styled(fit.Stored.Style)]))
	}
}

var (
	comparedError         = ofStanding(func(_ *study.Standings, fit study.Standing) float64 { return fit.Mean })
	comparedStandardError = ofStanding(func(_ *study.Standings, fit study.Standing) float64 { return fit.StandardError })
	comparedDifference    = ofStanding(func(_ *study.Standings, fit study.Standing) float64 { return fit.Difference })
	comparedLow           = ofStanding(func(_ *study.Standings, fit study.Standing) float64 { return fit.Interval[0] })
	comparedHigh          = ofStanding(func(_ *study.Standings, fit study.Standing) float64 { return fit.Interval[1] })
	worseFits             = ofStanding(func(s *study.Standings, _ study.Standing) (worse float64) {
		for _, fit := range s.Fits {
			if fit.Worse() {
				worse++
			}
		}
		return worse
	})
)
