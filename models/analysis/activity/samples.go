package activity

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/budget"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Samples deals everyone a sample of the same truth, which takes the place of the cell's points.
var Samples = Activity{
	Name: "samples", Title: "One sample each", Done: "a sample", Results: "the fits",
	Prompt: "This sample is yours alone.", Hint: "Everyone has another from the same truth. Compare with a neighbour.",
	Takes: TakesSample, Controls: true, Gather: gatherSamples, Obstacle: obstacleToSamples,
	Begin: func(cell notebook.Cell, sets notebook.Sets, _ bool) (notebook.Cell, notebook.Sets) {
		return onePane(cell, sets[cell.Data])
	},
	Secret: func(cell notebook.Cell) string {
		if cell.Classifies() {
			return ""
		}
		return "the truth"
	},
	KeepsTasks: func(notebook.Cell) bool { return true },
}

func obstacleToSamples(cell notebook.Cell, data notebook.Data) string {
	switch source, _ := analysis.SourceOf(data); {
	case offThePlane(cell, data) != "":
		return offThePlane(cell, data)
	case !source.Seeded:
		return "Only generated points have a truth to sample. Stop, and choose a set such as a line or moons under Data."
	case len(cell.Fits) == 0:
		return "This cell has no fit to make on each sample. Stop, and add one first."
	}
	return ""
}

// AnotherSample draws a cell's generated points afresh, and keeps their names and axes.
func AnotherSample(cell notebook.Cell, sets notebook.Sets, seed uint32) (notebook.Data, error) {
	data := sets[cell.Data]
	if data.Source == nil {
		return data, models.Errorf(models.CodeInvalid, "These points are not generated.")
	}
	source := *data.Source
	source.Seed = seed
	drawn, err := notebook.Drawn(data.Name, source)
	if err == nil && data.From != nil {
		drawn, err = drawn.ArrangedAs(data, cell.Classifies())
		data.From, data.Table, data.InputLabels = drawn.From, drawn.Table, drawn.InputLabels
	}
	data.Points, data.Source, data.View = drawn.Points, drawn.Source, new(cell.View(sets))
	return data, err
}

// gatherSamples makes the fit in focus of a checked cell on a sample for each seed.
func gatherSamples(
	ctx context.Context, cell notebook.Cell, sets notebook.Sets, given Given, revealed bool,
) (*Crowd, error) {
	data := sets[cell.Data]
	data.View, cell.Residuals = new(cell.View(sets)), "none"
	c, err := NewCrowd(ctx, cell, data)
	if err != nil {
		return nil, err
	}
	ctx, cancel := budget.WithTimeout(ctx, analysis.TimeBudget)
	defer cancel()
	for _, seed := range given.Seeds {
		sample, err := AnotherSample(c.Cell, c.Sets, seed)
		if err != nil {
			return nil, err
		}
		e, err := analysis.Unfitted(c.Cell, notebook.Sets{c.Cell.Data: sample})
		if err != nil {
			return nil, err
		}
		if err := e.Focus.Run(ctx); err != nil {
			return nil, err
		} else if e.Focus.OK() && !e.Focus.Provisional() {
			c.Others = append(c.Others, e.Focus)
		} else if ctx.Err() != nil {
			break
		}
	}
	if source, _ := analysis.SourceOf(data); revealed && source.Truth != nil {
		c.Truth = func(x float64) float64 { return source.Truth(models.Point{X: x}) }
	}
	c.Summary = c.judgeSamples()
	if left := len(given.Seeds) - len(c.Others); left > 0 {
		c.Summary += fmt.Sprintf(" %s could not be fitted in full.", notation.Plural(left, "sample"))
	}
	return c, nil
}

// judgeSamples measures the fits at the points in view, where each has had data nearby.
func (c *Crowd) judgeSamples() string {
	if len(c.Others) < 2 || len(c.Points) == 0 {
		return ""
	}
	var variance, squaredBias float64
	values, count := make([]float64, len(c.Others)), float64(len(c.Points))
	for _, p := range c.Points {
		for k, fit := range c.Others {
			if values[k] = fit.At(p.X, p.Y); c.Classified {
				values[k] = math.Copysign(0.5, values[k])
			}
		}
		mean, spread := stat.MeanVariance(values, nil)
		if variance += spread / count; c.Truth != nil {
			squaredBias += (mean - c.Truth(p.X)) * (mean - c.Truth(p.X)) / count
		}
	}
	switch {
	case math.IsNaN(variance) || math.IsInf(variance, 0):
		return ""
	case c.Classified:
		// Of labels one apart, twice the sample variance is the share of pairs that differ.
		return fmt.Sprintf("Two of the class’s fits disagree on %s%% of these points, on average.",
			notation.Number(200*variance, 2))
	case c.Truth != nil:
		return fmt.Sprintf("At these points the class’s fits scatter by %s, and their average misses the truth by %s.",
			notation.Number(math.Sqrt(variance), 2), notation.Number(math.Sqrt(squaredBias), 2))
	}
	return fmt.Sprintf("At these points the class’s fits scatter by %s (standard deviation).",
		notation.Number(math.Sqrt(variance), 2))
}
