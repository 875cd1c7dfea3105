// Package overlays declares all that can be laid over a cell's own figure: what the Show menu switches on, the marks
// that a reader places by hand, and what a fit brings with it.
package overlays

import (
	"fmt"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// All lists the overlays, in the order of the Show menu.
var All = append(ByHand(analysis.HandMarks...),
	W, width, levels, alpha, forces, values, field, probe, ties,
	groups, truth, samples, confidence, prediction, differ, names, unmarked,
	tube, workedProbe, descending, notes,
)

// An Overlay is something more on a cell's own figure.
type Overlay struct {
	// Name switches it on, in the cell's "show". Title and Help are its words in the Show menu.
	Name, Title, Help string
	// Hand, if not nil, makes it a mark that the reader places, and that is on while the cell stores its place.
	Hand *analysis.HandMark
	// Unasked, if not nil, says when it is on by itself. It is then not in the menu.
	Unasked func(*analysis.Evaluation) bool

	// In is the type of cell that has it, or empty for both.
	In string
	// Needs is what a fit must have for it.
	Needs []Need
	// WithoutFit draws it also where there is no fitted result.
	WithoutFit bool
	// Stays keeps it in the menu though the fit in focus does not meet its needs, as long as it is on or another pane
	// can draw it. Says is then called too, to say why it is missing.
	Stays bool

	// Computes, if not nil, is slow work to be done for it before anything is drawn.
	Computes worker
	// Draws adds its marks to one pane.
	Draws func(*analysis.Evaluation, *Pane)
	// Says, if not nil, adds its words beside the figure.
	Says func(*analysis.Evaluation, *Words)
}

// On reports whether the overlay is switched on.
func (o *Overlay) On(e *analysis.Evaluation) bool {
	switch {
	case o.Unasked != nil:
		return o.Unasked(e)
	case o.Hand != nil:
		return o.Hand.Placed(e.Cell)
	}
	return e.Cell.Draws(o.Name)
}

// Control is the name under which an author offers its switch.
func (o *Overlay) Control() string {
	if o.Hand != nil {
		return o.Name
	}
	return "overlays:" + o.Name
}

// belongs reports whether the cell's figure is of a kind that can carry the overlay.
func (o *Overlay) belongs(e *analysis.Evaluation) bool {
	return (o.In == "" || o.In == e.Cell.Type) && !e.InThreeD()
}

// Applies reports whether the overlay has anything to draw for a fit, which may be nil.
func (o *Overlay) Applies(e *analysis.Evaluation, fit *analysis.Fit) bool {
	return o.belongs(e) && allMet(o.Needs, e, fit)
}

// Lacks returns the single change that would make the overlay apply to the fit in focus, if there is one.
func (o *Overlay) Lacks(e *analysis.Evaluation) (Need, bool) {
	at := slices.IndexFunc(o.Needs, func(n Need) bool { return n.Words != "" && !n.Met(e, e.Focus) })
	if at < 0 || !o.belongs(e) || !allMet(o.Needs[:at], e, e.Focus) || !allMet(o.Needs[at+1:], e, e.Focus) {
		return Need{}, false
	}
	return o.Needs[at], true
}

// inSomePane reports whether the overlay applies to any fit that leads a pane.
func (o *Overlay) inSomePane(e *analysis.Evaluation) bool {
	return slices.ContainsFunc(leading(e), func(fit *analysis.Fit) bool { return o.Applies(e, fit) })
}

// staysFor reports whether it is kept in the menu, whatever the fit in focus.
func (o *Overlay) staysFor(e *analysis.Evaluation) bool {
	return o.Stays && (o.On(e) || o.inSomePane(e))
}

// switchable reports whether the cell's kind of figure, and its author, allow the overlay a switch.
func (o *Overlay) switchable(e *analysis.Evaluation) bool {
	return o.Unasked == nil && o.belongs(e) && e.Cell.Offers(o.Control())
}

// Offered lists the overlays of a cell's Show menu.
func Offered(e *analysis.Evaluation) []*Overlay {
	return lists.Keep(All, func(o *Overlay) bool { return o.switchable(e) && (o.Applies(e, e.Focus) || o.staysFor(e)) })
}

// leading lists the fits that lead a pane: all of them side by side, and else the one in focus.
func leading(e *analysis.Evaluation) []*analysis.Fit {
	if e.Focus == nil {
		return nil
	}
	if e.SideBySide() {
		return slices.Concat(e.Fits[e.Focus.Index:], e.Fits[:e.Focus.Index])
	}
	return []*analysis.Fit{e.Focus}
}

func switchedOn(e *analysis.Evaluation) []*Overlay {
	return lists.Keep(All, func(o *Overlay) bool { return o.On(e) && o.belongs(e) })
}

// Words are what the overlays say beside the figure.
type Words struct {
	Verdicts []analysis.Verdict
	// Notices say what is missing, and Notes how to read what is there.
	Notices, Notes []string
	Estimates      []analysis.Estimate
}

func (w *Words) addNotice(text string) { w.Notices = lists.Distinct(append(w.Notices, text)) }

func (w *Words) addNote(text string) { w.Notes = lists.Distinct(append(w.Notes, text)) }

// Say gathers the words of the overlays that are on, and refuses any name that none has.
func Say(e *analysis.Evaluation) (w Words) {
	for _, name := range e.Cell.Show {
		named := func(o *Overlay) bool { return o.Name == name && o.Hand == nil && o.Unasked == nil }
		if name != notebook.ThreeD && !slices.ContainsFunc(All, named) {
			w.addNotice(fmt.Sprintf("This cell asks to show %.40q, but there is no such overlay.", name))
		}
	}
	for _, o := range switchedOn(e) {
		for _, fit := range leading(e) {
			if problem, failed := fit.Computed[o.Computes].(error); failed {
				w.addNotice(problem.Error())
			}
		}
		if o.Says != nil && (o.Stays || o.Applies(e, e.Focus)) {
			o.Says(e, &w)
		}
	}
	return w
}
