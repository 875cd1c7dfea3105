package overlays

import (
	"fmt"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// A Need is something that a fit must have for an overlay.
type Need struct {
	// Met takes nil in a cell without fits.
	Met func(*analysis.Evaluation, *analysis.Fit) bool
	// Words complete “needs …”, and are empty where no single change would meet it.
	Words string
	// That change gives the fit these Settings, or adds a fit of this Model.
	Settings models.Params
	Model    string
}

func allMet(needs []Need, e *analysis.Evaluation, fit *analysis.Fit) bool {
	return lists.Every(needs, func(n Need) bool { return n.Met(e, fit) })
}

func offering(offer models.Offer, words, model string) Need {
	return Need{Words: words, Model: model, Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit != nil && fit.Form.Spec.Has(offer)
	}}
}

var (
	aFit = Need{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return fit != nil }}
	// oneF is met by two classes, or by one machine of several.
	oneF     = Need{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return !fit.Several() }}
	margins  = offering(models.OffersMargins, "an SVM", models.SVM)
	straight = Need{
		Words: "the linear kernel", Settings: models.Params{"kernel": "linear"},
		Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return fit != nil && fit.Form.Kernel.Straight },
	}
	// placeable is met where a place on the figure stands for a point: with two inputs, or on a slice.
	placeable = Need{Met: func(e *analysis.Evaluation, fit *analysis.Fit) bool {
		return !e.SeenAlong() && (fit == nil || !fit.Sample.SeenAlong())
	}}
	// unsliced is met where w lies in the figure, so that lengths along it are true.
	unsliced = Need{Met: func(e *analysis.Evaluation, _ *analysis.Fit) bool { return !e.Sliced() }}
)

// A Lack is a single change, with the overlays that it would bring.
type Lack struct {
	Need
	Titles []string
}

// Offer words the change for a button.
func (n Need) Offer() string {
	if n.Model != "" {
		return "Needs " + n.Words + ": add one"
	}
	return "Needs " + n.Words + ": switch to it"
}

// Lacking lists the changes that would add to a cell's Show menu, if its author lets them be made.
func Lacking(e *analysis.Evaluation) []Lack {
	return lacksOf(e, func(o *Overlay) bool { return !o.staysFor(e) })
}

// Missed lists the changes that would bring back overlays that are switched on.
func Missed(e *analysis.Evaluation) []Lack {
	return lacksOf(e, func(o *Overlay) bool { return o.On(e) && !o.inSomePane(e) })
}

func lacksOf(e *analysis.Evaluation, wanted func(*Overlay) bool) (lacks []Lack) {
	for _, o := range All {
		need, lacking := o.Lacks(e)
		if !lacking || !wanted(o) || !o.switchable(e) || !need.allowed(e) {
			continue
		}
		at := slices.IndexFunc(lacks, func(l Lack) bool { return l.Words == need.Words })
		if at < 0 {
			at, lacks = len(lacks), append(lacks, Lack{Need: need})
		}
		lacks[at].Titles = append(lacks[at].Titles, o.Title)
	}
	return lacks
}

func (n Need) allowed(e *analysis.Evaluation) bool {
	if n.Model != "" {
		return e.Cell.Offers("fits:"+n.Model) && len(e.Fits) < notebook.MaxFits
	}
	for name, value := range n.Settings {
		if !e.Cell.Offers(fmt.Sprint(name, ":", value)) {
			return false
		}
	}
	return e.Focus != nil
}
