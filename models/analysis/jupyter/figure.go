package jupyter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/notation"
)

// A group is fits that follow each other on one table. They share a loop.
type group struct {
	*table
	sample *analysis.Sample
	models []model
}

func (g group) all(holds func(model) bool) bool {
	return !slices.ContainsFunc(g.models, func(m model) bool { return !holds(m) })
}

// A figure is the code of one cell, as it is written.
type figure struct {
	*Writer
	e    *analysis.Evaluation
	code strings.Builder
	// apart gives each fit its own axes, and panes counts those that have been used.
	apart bool
	panes int
}

func (f *figure) line(format string, args ...any) { fmt.Fprintf(&f.code, format+"\n", args...) }

// Figure returns the cells that fit and plot a figure: any tables and recipes that are new, and last its own.
func (w *Writer) Figure(e *analysis.Evaluation) []string {
	f := &figure{Writer: w, e: e}
	groups, count := f.groups()
	if f.apart = count > 1 && (e.SideBySide() || e.Classified); f.apart {
		rows := (count + 2) / 3
		columns := (count + rows - 1) / rows
		f.line(`fig, axes = plt.subplots(%d, %d, figsize=(%d, %g), sharex=True, sharey=True, layout="constrained")`,
			rows, columns, 4*columns, 3.5*float64(rows))
	} else {
		f.line("fig, ax = plt.subplots()")
	}
	for _, g := range groups {
		f.write(g)
	}
	if f.line(""); !e.Classified && count > 0 && !f.apart {
		f.line("ax.legend()")
	}
	f.line("plt.show()")
	cells := append(slices.Clip(w.fresh), strings.TrimSpace(f.code.String()))
	w.fresh = nil
	return cells
}

// groups returns at least one, so that points are plotted without a fit too.
func (f *figure) groups() (groups []group, count int) {
	for _, fit := range f.e.Fits {
		var t *table
		var m model
		if fit = fit.Whole(); fit.OK() {
			t = f.tableOf(fit.Sample)
			m = f.modelOf(fit)
		}
		if m.code == "" {
			f.line("# %q is left out, because it %s.", fit.Label, choose(fit.OK(), "has no Python", "could not be fitted"))
			continue
		}
		if groups == nil || groups[len(groups)-1].table != t {
			groups = append(groups, group{table: t, sample: fit.Sample})
		}
		groups[len(groups)-1].models, count = append(groups[len(groups)-1].models, m), count+1
	}
	if groups == nil {
		groups = []group{{table: f.tableOf(f.e.Sample), sample: f.e.Sample}}
	}
	return groups, count
}

func (f *figure) write(g group) {
	if f.line(""); g.models != nil {
		rows := f.chooseRows(g)
		inputs := python.List(g.inputs)
		if strings.Contains(inputs, "\n") {
			f.line("inputs = %s", inputs)
			inputs = "inputs"
		}
		f.line("X, y = %s[%s], %[1]s[%[3]s]", rows, inputs, g.target)
		f.line("models = {")
		for _, m := range g.models {
			f.line("%s", python.Indent(fmt.Sprintf("%q: %s,", m.Label, m.code)))
		}
		f.line("}")
	}
	draw := f.curves
	if f.e.Classified {
		draw = f.boundaries
	}
	before, points, each := draw(g)
	f.code.WriteString(before)
	switch {
	case f.apart:
		unused := choose(f.panes > 0, fmt.Sprintf("[%d:]", f.panes), "")
		f.line("for ax, (name, model) in zip(axes.flat%s, models.items()):", unused)
		each += points + "ax.set_title(name)\n"
	case g.models == nil:
		f.code.WriteString(points)
		return
	default:
		defer f.code.WriteString(points)
		f.line("for name, model in models.items():")
	}
	f.panes += len(g.models)
	f.code.WriteString(python.Indent("model.fit(X, y)\n" + f.scores(g) + each))
}

// chooseRows returns the name of the rows that are fitted.
func (f *figure) chooseRows(g group) string {
	var out []string
	if g.test != "" {
		out = append(out, "~"+g.variable+"["+g.test+"]")
		f.line("test = %s[%[1]s[%s]]", g.variable, g.test)
	}
	if g.outlier != "" && g.sample.Excluding {
		out = append(out, "~"+g.variable+"["+g.outlier+"]")
	}
	if out == nil {
		return g.variable
	}
	f.line("train = %s[%s]", g.variable, strings.Join(out, " & "))
	return "train"
}

// scores prints the numbers that the page shows for each fit.
func (f *figure) scores(g group) string {
	var before string
	var printed []string
	show := func(title, value string) { printed = append(printed, title+" {"+value+":.5g}") }
	onTest := "test[X.columns], test[y.name]"
	if f.e.Classified {
		if show("accuracy", "model.score(X, y)"); g.test != "" {
			show("test accuracy", "model.score("+onTest+")")
		}
		if g.all(func(m model) bool { return m.own && m.Has(models.OffersMargins) && m.isFlat() }) {
			before = "w = " + lastStep(g) + ".coef_\n"
			show("margin width", "2 / np.linalg.norm(w)")
		}
	} else {
		rmse := f.use("sklearn.metrics", "root_mean_squared_error")
		before = "rmse = " + rmse + "(y, model.predict(X))\n"
		show("RMSE", "rmse")
		if show("R²", "model.score(X, y)"); g.test != "" {
			before += "test_rmse = " + rmse + "(test[y.name], model.predict(test[X.columns]))\n"
			show("test RMSE", "test_rmse")
		}
		if len(g.inputs) == 1 && g.all(model.IsLine) {
			before += "slope, intercept = np.polyfit(X.iloc[:, 0], model.predict(X), 1)\n"
			show("slope", "slope")
			show("intercept", "intercept")
		}
	}
	return before + `print(f"{name}: ` + strings.Join(printed, ", ") + "\")\n"
}

func (m model) isFlat() bool { return m.Form.Kernel.Straight && m.Metrics.MarginWidth != nil }

// lastStep is the estimator within each model, whether or not that is a pipeline.
func lastStep(g group) string {
	piped := func(m model) bool { return strings.HasPrefix(m.code, "make_pipeline(") }
	switch {
	case g.all(piped):
		return "model[-1]"
	case slices.ContainsFunc(g.models, piped):
		return `(model[-1] if hasattr(model, "steps") else model)`
	}
	return "model"
}

// curves returns what comes before the loop, what draws the points, and what draws a fit.
func (f *figure) curves(g group) (before, points, each string) {
	across, view := g.inputs[min(f.e.Cell.Input, len(g.inputs)-1)], f.e.View
	points = fmt.Sprintf("%s.plot.scatter(%s, %s, color=\"gray\", ylim=(%s), ax=ax)\n",
		g.variable, across, g.target, limits(view.Y))
	if g.models == nil {
		return "", points, ""
	}
	steps := "np.linspace(" + limits(view.X) + ", 400)"
	before = fmt.Sprintf("grid = pd.DataFrame({%s: %s})\n", across, steps)
	if len(g.inputs) > 1 {
		before = fmt.Sprintf("grid = pd.DataFrame({**X.mean(), %s: %s})  # the other inputs at their means\n", across, steps)
		before = cmp.Or(f.computedGrid(g), before)
	}
	return before, points, "ax.plot(grid[" + across + "], model.predict(grid), label=name)\n"
}

// computedGrid writes the grid out where other inputs are computed from the one on show. It is empty where none is.
func (f *figure) computedGrid(g group) string {
	const steps = 60
	slice, columns := g.sample.Slice(), make([][]string, len(g.inputs))
	for i := range steps + 1 {
		inputs := models.Regression.Inputs(slice(analysis.Along(f.e.View.X, float64(i)/steps)))
		if !num.Finite(inputs...) {
			continue
		}
		for j, value := range inputs {
			columns[j] = append(columns[j], number(notation.Round(value, 8)))
		}
	}
	var lines []string
	for j, values := range columns {
		if len(slices.Compact(slices.Clone(values))) > 1 {
			lines = append(lines, g.inputs[j]+": "+python.List(values)+",\n")
		}
	}
	if len(lines) < 2 {
		return ""
	}
	return "grid = pd.DataFrame({\n" + python.Indent("**X.mean(),\n"+strings.Join(lines, "")) + "})\n"
}

func limits(r [2]float64) string {
	return number(notation.RoundWithin(r, r[0])) + ", " + number(notation.RoundWithin(r, r[1]))
}

// boundaries is as curves. With more than two inputs, it shows the chosen pair, or else the first two.
func (f *figure) boundaries(g group) (before, points, each string) {
	x, y := g.inputs[0], g.inputs[1]
	if pair := f.e.Cell.Pair; pair.Chosen() {
		x, y = g.inputs[pair[0]], g.inputs[pair[1]]
	}
	points = fmt.Sprintf("for label, rows in %s.groupby(%s):\n", g.variable, g.target) +
		fmt.Sprintf("    ax.scatter(rows[%s], rows[%s], s=20, label=label)\n", x, y) +
		fmt.Sprintf("ax.set(xlabel=%s, ylabel=%s)\nax.legend()\n", x, y)
	if g.models == nil {
		return "", points, ""
	}
	along := func(name string) string { return "np.linspace(X[" + name + "].min(), X[" + name + "].max(), 200)" }
	if len(g.inputs) == 2 {
		ranges := map[string][2]float64{x: f.e.View.X, y: f.e.View.Y}
		along = func(name string) string { return "np.linspace(" + limits(ranges[name]) + ", 200)" }
	}
	before = fmt.Sprintf("u, v = np.meshgrid(%s, %s)\ngrid = pd.DataFrame({%s%s: u.ravel(), %s: v.ravel()})%s\n",
		along(x), along(y), choose(len(g.inputs) > 2, "**X.mean(), ", ""), x, y,
		choose(len(g.inputs) > 2, "  # the other inputs at their means", ""))
	if len(g.models[0].Classes) > 2 {
		return before, points, "regions = np.searchsorted(np.sort(model.classes_), model.predict(grid)).reshape(u.shape)\n" +
			`ax.pcolormesh(u, v, regions, cmap="tab10", vmin=0, vmax=10, alpha=0.15)` + "\n"
	}
	each = "f = model.decision_function(grid).reshape(u.shape)\n"
	if g.all(func(m model) bool { return m.Has(models.OffersMargins) }) {
		return before, points, each + `ax.contour(u, v, f, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])` + "\n"
	}
	return before, points, each + `ax.contour(u, v, f, [0], colors="k")` + "\n"
}
