package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// plainRowKernel is the textbook formula on all of a regression's inputs.
func plainRowKernel(params models.Params, p, q models.Point) float64 {
	u, v := append(p.Inputs.Values(), p.X), append(q.Inputs.Values(), q.X)
	switch gamma := params.Number("gamma"); params.Text("kernel") {
	case "poly":
		return math.Pow(gamma*floats.Dot(u, v)+params.Number("coef0"), params.Number("degree"))
	case "rbf":
		return math.Exp(-gamma * math.Pow(floats.Distance(u, v, 2), 2))
	}
	return floats.Dot(u, v)
}

// auditTube checks the optimality conditions and the duality gap from α and b alone.
func auditTube(t *testing.T, r *models.Result, points []models.Point) {
	t.Helper()
	c, half := r.Params.Number("c"), r.Params.Number("epsilon")
	var norm, loss, dual float64
	for i, p := range points {
		f, alpha := r.Intercept, r.Alpha[i]
		for j, q := range points {
			f += r.Alpha[j] * plainRowKernel(r.Params, p, q)
		}
		near(t, "f", r.Predict(p), f, 1e-6)
		e := p.Y - f
		near(t, "slack", r.Slack[i], max(0, math.Abs(e)-half), 1e-6)
		if !map[models.Role]bool{
			models.RoleWithin: alpha == 0 && math.Abs(e) < half,
			models.RoleEdge:   math.Abs(alpha) <= c && math.Abs(math.Abs(e)-half) < 1e-6 && (half == 0 || alpha*e >= 0),
			models.RoleBeyond: alpha == math.Copysign(c, e) && math.Abs(e) > half,
		}[r.Roles[i]] {
			t.Fatalf("%v: point %d is %s with α = %v and e = %v", r.Params, i, r.Roles[i], alpha, e)
		}
		norm, loss = norm+alpha*(f-r.Intercept), loss+c*max(0, math.Abs(e)-half)
		dual += alpha*p.Y - half*math.Abs(alpha)
	}
	primal := norm/2 + loss
	if !r.Converged || math.Abs(primal-(dual-norm/2)) > 1e-6*primal || math.Abs(primal-r.Objective) > 1e-6*primal ||
		math.Abs(floats.Sum(r.Alpha)) > 1e-12*floats.Norm(r.Alpha, 1) {
		t.Fatalf("%d points, %v: primal %v (reported %v), dual %v, warnings %v",
			len(points), r.Params, primal, r.Objective, dual-norm/2, r.Warnings)
	}
}

// bumpy returns a noisy function of several inputs. Rounding stacks the points.
func bumpy(n, inputs int, rounded bool) []models.Point {
	random := rand.New(rand.NewPCG(uint64(n), uint64(inputs)))
	points := make([]models.Point, n)
	for i := range points {
		row := make([]float64, inputs+1)
		for j := range row {
			if row[j] = random.NormFloat64(); rounded {
				row[j] = math.Round(row[j])
			}
		}
		y := math.Sin(2*row[1]) + row[inputs] + row[0]/2
		points[i] = models.Point{X: row[1], Y: y, Inputs: models.NewInputs(row[2:]...)}
	}
	return points
}

// Nearly every point is on the tube's edge, so SMO finishes the fit, and C multiplies its tolerance.
func TestSVRThroughManyPointsIsCertified(t *testing.T) {
	points := bumpy(300, 20, false)
	auditTube(t, mustFit(t, models.SVR, models.Params{"kernel": "rbf", "gamma": 0.5, "c": 1e6}, points), points)
}

func TestSVRIsOptimal(t *testing.T) {
	for _, inputs := range []int{1, 2, 4, 12} {
		for _, n := range []int{2, 9, 50} {
			for _, kernel := range convexKernels {
				for _, c := range []float64{1e-3, 1, 1e4} {
					for _, half := range []float64{0, 0.2, 1} {
						points := bumpy(n, inputs, c == 1)
						auditTube(t, mustFit(t, models.SVR, kernel.With("c", c).With("epsilon", half), points), points)
					}
				}
			}
		}
	}
}

func TestSuggestedTubeSuitsAnyUnits(t *testing.T) {
	for _, kernel := range []string{"linear", "poly", "rbf"} {
		var want []float64
		for _, scale := range []float64{1, 1e-4, 1e6} {
			points := changed(wave(40, 1), func(p *models.Point) { p.Y = (p.Y + 1000) * scale })
			req := models.Request{Model: models.SVR, Params: models.Params{"kernel": kernel}, Points: points}
			r := mustFit(t, req.Model, models.Suggest(req).With("kernel", kernel), points)
			if floats.Scale(1/scale, r.Fitted); want == nil {
				want = r.Fitted
			}
			allNear(t, "f", r.Fitted, want, 1e-9)
			if !slices.Contains(r.Roles, models.RoleWithin) || !slices.Contains(r.Roles, models.RoleBeyond) {
				t.Errorf("%v: roles %v", r.Params, r.Roles)
			}
		}
	}
}

func TestWideTubeSaysSo(t *testing.T) {
	for _, kernel := range convexKernels {
		for _, half := range []float64{0.1, 7, 1e300} {
			r := mustFit(t, models.SVR, kernel.With("epsilon", half), line(1000.1, 1000.3, 1000.15))
			near(t, "f", r.At(40, 0), 1000.2, 1e-15)
			if !r.Converged || !r.Warned("tube_holds_all") || r.Objective != 0 {
				t.Errorf("%v: objective %v, warnings %v", r.Params, r.Objective, r.Warnings)
			}
		}
	}
}

// Points on y = 2x for x = 0…4 fit within ε = 0.5 of the slope 1.75, and of no flatter line.
func TestTubeAroundALine(t *testing.T) {
	for _, offset := range []float64{0, 1.6e9} {
		points := changed(line(0, 2, 4, 6, 8), func(p *models.Point) { p.X += offset })
		r := mustFit(t, models.SVR, models.Params{"c": 1e9, "epsilon": 0.5}, points)
		e, _ := r.Equation()
		allNear(t, "w, objective and f", []float64{r.Weights[0], r.Objective, r.Line.At(offset), r.At(offset+4, 0)},
			[]float64{1.75, 1.75 * 1.75 / 2, 0.5, 7.5}, 1e-6)
		near(t, "the equation", e.Coefficients[0]+e.Coefficients[1]*(offset-e.Centre)/e.Scale, 0.5, 1e-2)
		if !r.Converged || *r.Metrics.SupportVectors != 2 {
			t.Errorf("roles %v, warnings %v", r.Roles, r.Warnings)
		}
	}
}

func TestTubeOfNoWidthOnAnExactLine(t *testing.T) {
	points := changed(wave(150, 1), func(p *models.Point) { p.Y = 2*p.X + 1 })
	r := mustFit(t, models.SVR, models.Params{"c": 1e6, "epsilon": 0}, points)
	if near(t, "objective", r.Objective, 2, 1e-9); !r.Converged {
		t.Errorf("gap %v", *r.DualityGap)
	}
}

func TestSVRLimitsKernelsOfSeveralInputs(t *testing.T) {
	req := models.Request{Model: models.SVR, Points: bumpy(models.MaxKernelPoints+1, 3, false)}
	if r := mustFit(t, req.Model, nil, req.Points); !r.Converged {
		t.Errorf("the linear kernel warns %v", r.Warnings)
	}
	req.Params = models.Params{"kernel": "rbf"}
	_, err := models.Fit(t.Context(), req)
	wantRefusal(t, err, models.CodeOutOfReach, "2000 points")
}

func TestDefaultsThatFlattenATubeAreNamed(t *testing.T) {
	for _, c := range []struct {
		height float64
		params models.Params
		warned bool
	}{{0.01, nil, true}, {1e4, nil, true}, {0.2, nil, false}, {0.01, models.Params{"epsilon": 0.1}, false}} {
		var points []models.Point
		for i := range 24 {
			points = append(points, models.Point{X: float64(i), Y: c.height * float64(i+1)})
		}
		r, err := models.Fit(t.Context(), models.Request{Model: models.SVR, Params: c.params, Points: points})
		if err != nil || r.Warned("defaults_unsuited") != c.warned {
			t.Errorf("steps of %g with %v gave %v, %v", c.height, c.params, r.Warnings, err)
		}
	}
}
