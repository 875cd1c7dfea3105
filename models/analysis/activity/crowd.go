package activity

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/sentence"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Crowd is a figure with what a whole class has given for it.
type Crowd struct {
	// Evaluation has the points and fits that stand in front.
	*analysis.Evaluation
	// Lines are drawn by hand, and Others are fitted to the students' samples.
	Lines  []notebook.Line
	Others []*analysis.Fit
	// Truth is the curve that the samples came from, once that is revealed.
	Truth func(x float64) float64
	// Summary says what the class's part shows, or is empty.
	Summary string
}

func crowdOn(ctx context.Context, cell notebook.Cell, data notebook.Data) (*Crowd, error) {
	cell.Tasks = nil
	cell, sets := onePane(cell, data)
	e, err := analysis.Evaluate(ctx, cell, sets)
	if err != nil {
		return nil, err
	}
	e.Ghost = nil // it would be lost among the class's lines
	return &Crowd{Evaluation: e}, nil
}

// ClassLines overlays hand-drawn lines or boundaries on a checked cell's points, and once revealed the optimum.
func ClassLines(
	ctx context.Context, cell notebook.Cell, sets notebook.Sets, lines []notebook.Line, revealed bool,
) (*Crowd, error) {
	data := sets[cell.Data]
	data.View = new(cell.View(sets))
	if cell = straightened(cell); !revealed {
		cell = unfit(cell)
	}
	cell.Residuals = "none"
	c, err := crowdOn(ctx, cell, data)
	if err != nil {
		return nil, err
	}
	if c.Lines = lines; c.Lead() != nil && len(lines) > 0 {
		c.Summary = c.judgeLines()
	}
	return c, nil
}

func (c *Crowd) judgeLines() string {
	best, used := c.Lead(), c.Used()
	if c.Classified {
		return c.judgeBoundaries()
	}
	least := math.Inf(1)
	for _, line := range c.Lines {
		sum := 0.0
		for _, i := range used {
			sum += (c.Points[i].Y - line.At(c.Points[i].X)) * (c.Points[i].Y - line.At(c.Points[i].X))
		}
		if sum < least {
			least = sum
		}
	}
	// Past this, the optimum's error is only rounding, or the line is nowhere near.
	const largestExcess = 1e6
	if excess := 100 * (least - best.Loss) / best.Loss; excess < largestExcess {
		return fmt.Sprintf("The closest line has %s%% more squared error than %s.",
			notation.Number(max(0, excess), 2), best.Label)
	}
	return ""
}

func (c *Crowd) judgeBoundaries() string {
	best, used := c.Lead(), c.Used()
	var wrong []int
	for _, l := range c.Lines {
		wrong = append(wrong, len(slices.DeleteFunc(slices.Clone(used), func(i int) bool {
			left := (l.X[1]-l.X[0])*(c.Points[i].Y-l.Y[0]) - (l.Y[1]-l.Y[0])*(c.Points[i].X-l.X[0])
			return left*best.Sign(i) > 0
		})))
	}
	return fmt.Sprintf("The class’s best boundary has %s on the wrong side, and the optimum has %d.",
		notation.Plural(slices.Min(wrong), "point"), len(slices.DeleteFunc(used, best.Right)))
}

// ClassData returns the points that a class has given, on a cell's axes for as long as those hold them.
func ClassData(cell notebook.Cell, sets notebook.Sets, points []notebook.Point) notebook.Data {
	data := blank(cell, sets)
	for _, p := range points {
		if !cell.Classifies() || p.Class >= len(data.Classes) {
			p.Class = 0
		}
		data.Points = append(data.Points, p)
	}
	if data.Name = "The class’s data"; !data.View.Holds(data.Points...) {
		data.View = nil
	}
	return data
}

// ClassFit makes a checked cell's fits on the points that a class has given.
func ClassFit(ctx context.Context, cell notebook.Cell, sets notebook.Sets, points []notebook.Point) (*Crowd, error) {
	c, err := crowdOn(ctx, cell, ClassData(cell, sets, points))
	if err == nil {
		c.Summary = sentence.Of(c.Evaluation)
	}
	return c, err
}

// ClassSamples makes the fit in focus of a checked cell on a sample for each seed.
func ClassSamples(
	ctx context.Context, cell notebook.Cell, sets notebook.Sets, seeds []uint32, revealed bool,
) (*Crowd, error) {
	data := sets[cell.Data]
	data.View, cell.Residuals = new(cell.View(sets)), "none"
	c, err := crowdOn(ctx, cell, data)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, analysis.TimeBudget)
	defer cancel()
	for _, seed := range seeds {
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
	if left := len(seeds) - len(c.Others); left > 0 {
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
