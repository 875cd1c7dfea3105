package analysis

import (
	"math"
	"slices"
	"strings"

	"marginalia/models"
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

// A ClassPrice is the price C of some of a fit's points, which also bounds their α.
type ClassPrice struct {
	// Class is "" where all points have the same price.
	Class string
	C     float64
}

// Bounds lists a classifier's prices: one for each class where they differ, and none for a hard margin.
func (f *Fit) Bounds() (bounds []ClassPrice) {
	if f.Prices == nil {
		return nil
	}
	var prices [models.MaxClasses]float64
	for _, i := range f.Sample.Used() {
		prices[f.Data.Points[i].Class] = f.Prices[i]
	}
	for class, name := range f.Data.Classes {
		if prices[class] > 0 {
			bounds = append(bounds, ClassPrice{name, prices[class]})
		}
	}
	if !slices.ContainsFunc(bounds, func(b ClassPrice) bool { return b.C != bounds[0].C }) {
		return []ClassPrice{{C: bounds[0].C}}
	}
	return bounds
}

func (b ClassPrice) String() string {
	return strings.TrimSuffix("C = "+notation.Brief(b.C)+" for "+b.Class, " for ")
}

// LeastMargin returns point i's lowest y·f in any machine that it takes part in.
func (f *Fit) LeastMargin(i int) float64 {
	least := math.Inf(1)
	for _, part := range f.Parts() {
		if part.Signs[i] != 0 {
			least = min(least, part.Signs[i]*part.Fitted[i])
		}
	}
	return least
}

// NextClass returns a capital letter that names no class yet.
func NextClass(data notebook.Data) string {
	name := 'A' + rune(len(data.Classes))
	for slices.Contains(data.Classes, string(name)) {
		name++
	}
	return string(name)
}
