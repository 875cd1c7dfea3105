package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/tabview"
)

// needTool skips a test where a program is missing, except in CI.
func needTool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("needs %s on PATH", name)
	}
	return path
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func checkFormats(t *testing.T, site testSite, request string) {
	t.Helper()
	files := map[string]string{}
	for format, media := range map[string]string{"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"} {
		answer := site.post("/api/v1/figure?format="+format, request).has(http.StatusOK)
		if files[format] = answer.body; answer.header.Get("Content-Type") != media {
			t.Errorf("%s comes as %s", format, answer.header.Get("Content-Type"))
		}
	}
	if n, err := checkDrawings(files["svg"]); n != 1 || !strings.Contains(files["svg"], `xmlns="http://www.w3.org/2000/svg"`) || strings.Contains(files["svg"], "var(--") {
		t.Errorf("the SVG does not stand alone: %v in %.200s", err, files["svg"])
	}
	picture, err := png.DecodeConfig(strings.NewReader(files["png"]))
	if box := fmt.Sprintf(`viewBox="0 0 %d %d"`, picture.Width/2, picture.Height/2); err != nil || !strings.Contains(files["svg"], box) {
		t.Errorf("the PNG is %d × %d, not twice the SVG: %v", picture.Width, picture.Height, err)
	}
	if !strings.HasPrefix(files["pdf"], "%PDF-") || !strings.HasSuffix(strings.TrimSpace(files["pdf"]), "%%EOF") {
		t.Error("the PDF is not whole")
	}
}

func TestTheFigureOfARequest(t *testing.T) {
	site := openSite(t, Config{})
	checkFormats(t, site, lineRequest)
	for model, fits := range map[string][]string{"ols": {"ols"}, "ridge": {"ols", "ridge"}, "huber": {"ols", "huber"}, "kernel_ridge": {"ols", "kernel_ridge"}} {
		svg := site.post("/api/v1/figure", strings.Replace(lineRequest, "ols", model, 1)).has(http.StatusOK).body
		for _, fit := range fits {
			if !strings.Contains(svg, `data-fit="`+fit+`"`) {
				t.Errorf("the figure of %s lacks %s", model, fit)
			}
		}
		if n := strings.Count(svg, "data-point="); n != 4 {
			t.Errorf("the figure of %s has %d points", model, n)
		}
	}
	// A class may be called by the word that marks the other form of request.
	site.post("/api/v1/figure", `{"model": "svm", "points": [{"x": 0, "y": 0, "class": "notebook"}, {"x": 2, "y": 0, "class": "<b>"}]}`).
		has(http.StatusOK, `data-fit="svm"`, `data-role="margin"`, "&lt;b&gt;")
}

var figureName = regexp.MustCompile(`<svg[^>]* data-figure="([^"]+)"`)

// The page's own answers say which figures there are.
func TestTheAPIDrawsEveryFigureOfThePage(t *testing.T) {
	site := openSite(t, Config{})
	n, err := analysis.Starter()
	if err != nil {
		t.Fatal(err)
	}
	n.Cells = append(n.Cells, notebook.Cell{ID: "linear", Type: notebook.SVM, Data: "moons"})
	for _, data := range n.Data {
		for i := 0; i < len(data.Points); i += 5 {
			data.Points[i].Test = true
		}
	}
	tabsDrawn := map[string]bool{}
	for _, cell := range n.Cells[1:] {
		for _, cell.Tab = range append(tabview.TabNames(), "") {
			route := map[bool]string{true: "/ui/cell", false: "/ui/panel"}[cell.Tab == ""]
			page := site.post(route, asJSON(t, map[string]any{"cell": cell, "data": n.Data})).has(http.StatusOK).body
			if _, err := checkDrawings(page); err != nil {
				t.Errorf("%s, %s: %v", cell.ID, cell.Tab, err)
			}
			for _, match := range figureName.FindAllStringSubmatch(page, -1) {
				tabsDrawn[cmp.Or(cell.Tab, "main")] = true
				request := asJSON(t, map[string]any{"notebook": n, "cell": cell.ID, "panel": match[1]})
				site.post("/api/v1/figure", request).has(http.StatusOK, `data-figure="`+match[1]+`"`)
				if !testing.Short() {
					checkFormats(t, site, request)
				}
			}
		}
	}
	for tab := range strings.FieldsSeq("main equations sweep weights kernel sgd crossval test") {
		if !tabsDrawn[tab] {
			t.Errorf("%s had no figure", tab)
		}
	}
}

// Poppler paints the PDF, and gonum/plot the PNG. They smooth edges differently, so patches are compared.
func TestAPDFLooksLikeThePNG(t *testing.T) {
	if testing.Short() {
		t.Skip("painting is slow under the race detector")
	}
	site, painter := openSite(t, Config{}), needTool(t, "pdftoppm")
	for _, cell := range []string{"line", "margin"} {
		request := `{"cell": "` + cell + `", "notebook": ` + fullNotebook(t) + `}`
		paint := exec.Command(painter, "-r", "144", "-png", "-singlefile")
		paint.Stdin = strings.NewReader(site.post("/api/v1/figure?format=pdf", request).has(http.StatusOK).body)
		painted, err := paint.Output()
		if err != nil {
			t.Fatal(err)
		}
		got, want := patches(t, string(painted)), patches(t, site.post("/api/v1/figure?format=png", request).has(http.StatusOK).body)
		if len(got) != len(want) {
			t.Fatalf("%s: the sizes differ", cell)
		}
		if difference := floats.Distance(got, want, 1) / float64(len(want)); difference > 1 {
			t.Errorf("%s: colours differ by %.2f of 255 on average", cell, difference)
		}
	}
}

// patches returns the mean red, green and blue of each square of 20 dots.
func patches(t *testing.T, file string) []float64 {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	const side = 20
	across, down := picture.Bounds().Dx()/side, picture.Bounds().Dy()/side
	means := make([]float64, 3*across*down)
	for y := range down * side {
		for x := range across * side {
			r, g, b, _ := picture.At(x, y).RGBA()
			for channel, value := range []uint32{r, g, b} {
				means[3*(y/side*across+x/side)+channel] += float64(value>>8) / (side * side)
			}
		}
	}
	return means
}

func TestExportsOfThePage(t *testing.T) {
	site := openSite(t, Config{})
	page := site.post("/ui/export", fullNotebook(t)).has(http.StatusOK, `id="marginalia-notebook"`, "Does ridge cure outliers?").body
	if n := strings.Count(page, `<svg`); n < 3 || regexp.MustCompile(`(src|href)="[./\w]*static/`).MatchString(page) {
		t.Errorf("the page has %d figures, or needs another file", n)
	}
	const cell = `{"cell": {"id": "a", "type": "regression", "data": "d"}, 
		"data": {"d": {"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3, "outlier": true}]}}}`
	site.post("/api/v1/import", site.post("/ui/csv", cell).has(http.StatusOK).body).has(http.StatusOK, `[{"x":1,"y":2},{"x":2,"y":3,"outlier":true}]`)
	site.post("/ui/python", cell).has(http.StatusOK, "sklearn")
}
