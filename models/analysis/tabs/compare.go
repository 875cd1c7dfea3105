package tabs

import (
	"context"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/study"
)

// Comparison is every fit of a cell, scored on the same folds.
type Comparison struct {
	*study.Standings
	// Contenders has the fit of each standing.
	Contenders []*analysis.Fit
}

// NewComparison computes the Compare tab, and passes soFar what it has after each fold.
func NewComparison(ctx context.Context, e *analysis.Evaluation, soFar SoFar[Comparison]) (*Comparison, error) {
	asked, err := e.Comparison()
	if err != nil {
		return nil, err
	}
	fits := e.Contenders()
	standings, err := study.Compare(ctx, asked, func(s *study.Standings) {
		soFar.tell(&Comparison{s, fits}, len(s.Fits[0].Errors), s.Folds*s.Repeats)
	})
	return &Comparison{standings, fits}, err
}

// Choices words what tuning chose on all the points: for each fit that it tuned, the settings and what follows them.
func (c *Comparison) Choices() (choices [][2]string) {
	for i, fit := range c.Fits {
		var settings []string
		for _, p := range c.Contenders[i].Varied() {
			if value := fit.Tuned[p.Name]; value != nil {
				settings = append(settings, notation.Setting(p, value))
			}
		}
		if settings != nil {
			choices = append(choices, [2]string{strings.Join(settings, ", "), " for " + fit.Name + "; "})
		}
	}
	if last := len(choices) - 1; last >= 0 {
		choices[last][1] = strings.TrimSuffix(choices[last][1], "; ") + "."
	}
	return choices
}

// Adoption returns the changes, by path, that give each fit the settings that it chose. It is empty if all have them.
func (c *Comparison) Adoption(e *analysis.Evaluation) map[string]any {
	before, after := e.Written(), e.Written()
	after.Fits = slices.Clone(after.Fits)
	for i, fit := range c.Fits {
		after.Fits[i] = analysis.WithOwn(after.Fits[i], fit.Tuned)
	}
	return analysis.Changes(before, after, nil)
}

// TunedDetail is fit i's Detail with the word "tuned" in place of the settings that tuning chooses.
func (c *Comparison) TunedDetail(i int) string {
	fit := c.Contenders[i]
	parts := slices.DeleteFunc(strings.Split(fit.Detail, ", "), func(part string) bool {
		return part == "" || slices.ContainsFunc(fit.Varied(), func(p models.Parameter) bool {
			return c.Fits[i].Grid[p.Name] != nil && strings.HasPrefix(part, notation.Symbol(p)+" ")
		})
	})
	return strings.Join(append(parts, "tuned"), ", ")
}
