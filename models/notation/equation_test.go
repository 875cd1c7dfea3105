package notation

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
)

var (
	termPattern     = regexp.MustCompile(`([+-]?[\d.]+(?:e-?\d+)?)(?:([xu])\^?(\d*))?`)
	variablePattern = regexp.MustCompile(`^\(?x([+-][\d.]+(?:e-?\d+)?)?\)?(?:/(.+))?$`)
)

// calculate works an equation out from its text alone, as a reader would.
func calculate(text string, x float64) (y float64) {
	read := func(number string, absent float64) float64 {
		if value, err := strconv.ParseFloat(number, 64); err == nil {
			return value
		}
		return absent
	}
	sum, where, _ := strings.Cut(strings.ReplaceAll(inASCII(text), " ", ""), ",whereu=")
	if parts := variablePattern.FindStringSubmatch(where); parts != nil {
		x = (x + read(parts[1], 0)) / read(parts[2], 1)
	}
	for _, term := range termPattern.FindAllStringSubmatch(sum, -1) {
		y += read(term[1], math.NaN()) * math.Pow(x, read(term[3], float64(len(term[2]))))
	}
	return y
}

// With one point for each coefficient, the curve passes through them all.
func TestShownEquationPassesThroughInterpolatedPoints(t *testing.T) {
	for _, axis := range [][2]float64{{0, 1}, {2016, 1}, {1.7e9, 86400}, {-3e-5, 1e-6}, {1e12, 0.25}} {
		for _, degree := range []int{1, 2, 5, 15} {
			var points []models.Point
			for i := range degree + 1 {
				points = append(points, models.Point{X: axis[0] + axis[1]*float64(i), Y: 10 * math.Sin(float64(1+i*i))})
			}
			result, err := models.Fit(t.Context(), models.Request{Model: models.OLS, Params: models.Params{"degree": degree}, Points: points})
			if err != nil {
				t.Fatal(err)
			}
			equation, _ := result.Equation()
			text := Equation(equation)
			for _, p := range points {
				// A thousandth of the height of the points.
				if got := calculate(text, p.X); !(math.Abs(got-p.Y) <= 0.02) {
					t.Errorf("%s gives %v at x = %v, want %v", text, got, p.X, p.Y)
					break
				}
			}
		}
	}
}

func TestEquationText(t *testing.T) {
	for want, equation := range map[string]models.Equation{
		"y = 0":                              {Scale: 1, Coefficients: []float64{0, 0}},
		"y = −1.5 + 2 x²":                    {Scale: 1, Coefficients: []float64{-1.5, 0, 2}},
		"y = 3 − 2 u, where u = x − 5":       {Centre: 5, Scale: 1, Coefficients: []float64{3, -2}},
		"y = 4 u, where u = (x + 2000)/1000": {Centre: -2000, Scale: 1000, Coefficients: []float64{0, 4}},
	} {
		if got := strings.ReplaceAll(Equation(equation), "\u00a0", " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSteadyKeepsTrailingZeros(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 2: "2.00", 0.5: "0.500", -0.0412: "−0.0412", 120: "120", 12345: "12345", 2e-7: "2e−7"} {
		if got := Steady(value, 3); got != want {
			t.Errorf("Steady(%v) = %q, want %q", value, got, want)
		}
	}
}

func TestSummaryOfACurveOverYearsGivesTheCurveBack(t *testing.T) {
	request := models.Request{Model: models.OLS, Params: models.Params{"degree": 8}}
	for i := range 9 {
		request.Points = append(request.Points, models.Point{X: 1880 + 17*float64(i), Y: math.Sin(float64(i))})
	}
	result, err := models.Fit(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Summary(&out, request, result, Columns{}); err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile(`equation +(.*)`).FindStringSubmatch(out.String())
	if shown == nil || strings.Contains(out.String(), "weight of") || math.Abs(calculate(shown[1], 1999)-math.Sin(7)) > 0.002 {
		t.Errorf("at 1999 this should give %v:\n%s", math.Sin(7), out.String())
	}
}

func TestAWorkedSumShowsTheDigitsThatCancel(t *testing.T) {
	for want, got := range map[string]string{
		`0.9 \cdot 7 + 1.3 = 7.6`:                  TeXSum([]float64{0.9}, []float64{7}, 1.3, 7.6),
		`12.3456 \cdot 2001.58 + (-24700) = 10.71`: TeXSum([]float64{12.3456}, []float64{2001.58}, -24700, 10.706048),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
