package python

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
)

// Estimator is models.Estimator.
type Estimator struct {
	Steps, Imports, Definitions []string
}

// A pipeline is an Estimator being written for a fit.
type pipeline struct {
	Fit
	Estimator
	// columns holds each feature at the fitted points, as the steps so far leave it.
	columns [][]float64
}

// Limits on the condition number of the features, within which each of scikit-learn's solvers keeps enough digits.
const descentCondition, plainCondition, svdCondition = 30, 1e5, 1e10

// add adds a step. Arguments that are empty are left out.
func (p *pipeline) add(module, class string, arguments ...string) {
	p.Steps = append(p.Steps, p.call(module, class, arguments...))
}

func (p *pipeline) call(module, name string, arguments ...string) string {
	if module != "" {
		p.Imports = append(p.Imports, "from "+module+" import "+name)
	}
	return name + "(" + strings.Join(slices.DeleteFunc(arguments, func(a string) bool { return a == "" }), ", ") + ")"
}

func (p *pipeline) define(part string) {
	imports, definitions := Part(part)
	p.Imports, p.Definitions = append(p.Imports, imports...), append(p.Definitions, definitions)
}

// solvedBy ends with a linear model whose w and b are an expression in X and y.
func (p *pipeline) solvedBy(part, solution string) Estimator {
	if p.define("solved_by"); part != "" {
		p.define(part)
	}
	p.add("", "SolvedBy", "lambda X, y: "+solution)
	return p.Estimator
}

func (p *pipeline) scale(centred bool) {
	p.add("sklearn.preprocessing", "StandardScaler", when(!centred, "with_mean=False"))
	for _, column := range p.columns {
		mean, sd := num.MeanAndDeviation(column)
		if centred {
			floats.AddConst(-mean, column)
		}
		floats.Scale(1/cmp.Or(sd, 1), column)
	}
}

func newPipeline(r Fit) *pipeline {
	p := &pipeline{Fit: r, columns: make([][]float64, r.Inputs)}
	for _, row := range r.X {
		for j, value := range row {
			p.columns[j] = append(p.columns[j], value)
		}
	}
	if r.Params.Bool("standardize") && !r.Kernel.Series {
		p.scale(r.intercept() || r.Kernel.Width != nil)
	}
	return p
}

// withPowers starts a model of the powers of x and any further inputs. It is nil where some weights are not fixed.
func withPowers(r Fit) *pipeline {
	p, degree, unpenalised := newPipeline(r), param.Degree(r.Params), r.Params.Number("lambda") == 0
	if degree == 0 || r.Undetermined {
		return nil
	}
	if unpenalised && p.Steps == nil && degree+r.Inputs > 2 {
		p.scale(r.intercept()) // it leaves the fit as it is
	}
	if degree > 1 {
		powers := p.call("sklearn.preprocessing", "PolynomialFeatures", strconv.Itoa(degree), "include_bias=False")
		if r.Inputs > 1 {
			powers = p.call("sklearn.compose", "make_column_transformer", "("+powers+", [0])", `remainder="passthrough"`)
		}
		p.Steps = append(p.Steps, powers)
	}
	for k := 1; k < degree; k++ {
		p.columns = slices.Insert(p.columns, k, floats.MulTo(make([]float64, len(r.X)), p.columns[0], p.columns[k-1]))
	}
	if r.Params.Bool("standardize_powers") && !unpenalised {
		p.scale(r.intercept())
	}
	return p
}

// condition is that of least squares on the columns, with a penalty on ‖w‖².
func (p *pipeline) condition(penalty float64) float64 {
	rows, count := len(p.X), len(p.columns)
	design := mat.NewDense(rows+count, count, nil)
	for j, column := range p.columns {
		mean, _ := num.MeanAndDeviation(column)
		if !p.intercept() {
			mean = 0
		}
		for i, value := range column {
			design.Set(i, j, value-mean)
		}
		design.Set(rows+j, j, math.Sqrt(penalty))
	}
	if size := mat.Norm(design, math.Inf(1)); !(size > 1e-9 && size < 1e150) {
		return math.Inf(1)
	}
	return mat.Cond(design, 2)
}

func (p *pipeline) noIntercept() string { return when(!p.intercept(), "fit_intercept=False") }

// RidgeEstimator also writes OLS, whose λ is 0.
func RidgeEstimator(r Fit) Estimator {
	if r.Params["degree"] == 0.0 && r.Inputs == 1 && r.intercept() {
		mean := &pipeline{}
		mean.add("sklearn.dummy", "DummyRegressor")
		return mean.Estimator
	}
	p, penalty := withPowers(r), r.Params.Number("lambda")
	if p == nil {
		return Estimator{}
	}
	switch condition := p.condition(penalty); {
	case !(condition < svdCondition):
		return Estimator{}
	case penalty == 0 && condition < plainCondition:
		p.add("sklearn.linear_model", "LinearRegression", p.noIntercept())
	default:
		p.add("sklearn.linear_model", "Ridge", "alpha="+cmp.Or(r.number("lambda"), "0"),
			when(condition >= plainCondition, `solver="svd"`), p.noIntercept())
	}
	return p.Estimator
}

// LassoEstimator writes a lasso. scikit-learn's own crawls on features that are much alike.
func LassoEstimator(r Fit) Estimator {
	p := withPowers(r)
	switch {
	case p == nil || r.Params.Number("lambda") == 0:
		return RidgeEstimator(r)
	case p.condition(0) < descentCondition:
		p.add("sklearn.linear_model", "Lasso", "alpha="+r.number("lambda")+" / (2 * len(y))", p.noIntercept(),
			"tol=1e-10", "max_iter=100_000")
		return p.Estimator
	case !r.intercept():
		return p.solvedBy("lasso", "(lasso(X, y, "+r.number("lambda")+"), 0)")
	}
	weights := "lasso(X - X.mean(axis=0), y - y.mean(), " + r.number("lambda") + ")"
	return p.solvedBy("lasso", "(w := "+weights+", np.mean(y - X @ w))")
}

// HuberEstimator writes a Huber fit.
func HuberEstimator(r Fit) Estimator {
	p := withPowers(r)
	if p == nil || !(p.condition(r.Params.Number("lambda")) < svdCondition) {
		return Estimator{}
	}
	return p.solvedBy("huber", r.huberCall("X"))
}

// TheilSenEstimator writes the Theil–Sen line. scikit-learn's TheilSenRegressor takes another median.
func TheilSenEstimator(r Fit) Estimator {
	if r.Undetermined {
		return Estimator{}
	}
	p := &pipeline{Fit: r}
	line := p.call("scipy.stats", "theilslopes", "y", "X[:, 0]", `method="joint"`)
	return p.solvedBy("", "np.split(np.array("+line+"[:2]), 2)")
}

// withKernel starts a model that takes the kernel. It is nil if scikit-learn lacks that, or its size hides its digits.
func withKernel(r Fit) *pipeline {
	const near, farthest = 2, 1e3 // from 0, in standard deviations
	p := newPipeline(r)
	if !r.Kernel.InScikit || p.offCentre(farthest) {
		return nil
	}
	if p.Steps == nil && r.Kernel.Straight && r.intercept() && p.offCentre(near) {
		p.add("sklearn.preprocessing", "StandardScaler", "with_std=False")
	}
	return p
}

// offCentre reports whether some column lies more than so many standard deviations from 0.
func (p *pipeline) offCentre(deviations float64) bool {
	return slices.ContainsFunc(p.columns, func(column []float64) bool {
		mean, sd := num.MeanAndDeviation(column)
		return math.Abs(mean) > deviations*sd
	})
}

// mapKernel adds features whose dot products are the kernel. With every point as a component, they are exact.
func (p *pipeline) mapKernel() {
	if !p.Kernel.Straight {
		p.add("sklearn.kernel_approximation", "Nystroem", p.kernelArguments("kernel"), "n_components=len(X)")
	}
}

// KernelRidgeEstimator writes kernel ridge. scikit-learn's KernelRidge has no intercept.
func KernelRidgeEstimator(r Fit) Estimator {
	const leastPenalty = 1e-9 // beside the kernel matrix's trace
	if r.Kernel.Straight {
		return RidgeEstimator(r)
	}
	p := withKernel(r)
	if p == nil || len(r.X) > mostComponents || r.Params.Number("lambda") < leastPenalty*r.KernelSize*float64(len(r.X)) {
		return Estimator{}
	}
	if r.intercept() {
		p.mapKernel()
		p.add("sklearn.linear_model", "Ridge", "alpha="+r.number("lambda"))
	} else {
		p.add("sklearn.kernel_ridge", "KernelRidge", "alpha="+r.number("lambda"), r.kernelArguments("kernel"))
	}
	return p.Estimator
}

// tight makes LIBSVM go on to the optimum.
const tight = "tol=1e-8"

// SVREstimator writes support-vector regression.
func SVREstimator(r Fit) Estimator {
	mean, sd := num.MeanAndDeviation(r.Y)
	p := withKernel(r)
	if p == nil || sd < 1e-3 || math.Abs(mean) > 1000*sd || r.Params.Number("c")/sd*r.KernelSize > stallingCost {
		return Estimator{}
	}
	p.add("sklearn.svm", "SVR", "C="+r.number("c"), "epsilon="+r.number("epsilon"), r.kernelArguments("kernel"), tight)
	return p.Estimator
}

// SVMEstimator writes a soft or a hard margin.
func SVMEstimator(r Fit) Estimator {
	// Rounding in LIBSVM grows with the multipliers, and none is above twice the objective.
	p := withKernel(r)
	if p == nil || min(r.cost(), 2*r.Objective)*r.KernelSize > 10*stallingCost || r.LooseIntercept && r.Classes > 2 {
		return Estimator{}
	}
	module, class := "sklearn.svm", "SVC"
	if r.LooseIntercept {
		module, class = "", "MidpointSVC"
		p.define("midpoint_svc")
	}
	machine := p.call(module, class, fmt.Sprintf("C=%g", r.cost()), r.kernelArguments("kernel"), p.balance(), tight)
	return p.classify(machine, "ovo")
}

// LogisticEstimator writes logistic regression.
func LogisticEstimator(r Fit) Estimator {
	p, size := withKernel(r), r.Params.Number("c")*r.KernelSize
	if p == nil || size > vanishingLoss || r.KernelSize < 1e-6 || !r.Kernel.Straight && len(r.X) > mostComponents {
		return Estimator{}
	}
	p.mapKernel()
	machine := p.call("sklearn.linear_model", "LogisticRegression", "C="+r.number("c"), p.balance(),
		`solver="newton-cholesky"`, "tol=1e-10")
	return p.classify(machine, "")
}

func (p *pipeline) balance() string { return when(p.balanced(), `class_weight="balanced"`) }

// classify ends with an estimator that takes more than two classes by a scheme of its own, if it has one.
func (p *pipeline) classify(machine, own string) Estimator {
	switch scheme := p.Params.Text("multiclass"); {
	case p.balanced() && p.LooseIntercept:
		return Estimator{}
	case p.Classes == 2 || scheme == own:
		p.Steps = append(p.Steps, machine)
	case scheme == "ovr" && !p.balanced():
		p.add("sklearn.multiclass", "OneVsRestClassifier", machine)
	default: // scikit-learn would break ties otherwise, or balance each machine afresh
		return Estimator{}
	}
	return p.Estimator
}
