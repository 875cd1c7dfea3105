package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Uneven reports whether one fitted class so outnumbers another that accuracy may hide the smaller.
func (f *Fit) Uneven() bool {
	const leastRatio, leastLead = 2, 5
	if !f.OK() || !f.Sample.Classified {
		return false
	}
	most, least := 0, math.MaxInt
	for _, class := range f.Whole().Recall {
		most, least = max(most, class.Points), min(least, class.Points)
	}
	return most >= leastRatio*least && most >= least+leastLead
}

func leastRecall(f *Fit) *float64 {
	least := 1.0
	for _, class := range f.Recall {
		least = min(least, class.Recall)
	}
	return &least
}

// A Bound is the price C of some of a fit's points, which also bounds their α.
type Bound struct {
	// Class is "" where all points have the same price.
	Class string
	C     float64
}

// Bounds lists a classifier's prices: one for each class where they differ, and none for a hard margin.
func (f *Fit) Bounds() (bounds []Bound) {
	if f.Prices == nil {
		return nil
	}
	var prices [models.MaxClasses]float64
	for _, i := range f.Sample.Used() {
		prices[f.Data.Points[i].Class] = f.Prices[i]
	}
	for class, name := range f.Data.Classes {
		if prices[class] > 0 {
			bounds = append(bounds, Bound{name, prices[class]})
		}
	}
	if !slices.ContainsFunc(bounds, func(b Bound) bool { return b.C != bounds[0].C }) {
		return []Bound{{C: bounds[0].C}}
	}
	return bounds
}

func (b Bound) String() string {
	return strings.TrimSuffix("C = "+notation.Brief(b.C)+" for "+b.Class, " for ")
}

// leastMargin returns point i's lowest y·f in any machine that it takes part in.
func (f *Fit) leastMargin(i int) float64 {
	least := math.Inf(1)
	for _, part := range f.Parts() {
		if part.Signs[i] != 0 {
			least = min(least, part.Signs[i]*part.Fitted[i])
		}
	}
	return least
}

// classColumns returns what any classifier says about its points.
func (f *Fit) classColumns(detail bool) (columns []Column) {
	if f.Several() {
		return f.machineColumns(detail)
	}
	if detail {
		columns = append(columns, f.column("decision", "f", true, func(i int) float64 { return f.Fitted[i] }))
	}
	columns = append(columns, f.column("margin", "y·f", true, func(i int) float64 {
		if f.Sign(i) == 0 {
			return math.NaN()
		}
		return f.Sign(i) * f.Fitted[i]
	}))
	if f.Has(models.OffersProbabilities) {
		chance := func(i int) float64 { return models.Probability(f.Fitted[i]) }
		columns = append(columns, f.column("probability", "P("+f.Classes[1]+")", true, chance))
	}
	return columns
}

// machineColumns gives each point's predicted class, and what each machine says of it.
func (f *Fit) machineColumns(detail bool) []Column {
	texts := func(name, title string, text func(int) string) Column {
		c := Column{Title: title, verbatim: true, Column: dataset.Column{Name: name, Texts: make([]string, len(f.Predicted))}}
		for i := range c.Texts {
			c.Texts[i] = text(i)
		}
		return c
	}
	columns := []Column{texts("predicted", "Predicted", f.PredictedClass)}
	if slices.Contains(f.Tied, true) {
		tied := map[bool]string{true: "yes"}
		columns = append(columns, texts("tied", "Tied", func(i int) string { return tied[f.Tied[i]] }))
	}
	for _, m := range f.AllMachines() {
		name, title, value := "decision", "f, "+m.Title(), func(i int) float64 { return m.Fitted[i] }
		chances := f.Form.Spec.Has(models.OffersProbabilities)
		if chances {
			name, title = "probability", "P("+m.Classes[1]+" against "+m.Classes[0]+")"
			value = func(i int) float64 { return models.Probability(m.Fitted[i]) }
			if !f.Votes() {
				title = "P(" + m.Title() + ")"
			}
		}
		if detail || chances && !f.Votes() {
			columns = append(columns, f.column(name+" ("+m.Title()+")", title, true, value))
		}
	}
	return columns
}

// electionSentence says how a fit of several machines decides.
func (f *Fit) electionSentence() string {
	if !f.Votes() {
		return fmt.Sprintf("Each of the %d classes is set against the rest, and the largest f wins.", len(f.Classes))
	}
	return fmt.Sprintf("Each of the %d pairs of classes casts a vote, and the most votes win.", len(f.Machines))
}

// hasLogisticRival reports whether a fit with probabilities stands beside this one, on the same points.
func (e *Evaluation) hasLogisticRival(fit *Fit) bool {
	return slices.ContainsFunc(e.Succeeded(), func(other *Fit) bool {
		return other.Has(models.OffersProbabilities) && other.Sample.Key == fit.Sample.Key
	})
}

// NextClass returns a capital letter that names no class yet.
func NextClass(data notebook.Data) string {
	name := 'A' + rune(len(data.Classes))
	for slices.Contains(data.Classes, string(name)) {
		name++
	}
	return string(name)
}

// removeClass goes by the class's name, which stays the same as others come and go. Its points go with it.
func (d *Edited) removeClass(_ context.Context, edit Edit) error {
	data := d.Data[d.key()]
	class := slices.Index(data.Classes, edit.Name)
	switch {
	case class < 0:
		return nil
	case len(data.Classes) <= 2:
		return invalid("A classifier needs two classes, so neither of these can be removed.")
	}
	before := len(data.Points)
	data.Classes = slices.Delete(slices.Clone(data.Classes), class, class+1)
	data.Points = slices.DeleteFunc(slices.Clone(data.Points), func(p notebook.Point) bool { return p.Class == class })
	for i, p := range data.Points {
		if p.Class > class {
			data.Points[i].Class--
		}
	}
	if gone := before - len(data.Points); gone > 0 {
		data.Source = nil // drawing again would bring the class back
		d.Message = fmt.Sprintf("Removed class “%s” and its %s. Undo brings them back.", edit.Name, notation.Plural(gone, "point"))
	}
	d.Data[d.key()], d.Cell.Machine = data, nil
	return nil
}
