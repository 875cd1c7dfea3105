package models

import (
	"context"
	"slices"
	"strings"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// Task says what a model predicts.
type Task string

// The tasks.
const (
	Regression     Task = "regression"     // y, from x and any further inputs
	Classification Task = "classification" // the class, from x, y and any further inputs
)

// Inputs returns what this task predicts from: x, a classifier's y, and the further inputs.
func (t Task) Inputs(p Point) []float64 {
	if t == Classification {
		return append([]float64{p.X, p.Y}, p.Inputs.Values()...)
	}
	return append([]float64{p.X}, p.Inputs.Values()...)
}

// Point returns the point that has these Inputs. It needs one for a regression, and two for a classifier.
func (t Task) Point(inputs ...float64) Point {
	if t == Classification {
		return Point{X: inputs[0], Y: inputs[1], Inputs: NewInputs(inputs[2:]...)}
	}
	return Point{X: inputs[0], Inputs: NewInputs(inputs[1:]...)}
}

// Offer is something that a model's results have, beyond predictions and scores.
type Offer uint

// What a model can offer.
const (
	OffersWeights        Offer = 1 << iota // FeaturesAt and FeatureWeights, where the kernel has explicit ones
	OffersDual                             // Alpha, with f = Σ αᵢ k(xᵢ, ·) + b
	OffersSmoother                         // Influence: the fitted values are H y
	OffersNormalEquation                   // w = (XᵀX + λI)⁻¹Xᵀy
	OffersBudget                           // the penalty is λ‖w‖², so its budget is a disc
	OffersSupportVectors                   // Roles and Slack
	OffersMargins                          // f = ±1 are margins, and the loss is the hinge
	OffersBands                            // Bands, and a request's Interval
	OffersStandardErrors                   // WeightErrors, and Cook's distance: the fit is unpenalised least squares
	OffersDiamond                          // the penalty is λ‖w‖₁, so its budget is a diamond; Path has its knots
	OffersTube                             // f ± ε is a tube, within which errors cost nothing
	OffersProbabilities                    // [Probability] turns f into the chance of the +1 class
	OffersTrimmed                          // Trimmed: the fit itself leaves some points out
)

// Spec declares a model. Checks, controls, flags, tabs, studies and exports all read it, and what
// it does not declare is refused.
type Spec struct {
	// Name is for requests. Title is short, for figures, and Help says in a few words what it is for.
	Name, Title, Help string
	Task              Task
	Parameters        []Parameter
	// Strength names the parameter that trades fit against smoothness.
	Strength string
	Offers   Offer
	// WithKernel names the model that this one becomes when it is given a kernel, if there is one.
	WithKernel string
	// OneInput says that it refuses further inputs.
	OneInput bool
	// ByRule says that it minimises nothing, and that Objective states its rule instead.
	ByRule bool

	// Objective returns what is minimised, in TeX.
	Objective func(Params) string
	// Loss is what one point costs. A regression that declares none has the squared loss.
	Loss PointLoss
	// Suggest returns values of the model's own parameters that suit the sample of an unfitted result.
	Suggest func(r *Result) Params
	// Python reproduces a fit with scikit-learn or SciPy.
	Python func(r *Result) Recipe
	// Estimator, if not nil, does so more briefly, for a Jupyter notebook.
	Estimator func(r *Result) Estimator
	// Fit fills in a result from its sample and Params; see [Result.Sample] and [Result.Adopt].
	// Once ctx is done it stops, with the best answer so far if it has one.
	Fit func(ctx context.Context, r *Result) error
	// Shortcuts spare a study some of its calls of Fit.
	Shortcuts Shortcuts

	// takes says which of the registered kernels are among the choices of its parameter "kernel".
	takes func(*KernelSpec) bool
}

// PointLoss declares what one point adds to the objective, before any price C.
type PointLoss struct {
	// Title is short, for a chart's key. Formula is in TeX.
	Title, Formula string
	// At takes a result's Params, and the residual y − f of a regression or the y·f of a classifier.
	At func(p Params, v float64) float64
}

var squaredLoss = PointLoss{"Squared", `e^2`, func(_ Params, e float64) float64 { return e * e }}

var specs []*Spec

func init() {
	for _, spec := range []Spec{
		olsSpec, ridgeSpec, kernelRidgeSpec, huberSpec, lassoSpec, svrSpec, ltsSpec, theilSenSpec, svmSpec, logisticSpec,
	} {
		Register(spec)
	}
	for _, k := range kernel.BuiltIn {
		RegisterKernel(k)
	}
}

// Register adds a model. It is for a program's init, and panics if the name is taken or Fit is missing.
func Register(spec Spec) {
	if _, err := Lookup(spec.Name); err == nil || spec.Name == "" || spec.Fit == nil {
		panic("models: a model needs a name of its own, and a Fit: " + spec.Name)
	}
	if spec.Loss.At == nil && spec.Task != Classification {
		spec.Loss = squaredLoss
	}
	spec.Parameters = slices.Clone(spec.Parameters)
	specs = append(specs, &spec)
}

// Specs returns every model's declaration. Callers must not change them.
func Specs() []*Spec { return slices.Clone(specs) }

// Models returns the names of all models.
func Models() []string {
	return lists.Map(specs, func(spec *Spec) string { return spec.Name })
}

// Lookup returns a model's declaration, or an *Error that lists the models.
func Lookup(model string) (*Spec, error) {
	for _, spec := range specs {
		if spec.Name == model {
			return spec, nil
		}
	}
	return nil, Errorf(CodeInvalid, "The model must be one of %s, not %s.",
		strings.Join(Models(), ", "), words.Quote(model))
}

// Has reports whether the model offers all of these.
func (s *Spec) Has(offers Offer) bool { return s.Offers&offers == offers }

// Kernels lists the kernels that the model takes.
func (s *Spec) Kernels() []string {
	choice, _ := s.Parameter("kernel", "")
	return choice.Choices
}

// ParametersWith returns the model's parameters, and after its choice of kernel those of that kernel.
func (s *Spec) ParametersWith(kernel string) []Parameter {
	list := make([]Parameter, 0, len(s.Parameters)+3) // with room for a kernel's
	for _, p := range s.Parameters {
		p.Choices = slices.Clone(p.Choices)
		list = append(list, p)
		if p.Name == "kernel" && slices.Contains(p.Choices, kernel) {
			list = append(list, LookupKernel(kernel).Parameters...)
		}
	}
	return list
}

// Parameter finds one of ParametersWith(kernel).
func (s *Spec) Parameter(name, kernel string) (Parameter, bool) {
	for _, p := range s.Parameters {
		if p.Name == name {
			return p, true
		}
		if p.Name != "kernel" || !slices.Contains(p.Choices, kernel) {
			continue
		}
		for _, p := range LookupKernel(kernel).Parameters {
			if p.Name == name {
				return p, true
			}
		}
	}
	return Parameter{}, false
}

// Suggest returns values of a model's own parameters that suit a request's points, or nil.
func Suggest(req Request) Params {
	r, err := prepare(req)
	if err != nil || r.spec.Suggest == nil {
		return nil
	}
	return r.spec.Suggest(r)
}

// Spec returns the declaration of the result's model.
func (r *Result) Spec() *Spec { return r.spec }

// Sample returns the points that are fitted.
func (r *Result) Sample() []Point {
	return num.Pick(r.sample.points, r.sample.used)
}

// Adopt makes f the fit of a regression, and scores it. It is for the Fit of a registered model.
func (r *Result) Adopt(f func(Point) float64) {
	r.function, r.Converged = pointwise(f), true
	residuals := make([]float64, len(r.sample.used))
	for k, p := range r.Sample() {
		residuals[k] = p.Y - f(p)
	}
	r.scoreRegression(residuals)
}

type pointwise func(Point) float64

func (f pointwise) at(p Point) float64 { return f(p) }

func (f pointwise) values(_ context.Context, points []Point) []float64 { return evaluate(f, points) }

// interceptTerm writes b in an objective that has it.
func interceptTerm(p Params) string {
	if p.Bool("intercept") {
		return " + b"
	}
	return ""
}
