package analysis

import (
	"fmt"
	"slices"

	"marginalia/models"
	"marginalia/models/notebook"
)

// A classifier of three or more classes is made of machines, each of two sides. While the cell names one of them,
// a Fit stands for that machine: its Result and Sample are those of a fit of two classes, and Whole has the rest.

// machineOffers are what only a single f can offer.
const machineOffers = models.OffersDual | models.OffersSupportVectors | models.OffersMargins |
	models.OffersProbabilities

// Several reports whether the fit is made of machines, and so has no f of its own.
func (f *Fit) Several() bool { return f.OK() && len(f.Machines) > 0 }

// IsMachine reports whether the fit stands for one machine of several.
func (f *Fit) IsMachine() bool { return f != nil && f.whole != nil }

// Whole returns the fit of all classes that a machine is part of. Any other fit is its own whole.
func (f *Fit) Whole() *Fit {
	if f.IsMachine() {
		return f.whole
	}
	return f
}

// Votes reports whether the fit lets pairs of classes vote.
func (f *Fit) Votes() bool { return f.Several() && f.Machines[0].Sides[0] != models.Rest }

// Machine is one part of a fit of several classes.
type Machine struct {
	*models.Result
	// Choice is how a cell names it: a pair of classes, or the one that is set against the rest.
	Choice []int
}

// Title names the machine's sides.
func (m Machine) Title() string {
	if len(m.Choice) == 1 {
		return m.Classes[1] + " against the rest"
	}
	return m.Classes[0] + " against " + m.Classes[1]
}

// AllMachines lists the machines of the whole fit, in the order of the data's classes.
func (f *Fit) AllMachines() (machines []Machine) {
	whole := f.Whole()
	if !whole.Several() {
		return nil
	}
	for _, result := range whole.Machines {
		m := Machine{Result: result}
		for _, side := range result.Sides {
			if side != models.Rest {
				m.Choice = append(m.Choice, whole.ClassIndex(side))
			}
		}
		slices.Sort(m.Choice)
		machines = append(machines, m)
	}
	slices.SortFunc(machines, func(a, b Machine) int { return slices.Compare(a.Choice, b.Choice) })
	return machines
}

// Machine returns the machine that the fit stands for, if IsMachine.
func (f *Fit) Machine() Machine { return Machine{f.Result, f.whole.Sample.machine} }

// ClassIndex turns an index in the result's classes into one in the data's. For "the rest" it is models.Rest.
func (f *Fit) ClassIndex(class int) int {
	if f.Sides != nil && f.Sides[class] == models.Rest {
		return models.Rest
	}
	return slices.Index(f.Data.Classes, f.Classes[class])
}

// OneMachine returns the fit, or the first of its machines if it has several: a view that needs one f shows that.
func (f *Fit) OneMachine() *Fit {
	if !f.Several() {
		return f
	}
	first, whole, sample := f.AllMachines()[0], *f, *f.Sample
	sample.machine = first.Choice
	whole.Sample = &sample
	whole.narrow()
	return &whole
}

// narrow makes a fit that has just run stand for the machine that the cell names, if it has that one.
func (f *Fit) narrow() {
	for _, m := range f.AllMachines() {
		if slices.Equal(m.Choice, f.Sample.machine) {
			whole := *f
			f.whole, f.Result, f.Sample, f.projection = &whole, m.Result, f.Sample.seenBy(m), nil
			return
		}
	}
}

// seenBy returns the sample with only a machine's two sides in the fit.
func (s *Sample) seenBy(m Machine) *Sample {
	part := *s
	part.Points, part.sides = slices.Clone(s.Points), m.Signs
	for i, sign := range m.Signs {
		if sign < 0 {
			part.Points[i].Class = m.Classes[0]
		}
	}
	return &part
}

// chosenMachine returns the machine that the cell names, unless the fit in focus has machines of the other kind.
func chosenMachine(cell notebook.Cell) []int {
	if cell.Focus == 0 {
		return nil
	}
	againstRest := cell.Form(cell.Fits[cell.Focus-1]).Params.Text("multiclass") == models.OneAgainstRest
	if againstRest != (len(cell.Machine) == 1) {
		return nil
	}
	return slices.Sorted(slices.Values(cell.Machine))
}

// NeedsMachine says that something is shown for one machine at a time.
func (f *Fit) NeedsMachine(what string) *Obstacle {
	choice := "one class"
	if f.Votes() {
		choice = "one pair of classes"
	}
	return &Obstacle{Message: fmt.Sprintf("“%s” looks into one machine, and this fit has %d. Choose %s under Machines.",
		what, len(f.Machines), choice)}
}
