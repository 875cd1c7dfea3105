package models

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/words"
)

// warnUndetermined says what an unpenalised fit had to leave out: the powers of x above degree, and
// the redundant further inputs.
func (p *polynomial) warnUndetermined(r *Result, degree int, redundant []int) {
	switch {
	case degree == p.degree():
	case degree > 0:
		r.warn(warnNotUnique, "There are too few different x values for degree %d: many curves fit equally well, "+
			"so this one has degree %d. Add points at other x values, or lower the degree.", p.degree(), degree)
	case len(p.further) > 0:
		r.warn(warnNotUnique, "Every point has the same %[1]s, so any weight for %[1]s fits equally well and this fit "+
			"gives it 0. Add a point at another %[1]s.", p.nameX())
	case !p.design.Intercept:
		r.warn(warnNotUnique, "Every point has x = 0, so every curve through the origin fits equally well and "+
			"this one is flat. Add a point at another x, or switch the intercept on.")
	case len(p.used) == 1:
		r.warn(warnNotUnique, "One point cannot fix a slope, so the fit is a flat line through it. "+
			"Add a point at another x.")
	default:
		r.warn(warnNotUnique, "Every point has the same x, so every slope fits equally well and the fit is a "+
			"flat line. Add a point at another x.")
	}
	if len(redundant) > 0 {
		r.warn(warnNotUnique, "%s Many weights fit equally well, and this fit gives 0 to %s. "+
			"A penalty, as in ridge, makes the fit unique.", p.redundancy(degree, redundant), p.nameInputs(redundant))
	}
}

// warnRedundant says where only the penalty settles the weights of several inputs.
func (p *polynomial) warnRedundant(r *Result, degree int, redundant []int) {
	const settled = "The points alone cannot fix every weight, so the penalty settles them."
	if len(redundant) > 0 {
		r.warn(warnRedundantInputs, "%s %s", p.redundancy(degree, redundant), settled)
	} else if len(p.further) > 0 && degree == 0 && p.degree() > 0 {
		r.warn(warnRedundantInputs, "Every point has the same %s. %s", p.nameX(), settled)
	}
}

// redundancy says why these further inputs add nothing to degree powers of x and the other inputs.
func (p *polynomial) redundancy(degree int, redundant []int) string {
	determined := degree + len(p.further) - len(redundant)
	if p.design.Intercept {
		determined++
	}
	if determined == len(p.used) {
		return fmt.Sprintf("There are too few points for %d inputs.", 1+len(p.further))
	}
	var constant, collinear []int
	for _, j := range redundant {
		if values := p.further[j].values; floats.Min(values) == floats.Max(values) {
			constant = append(constant, j)
		} else {
			collinear = append(collinear, j)
		}
	}
	var causes []string
	if constant != nil {
		causes = append(causes, "every point has the same value of "+p.nameInputs(constant))
	}
	if collinear != nil {
		causes = append(causes, p.nameInputs(collinear)+" can be computed exactly from the earlier inputs")
	}
	if p.names != nil {
		return "Here " + strings.Join(causes, ", and ") + "."
	}
	return "Counting x as input 1, " + strings.Join(causes, ", and ") + "."
}

func (s *sample) nameX() string {
	if s.names == nil {
		return "x"
	}
	return s.names[0]
}

// nameInputs names further inputs, or else numbers them from 2, since x is the first input.
func (s *sample) nameInputs(further []int) string {
	names := make([]string, len(further))
	for k, j := range further {
		if names[k] = strconv.Itoa(j + 2); s.names != nil {
			names[k] = "“" + s.names[j+1] + "”"
		}
	}
	switch {
	case s.names != nil:
		return words.List(names)
	case len(names) > 1:
		return "inputs " + words.List(names)
	}
	return "input " + names[0]
}
