package overlays

import "marginalia/models/analysis"

// unmarked draws nothing: it adds a column to the list of fits.
var unmarked = &Overlay{
	Name: analysis.UnmarkedScores, Title: "Scores without the outliers",
	Help:  "Scores each fit on the points that are not marked as outliers, too.",
	Needs: []Need{{Met: func(e *analysis.Evaluation, _ *analysis.Fit) bool { return e.FitsOutliers() }}},
	Draws: func(*analysis.Evaluation, *Pane) {},
}
