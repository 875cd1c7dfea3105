package plots

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

var allSymbols = []string{"w", "width", "levels", "alpha", "forces", "values", "field", "probe"}

// lecture has points on both margins and one inside. Its x₁ is stretched, and then shifted.
func lecture(stretch, shift float64) (data notebook.Data) {
	for class, places := range [][][2]float64{
		{{-3, 1.5}, {-3.6, 0.6}, {-1.55, 0.55}, {-2.7, -0.2}, {-3, -1.2}, {-3.9, -3.2}, {-1.6, -1.9}, {-0.4, -1.7}},
		{{0.6, 3.3}, {2.2, 2}, {3.8, 2.2}, {1.2, 0.9}, {3.4, 0.6}, {0.75, -0.35}},
	} {
		for _, p := range places {
			data.Points = append(data.Points, notebook.Point{X: p[0]*stretch + shift, Y: p[1], Class: class})
		}
	}
	return data
}

func withSymbols(t *testing.T, params models.Params, data notebook.Data, size Size) []byte {
	t.Helper()
	cell := notebook.Cell{ID: "c", Type: notebook.SVM, Settings: notebook.Settings{Params: params}, Show: allSymbols}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	svg := Main(e, size).SVG()
	return svg
}

func parsed(text []byte) float64 {
	value, _ := strconv.ParseFloat(string(text), 64)
	return value
}

// A measuring compares a figure with the result that the API gives for the same points.
type measuring struct {
	*testing.T
	svg    []byte
	api    *models.Result
	points []models.Point
	// unit is one fitted unit of each input.
	unit [2]float64
}

func (m measuring) near(what string, got, want float64) {
	m.Helper()
	const pixelRounding = 3e-3
	if !(math.Abs(got-want) <= pixelRounding) {
		m.Errorf("%s is drawn as %v, and should be %v", what, got, want)
	}
}

// arrow returns the ends of a drawn segment, and the move between them in fitted units.
func (m measuring) arrow(attribute string) (ends [][2]float64, move [2]float64) {
	ends = vertices(m.T, m.svg, attribute)
	return ends, [2]float64{(ends[1][0] - ends[0][0]) / m.unit[0], (ends[1][1] - ends[0][1]) / m.unit[1]}
}

func (m measuring) f(at [2]float64) float64 { return m.api.Line.At(at[0], at[1]) }

func (m measuring) w(j int) float64 { return m.api.Line.Weights[j] * m.unit[j] }

func (m measuring) checkArrowAndBracket() {
	ends, w := m.arrow("data-w=")
	factor := parsed(regexp.MustCompile(`data-w="([^"]*)"`).FindSubmatch(m.svg)[1])
	m.near("f at the arrow's tail", m.f(ends[0]), 0)
	m.near("w₁", w[0], factor*m.w(0))
	m.near("w₂", w[1], factor*m.w(1))
	if stated := bytes.Contains(m.svg, []byte(">w × ")); stated != (factor != 1) {
		m.Errorf("the arrow is %v times w, and says so: %v", factor, stated)
	}
	ends, span := m.arrow("data-width=")
	m.near("f at the bracket's start", m.f(ends[0]), -1)
	m.near("f at its end", m.f(ends[1]), 1)
	m.near("its length", math.Hypot(span[0], span[1]), *m.api.Metrics.MarginWidth)
}

func (m measuring) checkForces() {
	var sum [2]float64
	var torque, longestArm, perAlpha float64
	for i, alpha := range m.api.Alpha {
		if alpha == 0 {
			continue
		}
		ends, force := m.arrow(fmt.Sprintf(`data-force="%d"`, i))
		if perAlpha == 0 {
			perAlpha = math.Hypot(force[0], force[1]) / alpha
		}
		m.near("f where a force acts", m.f(ends[0]), m.api.Signs[i])
		for j := range force {
			m.near("a force", force[j], -m.api.Signs[i]*alpha*perAlpha*m.w(j)/math.Hypot(m.w(0), m.w(1)))
			sum[j] += force[j]
		}
		across, up := (ends[0][0]-m.points[0].X)/m.unit[0], (ends[0][1]-m.points[0].Y)/m.unit[1]
		torque, longestArm = torque+across*force[1]-up*force[0], max(longestArm, math.Hypot(across, up))
	}
	m.near("the sum of the forces", math.Hypot(sum[0], sum[1]), 0)
	// A force's rounding grows by its arm, so the torque is compared as a force at the longest.
	m.near("the sum of their torques", torque/longestArm, 0)
}

func TestSymbolsMeasureAsTheAPISays(t *testing.T) {
	for name, c := range map[string]struct {
		data   notebook.Data
		params models.Params
	}{
		"equal axes":   {lecture(1, 0), models.Params{"c": 0.45}},
		"unequal axes": {lecture(5, 0), models.Params{"c": 0.45}},
		"standardized": {lecture(400, 3000), models.Params{"c": 2.0, "standardize": true}},
		"timestamps":   {lecture(60, 1.7e9), models.Params{"c": 2.0, "standardize": true}},
		"balanced":     {lecture(1, 0), models.Params{"c": 0.2, "class_weight": "balanced"}},
		"hard":         {lecture(1, 0), models.Params{"hard_margin": true}},
	} {
		t.Run(name, func(t *testing.T) {
			m := measuring{T: t, svg: withSymbols(t, c.params, c.data, Size{}), unit: [2]float64{1, 1}}
			for _, p := range c.data.Points {
				m.points = append(m.points, models.Point{X: p.X, Y: p.Y, Class: strconv.Itoa(p.Class)})
			}
			var err error
			if m.api, err = models.Fit(t.Context(), models.Request{Model: "svm", Params: c.params, Points: m.points}); err != nil {
				t.Fatal(err)
			}
			if c.params.Bool("standardize") {
				m.unit[0] = stat.PopStdDev(lists.Map(c.data.Points, func(p notebook.Point) float64 { return p.X }), nil)
				m.unit[1] = stat.PopStdDev(lists.Map(m.points, func(p models.Point) float64 { return p.Y }), nil)
			}
			m.checkArrowAndBracket()
			m.checkForces()
		})
	}
}

func TestABalancedRingIsShadedAtItsOwnClassesBound(t *testing.T) {
	// At so small a C both classes reach their bounds, which are 2C for the one point and ⅔C for the three.
	data := notebook.Data{Points: []notebook.Point{{X: -1}, {X: 1, Class: 1}, {X: 1, Y: 1, Class: 1}, {X: 2, Class: 1}}}
	svg := withSymbols(t, models.Params{"c": 0.001, "class_weight": "balanced"}, data, Size{})
	if shaded := bytes.Count(svg, []byte("data-at-bound")); shaded != 4 {
		t.Errorf("%d rings are shaded, not 4", shaded)
	}
}

func TestNoSymbolCoversAnother(t *testing.T) {
	texts := regexp.MustCompile(`<text x="([^"]*)" y="([^"]*)" font-size="([^"]*)"([^>]*)>([^<]*)<`)
	for _, size := range []Size{{Width: 340, Height: 260}, {}} {
		for _, kernel := range []string{"linear", "rbf"} {
			for _, c := range []float64{0.001, 0.05, 1, 1e6} {
				svg := withSymbols(t, models.Params{"c": c, "kernel": kernel}, lecture(1, 0), size)
				var boxes []vg.Rectangle
				for _, text := range texts.FindAllSubmatch(svg[max(0, bytes.Index(svg, []byte("data-frame"))):], -1) {
					style := canvas.TextStyle{Size: vg.Length(parsed(text[3])), Bold: bytes.Contains(text[4], []byte("bold"))}
					extent := vg.Point{X: canvas.Width(string(text[5]), style), Y: style.Size}
					corner := vg.Point{X: vg.Length(parsed(text[1])), Y: -vg.Length(parsed(text[2]))}
					if bytes.Contains(text[4], []byte("middle")) {
						corner.X -= extent.X / 2
					}
					box := vg.Rectangle{Min: corner, Max: corner.Add(extent)}
					for _, other := range boxes {
						if chart.Overlap(box, other) {
							t.Errorf("%v, %s, C = %v: %q covers another label", size, kernel, c, text[5])
						}
					}
					boxes = append(boxes, box)
				}
				if len(boxes) == 0 {
					t.Errorf("%v, %s, C = %v: nothing is labelled", size, kernel, c)
				}
			}
		}
	}
}
