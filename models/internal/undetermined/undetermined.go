// Package undetermined says in words which weights of a polynomial its points cannot fix, and why.
package undetermined

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/words"
)

// Weights are those of a Design, with what its points can determine.
type Weights struct {
	lsq.Design
	lsq.Reach
	// Asked is the degree that was asked for.
	Asked int
	// Names are the inputs', x first, if they are known.
	Names []string
}

// OfPowers says why a fit without a penalty left out some powers of x, or is empty.
func (w Weights) OfPowers() string {
	switch {
	case w.Degree == w.Asked:
		return ""
	case w.Degree > 0:
		return fmt.Sprintf("There are too few different x values for degree %d: many curves fit equally well, "+
			"so this one has degree %d. Add points at other x values, or lower the degree.", w.Asked, w.Degree)
	case len(w.Further) > 0:
		return fmt.Sprintf("Every point has the same %[1]s, so any weight for %[1]s fits equally well and this fit "+
			"gives it 0. Add a point at another %[1]s.", w.nameX())
	case !w.Intercept:
		return "Every point has x = 0, so every curve through the origin fits equally well and " +
			"this one is flat. Add a point at another x, or switch the intercept on."
	case len(w.X) == 1:
		return "One point cannot fix a slope, so the fit is a flat line through it. Add a point at another x."
	}
	return "Every point has the same x, so every slope fits equally well and the fit is a flat line. " +
		"Add a point at another x."
}

// OfInputs does the same for the further inputs.
func (w Weights) OfInputs() string {
	if w.Redundant == nil {
		return ""
	}
	return w.Cause() + " Many weights fit equally well, and this fit gives 0 to " + w.nameInputs(w.Redundant) +
		". A penalty, as in ridge, makes the fit unique."
}

// Settled says where only a penalty settles the weights of several inputs, or is empty.
func (w Weights) Settled() string {
	const settled = " The points alone cannot fix every weight, so the penalty settles them."
	switch {
	case w.Redundant != nil:
		return w.Cause() + settled
	case len(w.Further) > 0 && w.Degree == 0 && w.Asked > 0:
		return "Every point has the same " + w.nameX() + "." + settled
	}
	return ""
}

// Cause says why the redundant inputs add nothing to the powers of x and the other inputs, or else blames x.
func (w Weights) Cause() string {
	if w.Redundant == nil {
		return "There are too few different x values for this degree."
	}
	determined := w.Degree + len(w.Further) - len(w.Redundant)
	if w.Intercept {
		determined++
	}
	if determined == len(w.X) {
		return fmt.Sprintf("There are too few points for %d inputs.", 1+len(w.Further))
	}
	var constant, collinear []int
	for _, j := range w.Redundant {
		if values := w.Further[j].Values; floats.Min(values) == floats.Max(values) {
			constant = append(constant, j)
		} else {
			collinear = append(collinear, j)
		}
	}
	var causes []string
	if constant != nil {
		causes = append(causes, "every point has the same value of "+w.nameInputs(constant))
	}
	if collinear != nil {
		causes = append(causes, w.nameInputs(collinear)+" can be computed exactly from the earlier inputs")
	}
	if w.Names != nil {
		return "Here " + strings.Join(causes, ", and ") + "."
	}
	return "Counting x as input 1, " + strings.Join(causes, ", and ") + "."
}

func (w Weights) nameX() string {
	if w.Names == nil {
		return "x"
	}
	return w.Names[0]
}

// nameInputs names further inputs, or else numbers them from 2, since x is the first input.
func (w Weights) nameInputs(further []int) string {
	names := make([]string, len(further))
	for k, j := range further {
		if names[k] = strconv.Itoa(j + 2); w.Names != nil {
			names[k] = "“" + w.Names[j+1] + "”"
		}
	}
	switch {
	case w.Names != nil:
		return words.List(names)
	case len(names) > 1:
		return "inputs " + words.List(names)
	}
	return "input " + names[0]
}
