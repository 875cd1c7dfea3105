// Package tabview declares the tabs of a figure, and renders their controls and words, one file a tab.
package tabview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/plots"
	"marginalia/plots/tabplots"
	"marginalia/views/ui"
)

// A tab is one way to look into the fit in focus. Tabs of one group share a button.
type tab struct {
	name, title, group string
	// about says in ordinary words what it shows, for the search.
	about string
	// needs is what the model must offer: any one of these. With none, any cell has the tab.
	needs []models.Offer
	// only, if not nil, further limits the cells that have it.
	only func(*analysis.Evaluation) bool
	// patient waits for a drag to end, and slow is work that may take seconds.
	patient, slow bool
	// allClasses marks a tab that judges the whole fit, whichever machine is looked into.
	allClasses bool
	// unfitted marks one that may have something to show where the fit in focus has no result.
	unfitted bool
	// open is nil for a name that is no tab's.
	open opener
	// film lists the frames of a tab that plays, for a GIF.
	film func(*Panel) []Frame
}

// allTabs is the one place where a tab is declared: what it computes, draws, lets be set, and says.
var allTabs = []*tab{
	{
		name: "points", title: "Table", group: "Table", patient: true, unfitted: true,
		open:  shows(nothing, nil, nil, pointsTable),
		about: "A table of the rows, with each one’s fitted value and residual.",
	},
	{
		name: analysis.EquationsTab, title: "Equations", group: "Equations",
		open:  shows(tabs.NewWorked, tabplots.Equations, equationControls, equations),
		about: "The formulas with this figure’s numbers in them, and a worked prediction.",
	},
	{
		name: "weights", title: "Weight space", group: "Inside", only: tabs.HasWeightSpace,
		needs: []models.Offer{models.OffersNormalEquation, models.OffersBudget, models.OffersDiamond},
		open:  shows(tabs.NewWeightSpace, tabplots.WeightSpace, budgetControls, nil),
		about: "Contours of the loss over the weights, with ridge’s disc or the lasso’s diamond.",
	},
	{
		name: "paths", title: "Weights", group: "Inside", only: tabs.HasWeights,
		open:  shows(tabs.NewWeights, tabplots.Weights, weightControls, nil).then(wholeFormula),
		about: "The coefficients, and their path as the penalty grows: the ridge or lasso path.",
	},
	{
		name: "pairs", title: "Pairs of inputs", group: "Inside", only: (*analysis.Evaluation).Wide, patient: true, unfitted: true,
		open:  shows(tabs.NewPairs, tabplots.Pairs, nil, nil),
		about: "A grid of scatter plots: the pairs of inputs that part the classes best.",
	},
	{
		name: "kernel", title: "Kernel", group: "Inside", needs: []models.Offer{models.OffersDual},
		open:  shows(tabs.NewKernelView, tabplots.Kernel, kernelControls, nil).then(kernelPair),
		about: "The Gram matrix, and the fit as a sum of bumps.",
	},
	{
		name: "lift", title: "Lift", group: "Inside", only: classifiesAPlane,
		open:  shows(tabs.NewLift, tabplots.Lift, liftControls, nil),
		film:  liftFilm,
		about: "The kernel trick: the points rise into 3D, where a plane parts the classes.",
	},
	{
		name: tabs.SolvingTab, title: "Step by step", group: "Inside",
		needs: []models.Offer{models.OffersMargins, models.OffersNormalEquation},
		open:  shows(tabs.NewSolving, tabplots.Solving, solvingControls, solvingStory),
		film:  descentFilm,
		about: "Watch the training, one step at a time: gradient descent, SGD or SMO.",
	},
	{
		name: "sweep", title: "Sweep", group: "Sweep", unfitted: true,
		open:  shows(tabs.NewSweep, tabplots.Sweep, sweepControls, sweepNotice),
		about: "Small figures of the same fit across a grid of settings.",
	},
	{
		name: "crossval", title: "Cross-validate", group: "Validate", allClasses: true, patient: true, slow: true,
		open:  shows(tabs.NewValidation, tabplots.CrossValidation, foldControls, validationVerdict),
		about: "K-fold cross-validation, to tune λ, C or γ by the error on unseen points.",
	},
	{
		name: "learning", title: "Learning curve", group: "Validate", allClasses: true, patient: true, slow: true,
		open:  shows(tabs.NewLearning, tabplots.Learning, learningControls, learningNote),
		about: "Training and validation error as the sample grows: would more data help?",
	},
	{
		name: "test", title: "Test points", group: "Validate", allClasses: true, unfitted: true,
		open:  shows(tabs.NewTesting, tabplots.Testing, splitControls, testingNote),
		about: "Holds out a test set, to show overfitting.",
	},
	{
		name: analysis.ROCTab, title: "ROC", group: "Validate", only: classifies,
		open:  shows(tabs.NewROC, tabplots.ROC, thresholdControls, thresholdVerdict),
		about: "The ROC curve and its area (AUC), the threshold and the confusion matrix.",
	},
	{
		name: "variance", title: "Bias and variance", group: "Validate", only: regresses, patient: true, slow: true,
		open:  shows(tabs.NewTradeoff, tabplots.Tradeoff, tradeoffControls, tradeoffVerdict).then(tradeoffWarnings),
		about: "The trade-off between underfitting and overfitting, over many samples.",
	},
	{
		name: "residuals", title: "Residuals", group: "Validate", only: regresses,
		open:  shows(tabs.NewDiagnosis, tabplots.Residuals, nil, nil).then(notablePoints),
		about: "Diagnostic plots: residuals, a Q–Q plot, leverage and Cook’s distance.",
	},
	{
		name: analysis.CompareTab, title: "Compare", group: "Compare",
		allClasses: true, patient: true, slow: true, unfitted: true,
		open:  shows(tabs.NewComparison, tabplots.Comparison, compareControls, compareVerdict).then(scoresTable),
		about: "Which fit is best on unseen points, and whether the difference is real.",
	},
}

var nothing = func(context.Context, *analysis.Evaluation, tabs.SoFar[struct{}]) (*struct{}, error) { return nil, nil }

// Panel is an open tab with its numbers.
type Panel struct {
	*analysis.Evaluation
	// Obstacle, if not nil, says why the tab has nothing to show.
	Obstacle *analysis.Obstacle

	tab *tab
	// numbers are what the functions below hold. They are here too, so that a panel's size can be measured.
	numbers  any
	figures  func(plots.TabSpace) []plots.Figure
	controls templ.Component
	// text stands before the figures, and closing among them, last.
	text    func(ui.Screen) templ.Component
	closing templ.Component
}

type opener interface {
	fill(context.Context, *Panel, analysis.Progress) error
}

// parts are a tab's functions, of numbers of one type. All but compute may be nil.
type parts[T any] struct {
	compute func(context.Context, *analysis.Evaluation, tabs.SoFar[T]) (*T, error)
	figures func(*analysis.Evaluation, *T, plots.TabSpace) []plots.Figure
	// controls gets nil numbers where there is an obstacle.
	controls func(*analysis.Evaluation, *T) templ.Component
	text     func(*analysis.Evaluation, *T, ui.Screen) templ.Component
	closing  func(*T) templ.Component
}

func shows[T any](
	compute func(context.Context, *analysis.Evaluation, tabs.SoFar[T]) (*T, error),
	figures func(*analysis.Evaluation, *T, plots.TabSpace) []plots.Figure,
	controls func(*analysis.Evaluation, *T) templ.Component,
	text func(*analysis.Evaluation, *T, ui.Screen) templ.Component,
) parts[T] {
	return parts[T]{compute: compute, figures: figures, controls: controls, text: text}
}

func (t parts[T]) then(closing func(*T) templ.Component) parts[T] {
	t.closing = closing
	return t
}

func (t parts[T]) fill(ctx context.Context, p *Panel, progress analysis.Progress) error {
	numbers, obstacle, err := analysis.Compute(ctx, func(ctx context.Context) (*T, error) {
		if _, err := p.Need(); err != nil && !p.tab.unfitted {
			return nil, err
		}
		return t.compute(ctx, p.Evaluation, t.reporting(ctx, *p, progress))
	})
	if p.Obstacle = obstacle; err == nil {
		t.show(p, numbers)
	}
	return err
}

// show binds a panel's functions to its numbers.
func (t parts[T]) show(p *Panel, numbers *T) {
	e := p.Evaluation
	if p.numbers = numbers; t.controls != nil {
		p.controls = t.controls(e, numbers)
	}
	if p.Obstacle != nil {
		return
	}
	if t.figures != nil {
		p.figures = func(room plots.TabSpace) []plots.Figure { return t.figures(e, numbers, room) }
	}
	if t.text != nil {
		p.text = func(screen ui.Screen) templ.Component { return t.text(e, numbers, screen) }
	}
	if t.closing != nil {
		p.closing = t.closing(numbers)
	}
}

// TabNames lists every tab.
func TabNames() (names []string) {
	return lists.Map(allTabs, func(t *tab) string { return t.name })
}

func tabNamed(name string) *tab {
	if at := slices.IndexFunc(allTabs, func(t *tab) bool { return t.name == name }); at >= 0 {
		return allTabs[at]
	}
	return &tab{name: name, title: name, group: name}
}

// Title is a tab's name in words.
func Title(name string) string { return tabNamed(name).title }

// About says in ordinary words what a tab shows.
func About(name string) string { return tabNamed(name).about }

// IsSlow reports whether a tab's work may take seconds.
func IsSlow(name string) bool { return tabNamed(name).slow }

// Applies reports whether the fit in focus has a tab, whether or not the author offers it.
func Applies(e *analysis.Evaluation, name string) bool { return tabNamed(name).appliesTo(e) }

func (t *tab) appliesTo(e *analysis.Evaluation) bool {
	return t.open != nil && (t.needs == nil || slices.ContainsFunc(t.needs, e.Focus.Has)) && (t.only == nil || t.only(e))
}

func (t *tab) offeredBy(e *analysis.Evaluation) bool {
	return t.appliesTo(e) && e.Cell.Offers("tab_"+t.name)
}

// Open computes one tab of a cell. A tab that the fit in focus does not have is no error, but an obstacle.
func Open(ctx context.Context, e *analysis.Evaluation, name string, progress analysis.Progress) (*Panel, error) {
	t := tabNamed(name)
	p := &Panel{Evaluation: e, tab: t}
	switch {
	case !e.Cell.HasFigure():
		return nil, models.Errorf(models.CodeInvalid, "A %s cell has no figure.", e.Cell.Type)
	case t.open == nil:
		p.Obstacle = &analysis.Obstacle{
			Message: fmt.Sprintf("A tab is one of %s, not %.40q.", strings.Join(TabNames(), ", "), name),
		}
	case t.appliesTo(e):
		return p, t.open.fill(ctx, p, progress)
	case e.Focus == nil:
		p.Obstacle = e.NoFit()
	case e.Focus.Several() && slices.ContainsFunc(t.needs, e.Focus.Form.Spec.Has):
		p.Obstacle = e.Focus.NeedsMachine(t.title)
	default:
		p.Obstacle = &analysis.Obstacle{
			Message: fmt.Sprintf("%s does not offer “%s”. Bring another fit into focus, or open another tab.",
				e.Focus.Title, t.title),
		}
	}
	return p, nil
}

// Figures returns the tab's figures, if it has any.
func (p *Panel) Figures(within plots.TabSpace) []plots.Figure {
	if p.figures == nil {
		return nil
	}
	return p.figures(within)
}

// OfferedTabs lists the tabs that a reader of the cell can open now.
func OfferedTabs(e *analysis.Evaluation) []string {
	return lists.Keep(TabNames(), func(name string) bool { return tabNamed(name).offeredBy(e) })
}

// tabGroups returns the offered tabs, and the open one, by their buttons.
func tabGroups(e *analysis.Evaluation) (groups [][]*tab) {
	for _, t := range allTabs {
		switch last := len(groups) - 1; {
		case t.name != e.Cell.Tab && !t.offeredBy(e):
		case last >= 0 && groups[last][0].group == t.group:
			groups[last] = append(groups[last], t)
		default:
			groups = append(groups, []*tab{t})
		}
	}
	if unknown := tabNamed(e.Cell.Tab); unknown.open == nil && unknown.name != "" {
		groups = append(groups, []*tab{unknown})
	}
	return groups
}

// Group is the title of the button behind which a tab is.
func Group(name string) string { return tabNamed(name).group }

func classifies(e *analysis.Evaluation) bool { return e.Classified }

func regresses(e *analysis.Evaluation) bool { return !e.Classified }

func classifiesAPlane(e *analysis.Evaluation) bool { return e.Classified && !e.Wide() }
