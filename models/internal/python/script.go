package python

import (
	"fmt"
	"strconv"
	"strings"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/param"
)

// Fit is what a script needs to know of a result.
type Fit struct {
	Params          param.Params
	Kernel          *kernel.Spec
	Inputs, Classes int
	// X and Y hold the fitted points, and Trimmed the positions of those that the model left out.
	X       [][]float64
	Y       []float64
	Trimmed []int
	// Weights are in fitted units. FeatureSizes holds the largest size of each one's feature.
	Weights, FeatureSizes []float64
	// KernelSize is the mean of k(x, x), on the inputs as the script has them.
	Objective, KernelSize float64
	// Undetermined says that the points do not fix every weight, and LooseIntercept that they do not fix b.
	Undetermined, LooseIntercept bool
}

// Recipe is models.Recipe.
type Recipe struct {
	Imports []string
	Body    string
}

// A script is a Recipe being written for a fit.
type script struct {
	Fit
	Recipe
	// centred and scaled say what its scaler does to the inputs.
	centred, scaled bool
}

// line adds a line of Python. The only text that reaches it is the product's own.
func (s *script) line(format string, args ...any) { s.Body += fmt.Sprintf(format, args...) + "\n" }

// function defines a function, which is set off by blank lines.
func (s *script) function(signature string, body ...string) {
	s.Body = strings.TrimRight(s.Body, "\n") + "\n"
	s.line("\n\ndef %s:\n    %s\n\n", signature, strings.Join(body, "\n    "))
}

// define adds the definitions of one .py file.
func (s *script) define(part string) {
	imports, definitions := Part(part)
	s.Imports = append(s.Imports, imports...)
	s.Body = strings.TrimRight(s.Body, "\n") + "\n"
	s.line("\n\n%s\n", definitions)
}

func (s *script) use(module, name string) {
	s.Imports = append(s.Imports, "from "+module+" import "+name)
}

func (r Fit) number(name string) string {
	return strconv.FormatFloat(r.Params.Number(name), 'g', -1, 64)
}

// intercept reports whether the fit has a b. A model without the switch always does.
func (r Fit) intercept() bool { return r.Params["intercept"] != false }

// newScript starts a script with its scaler. That standardizes, or else does whatever the fit is
// indifferent to, which spares scikit-learn's rounding.
func newScript(r Fit, ignoresScale bool) *script {
	s, standardize := &script{Fit: r}, r.Params.Bool("standardize") && !r.Kernel.Series
	straight := r.Kernel.Straight && r.Params.Number("degree") <= 1
	s.scaled = standardize || ignoresScale
	s.centred = s.intercept() && (s.scaled || straight) || r.Kernel.Width != nil
	switch {
	case standardize:
		s.line("# Standardize, over the fitted points.")
	case s.centred || s.scaled:
		s.line("# This does not change the fit, and keeps rounding errors small.")
	default:
		s.line("# The inputs are used as they are.")
	}
	s.use("sklearn.preprocessing", "StandardScaler")
	s.line("scaler = StandardScaler(with_mean=%s, with_std=%s).fit(X)\n", pythonBool(s.centred), pythonBool(s.scaled))
	s.defineKernel()
	return s
}

// defineKernel writes out a kernel that scikit-learn's estimators do not know by name.
func (s *script) defineKernel() {
	if s.Kernel.InScikit {
		return
	}
	signature := "similarity(U, V"
	for _, p := range s.Kernel.Parameters {
		signature += ", " + p.Name + "=" + s.number(p.Name)
	}
	s.Imports = append(s.Imports, s.Kernel.Imports...)
	s.function(signature+")", `"""The kernel between each row of U and each row of V."""`, "return "+s.Kernel.Python)
}

// defineColumns defines kernel(X), the kernel between the rows of X and those of U.
func (s *script) defineColumns() {
	if !s.Kernel.InScikit {
		s.function("kernel(X)", "return similarity(scaler.transform(X), U)")
		return
	}
	s.use("sklearn.metrics.pairwise", "pairwise_kernels")
	s.function("kernel(X)", "return pairwise_kernels(scaler.transform(X), U, "+s.kernelArguments("metric")+")")
}

// kernelArguments passes the kernel to scikit-learn, whose names are the same, under a keyword.
func (r Fit) kernelArguments(keyword string) string {
	if !r.Kernel.InScikit {
		return keyword + "=similarity"
	}
	arguments := fmt.Sprintf("%s=%q", keyword, r.Kernel.Name)
	for _, p := range r.Kernel.Parameters {
		arguments += fmt.Sprintf(", %s=%s", p.Name, r.number(p.Name))
	}
	return arguments
}

// printCoefficients prints a fitted model's b, and with the linear kernel its w, in the data's units.
// The model may have fitted y less a middle, and divided by a height: both are Python, or empty.
func (s *script) printCoefficients(middle, height string) {
	if !s.Kernel.Straight {
		s.line(`print("intercept:", %s%smodel.intercept_[0])`, middle, height)
		return
	}
	s.line(`print("intercept:", predict(np.zeros((1, X.shape[1])))[0])`)
	s.line(`print("weights:", (%smodel.coef_[0]%s).tolist())`, height, when(s.scaled, " / scaler.scale_"))
}

func pythonBool(value bool) string {
	if value {
		return "True"
	}
	return "False"
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
