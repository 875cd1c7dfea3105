package plots

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

func evaluated(t *testing.T, cell notebook.Cell, data notebook.Data) *analysis.Evaluation {
	t.Helper()
	cell.ID = "c"
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTheKeyTellsLongNamesApart(t *testing.T) {
	const start = "Patients who were given the treatment "
	for _, ends := range [][]string{{"early", "late"}, {"early", "late", "never"}} {
		var data notebook.Data
		for class, end := range ends {
			data.Classes = append(data.Classes, start+end)
			data.Points = append(data.Points, notebook.Point{X: float64(class), Y: float64(class % 2), Class: class})
		}
		for _, width := range []float64{340, 760} {
			svg := Main(evaluated(t, notebook.Cell{Type: notebook.SVM}, data), Size{Width: width}).Inline()
			for _, end := range ends {
				if !regexp.MustCompile(`>P[^<]*…` + end + `( \(.1\))?</text>`).Match(svg) {
					t.Errorf("at %g px, the key of %d classes lacks %q", width, len(ends), end)
				}
			}
			if len(ends) == 2 && !bytes.Contains(svg, []byte("(+1)</text>")) {
				t.Errorf("at %g px, the key does not say which class is +1", width)
			}
		}
	}
}

// Of all the lines, the one nearest to the middle of a label must be the one that it names.
func TestAProbabilityIsWrittenOnItsOwnContour(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	label := regexp.MustCompile(`<text(?: transform="rotate\((\S+)[^>]*?")? x="([^"]*)" y="([^"]*)" font-size="13" ` +
		`[^>]*font-weight="bold"[^>]*>(?:P\(.*?\) = )?(0\.\d+)<`)
	for trial := range 24 {
		var data notebook.Data
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		for i := range 40 {
			side := float64(2*(i%2) - 1)
			data.Points = append(data.Points, notebook.Point{
				X: side*cos + random.NormFloat64(), Y: side*sin + random.NormFloat64(), Class: i % 2,
			})
		}
		cell := notebook.Cell{Type: notebook.SVM, Fits: []notebook.Fit{{Model: "logistic"}}}
		cell.Params = models.Params{"kernel": []string{"linear", "rbf"}[trial%2], "c": 5.0}
		svg := Main(evaluated(t, cell, data), Size{}).Inline()
		labels := label.FindAllSubmatch(svg, -1)
		if len(labels) < 3 {
			t.Errorf("trial %d has %d labels", trial, len(labels))
		}
		for _, l := range labels {
			sin, cos := math.Sincos(parsed(l[1]) * math.Pi / 180)
			x, y := parsed(l[2])+4.5*sin, parsed(l[3])-4.5*cos
			nearest := slices.MinFunc([]string{"0.1", "0.25", "0.5", "0.75", "0.9"}, func(a, b string) int {
				return int(math.Copysign(1, distanceToContour(svg, a, x, y)-distanceToContour(svg, b, x, y)))
			})
			if nearest != string(l[4]) {
				t.Errorf("trial %d: %s is written on the contour of %s", trial, l[4], nearest)
			}
		}
	}
}

func distanceToContour(svg []byte, chance string, x, y float64) float64 {
	attribute := `data-probability="` + chance + `"`
	if chance == "0.5" {
		attribute = "data-fit"
	}
	least := math.Inf(1)
	for part := range bytes.SplitSeq(regexp.MustCompile(`<path d="([^"]*)"[^>]* ` + attribute).FindSubmatch(svg)[1], []byte("M")) {
		n := regexp.MustCompile(`-?[\d.]+`).FindAll(part, -1)
		for i := 2; i < len(n); i += 2 {
			x0, y0, dx, dy := parsed(n[i-2]), parsed(n[i-1]), parsed(n[i])-parsed(n[i-2]), parsed(n[i+1])-parsed(n[i-1])
			share := min(max(((x-x0)*dx+(y-y0)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
			least = min(least, math.Hypot(x0+share*dx-x, y0+share*dy-y))
		}
	}
	return least
}

// Where paint-order is unknown, a stroke is painted over its own letters.
func TestAnExportedLabelIsNotUnderItsHalo(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{{}, {X: 1, Y: 2}, {X: 2, Y: 3}}}
	svg := Main(evaluated(t, notebook.Cell{Type: notebook.Regression}, data), Size{}).SVG()
	copies := regexp.MustCompile(`<text[^>]*>OLS<`).FindAllString(string(svg), -1)
	if top := copies[len(copies)-1]; strings.Contains(top, "stroke") || !strings.Contains(top, "fill=") {
		t.Errorf("the uppermost copy of a label is %s", top)
	}
	if bytes.Contains(svg, []byte("paint-order")) {
		t.Error("the file relies on paint-order")
	}
}

func TestANameThatFitsNoStretchOfItsLineIsStillWhole(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{{Class: 1}, {X: 0.1, Class: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 9, Y: 9}}}
	cell := notebook.Cell{Type: notebook.SVM, Fits: []notebook.Fit{{Model: models.SVM}, {Model: models.Logistic}}, Focus: 2}
	cell.Params = models.Params{"kernel": "rbf", "gamma": 1.0, "c": 100.0}
	e := evaluated(t, cell, data)
	if !bytes.Contains(Main(e, Size{Width: 340}).Inline(), []byte(">"+e.Focus.Label+"<")) {
		t.Errorf("the small loop of %s is not named", e.Focus.Label)
	}
}
