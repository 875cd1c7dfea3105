package analysis

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"marginalia/models/lists"
	"marginalia/models/study"
)

// CompareTab names the tab that sets a cell's fits against each other.
const CompareTab = "compare"

// SameRows reports whether two fits are made on the same points.
func SameRows(a, b *Fit) bool {
	one, other := a.Whole().Sample, b.Whole().Sample
	return one == other || slices.Equal(one.Points, other.Points)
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

// ofStandings reads a measure from the comparison of the fits as they are set, without tuning. It has no value
// unless every fold was scored.
func ofStandings(value func(s *study.Standings, fit study.Standing) float64) measuring {
	return func(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
		if !e.compared {
			if c, err := e.Comparison(); err == nil {
				c.Tune = false
				e.standings, _ = study.Compare(ctx, c, nil) // the tab says why there are none
			}
			e.compared = true
		}
		s := e.standings
		if s == nil || fit == nil || s.Warned(study.WarnRepeatsLowered) || s.Warned(study.WarnNotConverged) {
			return nil
		}
		return new(value(s, s.Fits[e.Written().Styled(fit.Stored.Style)]))
	}
}

func ofStanding(value func(study.Standing) float64) measuring {
	return ofStandings(func(_ *study.Standings, fit study.Standing) float64 { return value(fit) })
}

func worseFits(s *study.Standings, _ study.Standing) (worse float64) {
	return float64(lists.Count(s.Fits, study.Standing.Worse))
}
