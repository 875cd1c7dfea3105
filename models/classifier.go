package models

import (
	"context"
	"errors"
	"slices"
	"time"

	"marginalia/models/budget"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// The choices of the parameters multiclass and class_weight.
const (
	OneAgainstOne  = "ovo"
	OneAgainstRest = "ovr"
	Balanced       = "balanced"
)

// Rest stands in Result.Sides for all the other classes.
const Rest = -1

var classWeightParameter = Parameter{
	Name: "class_weight", Label: "Class weight", Kind: "choice", Minor: true,
	Help:    "Balanced makes each class count equally, by raising the price C for the points of a small one.",
	Default: "none", Choices: []string{"none", Balanced},
}

func multiclassParameter(initial string) Parameter {
	return Parameter{
		Name: "multiclass", Label: "Several classes", Kind: "choice", Minor: true,
		Help:    "With three or more classes, ovo lets each pair vote, and ovr sets each class against the rest.",
		Default: initial, Choices: []string{OneAgainstOne, OneAgainstRest},
	}
}

// A pairFit fits two classes, from a result's Signs and Prices. It sets the function and Fitted.
type pairFit func(ctx context.Context, r *Result) error

// classify is the Fit of a model that can separate two classes.
func (r *Result) classify(ctx context.Context, fit pairFit) (err error) {
	if r.Classes, err = r.sample.classes(); err != nil {
		return err
	}
	if r.InputCount() > 2 && !r.Kernel().Straight {
		if err := r.checkKernelSize(MaxWidePoints); err != nil {
			return err
		}
	}
	actual := lists.Map(r.sample.points, func(p Point) int { return slices.Index(r.Classes, p.Class) })
	r.setPrices(actual)
	if class, found := r.sample.strayClass(r.Classes); found {
		r.warn(warnClassLeftOut, "Every point of class %s is left out of the fit, so it is never predicted.",
			words.Quote(class))
	}
	if len(r.Classes) == 2 {
		return r.fitPair(ctx, fit, actual)
	}
	return r.fitMachines(ctx, fit, actual)
}

// setPrices gives each fitted point the price C, or if balanced C·n / (classes × the size of its class).
func (r *Result) setPrices(actual []int) {
	var sizes [MaxClasses]int
	for _, i := range r.sample.used {
		sizes[actual[i]]++
	}
	r.Prices = make([]float64, len(actual))
	cost, balanced := r.Params.Number("c"), r.Params.Text("class_weight") == Balanced
	for _, i := range r.sample.used {
		r.Prices[i] = cost
		if balanced {
			r.Prices[i] *= float64(len(r.sample.used)) / float64(len(r.Classes)*sizes[actual[i]])
		}
	}
}

// fitPair fits and scores a two-class result. Actual holds 0 or 1 for each input point, or −1 for neither.
func (r *Result) fitPair(ctx context.Context, fit pairFit, actual []int) error {
	n := len(actual)
	r.Signs = make([]float64, n)
	for i, class := range actual {
		if class >= 0 {
			r.Signs[i] = float64(2*class - 1)
		}
	}
	if err := fit(ctx, r); err != nil {
		return err
	}
	r.Predicted, r.Tied = make([]int, n), make([]bool, n)
	for i := range r.Fitted {
		r.Predicted[i], r.Tied[i] = r.Decide(r.Fitted[i : i+1])
	}
	r.scoreClasses(actual)
	return nil
}

// pairings lists the Sides of each machine.
func (r *Result) pairings() (all [][]int) {
	for first := range r.Classes {
		if r.Params.Text("multiclass") == OneAgainstRest {
			all = append(all, []int{Rest, first})
			continue
		}
		for second := first + 1; second < len(r.Classes); second++ {
			all = append(all, []int{first, second})
		}
	}
	return all
}

func (r *Result) fitMachines(ctx context.Context, fit pairFit, actual []int) error {
	pairings := r.pairings()
	for k, sides := range pairings {
		m, within := r.newPart(sides, actual)
		if len(r.hint) == len(pairings) {
			m.hint = r.hint[k : k+1]
		}
		share, release := shareOfTime(ctx, len(pairings)-k)
		err := m.fitPair(share, fit, within)
		release()
		if refusal, ok := errors.AsType[*Error](err); ok {
			named := *refusal
			named.Message = m.title() + ": " + named.Message
			return &named
		}
		if err != nil {
			return err
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
		r.Machines = append(r.Machines, m)
	}
	r.combineMachines(actual)
	return nil
}

// shareOfTime gives the next of several fits up to about twice its even share, so that a slow one
// leaves the others some.
func shareOfTime(ctx context.Context, fits int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return budget.WithTimeout(ctx, time.Until(deadline)/time.Duration(fits+1)*2)
}

// newPart returns one unfitted machine, with each input point's side in it. It keeps the whole
// fit's scaling, γ and prices.
func (r *Result) newPart(sides, actual []int) (*Result, []int) {
	within := make([]int, len(actual))
	for i, class := range actual {
		within[i] = slices.Index(sides, class)
		if sides[0] == Rest && class != sides[1] {
			within[i] = 0
		}
		if r.sample.points[i].Class == "" {
			within[i] = -1
		}
	}
	members := lists.Where(r.sample.used, func(i int) bool { return within[i] >= 0 })
	m := &Result{
		Model: r.Model, Params: r.Params, Warnings: []Warning{}, Sides: sides, Prices: make([]float64, len(actual)),
		Classes: []string{"not " + r.Classes[sides[1]], r.Classes[sides[1]]},
		spec:    r.spec, kernel: r.kernel, units: r.units, sample: r.sample.only(members),
	}
	if sides[0] != Rest {
		m.Classes[0] = r.Classes[sides[0]]
	}
	for _, i := range m.sample.used {
		m.Prices[i] = r.Prices[i]
	}
	return m, within
}

// title names a machine in a message.
func (r *Result) title() string {
	if r.Sides[0] == Rest {
		return "Class " + words.Quote(r.Classes[1]) + " against the rest"
	}
	return "Class " + words.Quote(r.Classes[0]) + " against " + words.Quote(r.Classes[1])
}

// byViolation orders the roles.
var byViolation = []Role{RoleExcluded, RoleOutside, RoleMargin, RoleInside, RoleMisclassified}

// combineMachines sums the machines up.
func (r *Result) combineMachines(actual []int) {
	r.function, r.Converged = election{r}, true
	fitted := make([][]float64, len(r.Machines))
	for k, m := range r.Machines {
		fitted[k] = m.Fitted
		r.Objective, r.Loss, r.Penalty = r.Objective+m.Objective, r.Loss+m.Loss, r.Penalty+m.Penalty
		r.NormSquared, r.Dual, r.Converged = r.NormSquared+m.NormSquared, r.Dual+m.Dual, r.Converged && m.Converged
		if m.DualityGap != nil && (r.DualityGap == nil || !(*m.DualityGap <= *r.DualityGap)) {
			r.DualityGap = m.DualityGap
		}
		for _, w := range m.Warnings {
			if w.Code != warnNotConvex {
				w.Message = m.title() + ": " + w.Message
			}
			if !r.Warned(w.Code) {
				r.Warnings = append(r.Warnings, w)
			}
		}
	}
	r.Predicted, r.Tied = r.decideAll(fitted)
	r.Fitted = asFloats(r.Predicted)
	r.scoreClasses(actual)
	if !r.spec.Has(OffersSupportVectors) {
		return
	}
	r.Roles, r.Metrics.SupportVectors = make([]Role, len(actual)), new(0)
	for i := range r.Roles {
		var worst int
		for _, m := range r.Machines {
			worst = max(worst, slices.Index(byViolation, m.Roles[i]))
		}
		if r.Roles[i] = byViolation[worst]; r.Roles[i].Supports() {
			*r.Metrics.SupportVectors++
		}
	}
}
