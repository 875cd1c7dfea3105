package models_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

// blobs returns overlapping classes "a", "b", … around a circle. The first has size points, and each next one more.
func blobs(classes, size int, seed uint64) (points []models.Point) {
	random := rand.New(rand.NewPCG(seed, uint64(classes)))
	for c := range classes {
		y, x := math.Sincos(2 * math.Pi * float64(c) / float64(classes))
		for range size + c {
			points = append(points, models.Point{
				X: 1.5*x + 0.8*random.NormFloat64(), Y: 1.5*y + 0.8*random.NormFloat64(), Class: string(rune('a' + c)),
			})
		}
	}
	return points
}

// forEachScheme runs a test on each classifier, convex kernel, scheme and weighting.
func forEachScheme(t *testing.T, test func(t *testing.T, model string, params models.Params)) {
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, kernel := range convexKernels {
			for _, scheme := range []string{"ovo", "ovr"} {
				for _, weight := range []string{"none", "balanced"} {
					name := strings.Join([]string{model, kernel.Text("kernel"), scheme, weight}, "/")
					t.Run(name, func(t *testing.T) {
						test(t, model, kernel.With("multiclass", scheme).With("class_weight", weight))
					})
				}
			}
		}
	}
}

func TestEveryMachineIsOptimal(t *testing.T) {
	forEachScheme(t, func(t *testing.T, model string, params models.Params) {
		for classes := 2; classes <= models.MaxClasses; classes += 2 {
			for _, c := range []float64{1e-3, 1, 1e4} {
				points := blobs(classes, 1+8%classes*3, 1) // some have a class of one point
				r := mustFit(t, model, params.With("c", c), points)
				var objective float64
				for _, m := range r.Parts() {
					objective += auditMachine(t, m, points)
				}
				near(t, "objective", r.Objective/objective, 1, 1e-6)
				want := map[any]int{"ovo": classes * (classes - 1) / 2, "ovr": classes}[params["multiclass"]]
				if !r.Converged || classes > 2 && len(r.Machines) != want {
					t.Errorf("%d machines, warnings %v", len(r.Machines), r.Warnings)
				}
			}
		}
	})
}

// auditMachine recomputes a two-class fit's prices, f and duality gap from α and b, and returns its objective.
func auditMachine(t *testing.T, m *models.Result, points []models.Point) float64 {
	t.Helper()
	sizes, k := map[string]float64{}, plainKernel(m.Params)
	for _, p := range points {
		sizes[p.Class]++
	}
	var norm, loss, dual, balance, total float64
	for i, p := range points {
		f, y, alpha := m.Intercept, label(m, p), m.Alpha[i]
		for j, q := range points {
			f += m.Alpha[j] * label(m, q) * k(p, q)
		}
		near(t, "f", m.Fitted[i], f, 1e-5)
		price := m.Params.Number("c")
		if m.Params["class_weight"] == "balanced" {
			price *= float64(len(points)) / float64(len(sizes)) / sizes[p.Class]
		}
		if m.Params["multiclass"] == "ovo" && !slices.Contains(m.Classes, p.Class) {
			price, y = 0, 0
		}
		near(t, "price", m.Prices[i], price, 1e-14)
		if alpha < 0 || alpha > m.Prices[i] || m.Signs[i] != y {
			t.Fatalf("point %d has α = %v, the price %v and y = %v", i, alpha, price, m.Signs[i])
		}
		norm, balance, total = norm+alpha*y*(f-m.Intercept), balance+alpha*y, total+alpha
		if m.Spec().Has(models.OffersMargins) {
			loss, dual = loss+price*max(0, 1-y*f), dual+alpha
			continue
		}
		loss += price * (max(0, -y*f) + math.Log1p(math.Exp(-math.Abs(f))))
		if share := alpha / price; share > 0 && share < 1 {
			dual -= price * (share*math.Log(share) + (1-share)*math.Log1p(-share))
		}
	}
	primal := norm/2 + loss
	if gap := (primal - (dual - norm/2)) / primal; !(math.Abs(gap) <= 1e-6) || math.Abs(balance) > 1e-9*total {
		t.Fatalf("%v %v: gap %g, reported %g, Σαy = %g", m.Classes, m.Params, gap, *m.DualityGap, balance)
	}
	return primal
}

func TestRenamingClassesChangesOnlyTies(t *testing.T) {
	rename := map[string]string{"a": "10", "b": "9", "c": "-1", "d": "9.5"}
	forEachScheme(t, func(t *testing.T, model string, params models.Params) {
		points := blobs(4, 12, 2)
		renamed := changed(points, func(p *models.Point) { p.Class = rename[p.Class] })
		slices.Reverse(renamed)
		r, other := mustFit(t, model, params, points), mustFit(t, model, params, renamed)
		near(t, "objective", other.Objective, r.Objective, 1e-9)
		grid := []float64{-3, -2, -1, -0.5, -0.2, 0, 0.2, 0.5, 1, 2, 3}
		classes, tied := r.ClassField(grid, grid)
		for at, want := range classes {
			got, alsoTied := other.ClassAt(grid[at%len(grid)], grid[at/len(grid)])
			if alsoTied != tied[at] || !alsoTied && other.Classes[got] != rename[r.Classes[want]] {
				t.Errorf("place %d went from %s to %s", at, r.Classes[want], other.Classes[got])
			}
		}
		if slices.Reverse(other.Roles); !slices.Equal(other.Roles, r.Roles) {
			t.Errorf("roles %v became %v", r.Roles, other.Roles)
		}
	})
}

func TestTiesGoToTheFirstClass(t *testing.T) {
	for _, c := range []struct {
		scheme string
		values []float64
		class  int
		tied   bool
	}{
		{"ovo", []float64{1, -1, 1}, 0, true}, {"ovo", []float64{1, 1, -1}, 1, false},
		{"ovo", []float64{0, 0, 0}, 0, false}, {"ovr", []float64{-2, -1, -1}, 1, true},
		{"ovr", []float64{-2, -2, -1}, 2, false},
	} {
		r := mustFit(t, models.SVM, models.Params{"multiclass": c.scheme}, blobs(3, 3, 1))
		if class, tied := r.Decide(c.values); class != c.class || tied != c.tied {
			t.Errorf("%+v: got %d, %v", c, class, tied)
		}
	}
}

func TestScoresOfSeveralClasses(t *testing.T) {
	points := []models.Point{
		{X: 0, Class: "a"}, {X: 2, Class: "b"}, {X: 4, Class: "c"}, {X: 9, Class: "c"},
		{X: 2.5, Class: "b", Test: true}, {X: 3.5, Class: "b", Test: true}, {X: 7, Class: "d", Test: true},
	}
	r, err := models.Fit(t.Context(), models.Request{Model: models.SVM, Points: points, Predict: points[4:]})
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(r)
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(text, &keys); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"predictions": "", "intercept": "", "alpha": "", "labels": `["b","c","c"]`, "classes": `["a","b","c"]`,
		"roles":   `["margin","margin","margin","outside","excluded","excluded","excluded"]`,
		"metrics": `{"accuracy":1,"margin_width":null,"support_vectors":3,"test_accuracy":0.3333333333333333}`,
		"recall": `[{"class":"a","points":1,"recall":1},` +
			`{"class":"b","points":1,"recall":1,"test_points":2,"test_recall":0.5},` +
			`{"class":"c","points":2,"recall":1}]`,
	} {
		if string(keys[key]) != want {
			t.Errorf("%s = %s, want %s", key, keys[key], want)
		}
	}
	if got := fmt.Sprint(r.Predicted); got != "[0 1 2 2 1 2 2]" || !r.Warned("class_left_out") {
		t.Errorf("predicted %s, warnings %v", got, r.Warnings)
	}
	last := r.Machines[2]
	allNear(t, "b against c", last.Predictions, []float64{-0.5, 0.5, 4}, 1e-9)
	if last.Roles[0] != models.RoleExcluded || *last.Metrics.TestAccuracy != 0.5 || fmt.Sprint(last.Sides) != "[1 2]" {
		t.Errorf("b against c is %+v", last)
	}
}

func TestHardMarginNamesThePairThatFails(t *testing.T) {
	points := []models.Point{{X: -5, Class: "a"}, {X: 0, Class: "b"}, {X: 1, Class: "c"}, {X: 2, Class: "b"}}
	_, err := models.Fit(t.Context(), models.Request{
		Model: models.SVM, Params: models.Params{"hard_margin": true}, Points: points,
	})
	wantRefusal(t, err, models.CodeNotSeparable, `"b" against "c"`)
}

func TestMixedLabelsSortAsText(t *testing.T) {
	for _, names := range [][]string{{"2", "10", "1a"}, {"1a", "2", "10"}, {"10", "1a", "2"}} {
		if models.SortClasses(names); !slices.Equal(names, []string{"10", "1a", "2"}) {
			t.Errorf("got %v", names)
		}
	}
}

func TestLogisticIsOptimal(t *testing.T) {
	kernels := append(slices.Clone(convexKernels), models.Params{"kernel": "rbf", "gamma": 1e-3},
		models.Params{"kernel": "rbf", "gamma": 30}, models.Params{"kernel": "poly", "degree": 2, "coef0": 0})
	for seed, shape := range shapes {
		for _, n := range []int{2, 7, 60} {
			points := cloud(shape, n, uint64(seed))
			for _, kernel := range kernels {
				for _, c := range []float64{1e-6, 1, 1e4} {
					r := mustFit(t, models.Logistic, kernel.With("c", c), points)
					if near(t, "objective", auditMachine(t, r, points)/r.Objective, 1, 1e-6); !r.Converged {
						t.Errorf("%s, %d points, %v: %v", shape, n, r.Params, r.Warnings)
					}
				}
			}
		}
	}
}

// Past a thousand points, sums of RBF kernels go through a lattice, or skip far terms.
func TestLargeFitsAreOptimal(t *testing.T) {
	points := append(cloud("moons", 1100, 1), models.Point{X: 1e9, Y: -1e6, Class: "a"})
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, gamma := range []float64{0.5, 1e5} {
			auditMachine(t, mustFit(t, model, models.Params{"kernel": "rbf", "gamma": gamma}, points), points)
		}
	}
}

func TestLossesSumToTheObjective(t *testing.T) {
	forEachModel(t, func(t *testing.T, req models.Request) {
		r := mustFit(t, req.Model, req.Params, req.Points)
		var sum float64
		for i, p := range req.Points {
			v := p.Y - r.Fitted[i]
			if classifies(req) {
				v = label(r, p) * r.Fitted[i]
			}
			if r.Trimmed == nil || !r.Trimmed[i] {
				sum += r.Spec().Loss.At(r.Params, v)
			}
		}
		near(t, r.Spec().Loss.Title, sum, r.Loss, 1e-9)
	})
}
