package server

import (
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/views/tabview"
)

var (
	mutations    = flag.Int("mutations", 1200, "how many damaged requests to send")
	mutationSeed = flag.Uint64("mutation-seed", 1, "the seed that chooses the damage")
)

var (
	oddNumbers = []any{0, -1, 1, 2, 15, 0.5, 1e-6, 1e-8, 1e-300, 5e-324, -1e-300, 1e6, 1e9, 1e12, 1e15, -1e15, 1e16, 1e300, -1e308, 1 << 31, 1 << 62}
	oddWords   = []any{
		"", " ", "<script>&\"'", "\x00\x1b\uffff", "λé温\u202e", "$\\frac{$", strings.Repeat("w", 200),
		"ols", "ridge", "huber", "kernel_ridge", "svm", "regression", "text", "question", "linear", "poly", "rbf", "sigmoid", "gamma", "degree", "c", "lambda",
	}
	oddValues = slices.Concat(oddNumbers, oddWords, []any{nil, true, []any{}, map[string]any{}, []any{nil}})
)

// mutator damages requests, mostly in ways that keep their types, so that they get past the decoder.
type mutator struct{ *rand.Rand }

func pick[T any](m mutator, from []T) T { return from[m.IntN(len(from))] }

func (m mutator) change(value any) any {
	if m.IntN(25) == 0 {
		return pick(m, oddValues)
	}
	switch v := value.(type) {
	case map[string]any:
		if v = maps.Clone(v); len(v) > 0 {
			key := pick(m, slices.Sorted(maps.Keys(v)))
			if v[key] = m.change(v[key]); m.IntN(20) == 0 {
				delete(v, key)
			}
		}
		return v
	case []any:
		return m.changeList(slices.Clone(v))
	case float64:
		return pick(m, oddNumbers)
	case bool:
		return !v
	}
	return pick(m, oddWords)
}

func (m mutator) changeList(list []any) []any {
	if len(list) == 0 {
		return list
	}
	i := m.IntN(len(list))
	switch m.IntN(6) {
	case 0:
		return list[:i]
	case 1:
		return slices.Repeat(list[i:i+1], len(list))
	case 2: // one coordinate of every point, stretched or shifted
		key, scale, shift := pick(m, []string{"x", "y"}), pick(m, []float64{0, 1, 1e-300, 1e-15, 1e13}), pick(m, []float64{0, 0, 2000, 9e14})
		for j, item := range list {
			point, _ := item.(map[string]any)
			if v, ok := point[key].(float64); ok {
				point = maps.Clone(point)
				point[key], list[j] = v*scale+shift, point
			}
		}
	default:
		list[i] = m.change(list[i])
	}
	return list
}

type object = map[string]any

// soundCell returns a cell of the notebook, with a kernel, a tab and a layout chosen at random, and its points.
func (m mutator) soundCell(n object) (cell, data object) {
	cell = maps.Clone(n["cells"].([]any)[1+m.IntN(3)].(object))
	params := maps.Clone(cell["params"].(object))
	params["kernel"], params["standardize"] = pick(m, []string{"linear", "linear", "poly", "rbf"}), m.IntN(4) == 0
	if cell["type"] == "svm" {
		params["hard_margin"] = m.IntN(4) == 0
	}
	cell["params"], cell["tab"] = params, pick(m, tabview.TabNames())
	cell["layout"] = pick(m, []string{notebook.Overlaid, notebook.SideBySide})
	return cell, n["data"].(object)[cell["data"].(string)].(object)
}

// soundFit returns a request to fit some model to the points.
func (m mutator) soundFit(data object) object {
	var points []any
	for i, p := range data["points"].([]any) {
		point := p.(object)
		points = append(points, object{"x": point["x"], "y": point["y"], "class": float64(i % 2), "outlier": i == 2})
	}
	spec, params := pick(m, models.Specs()), object{}
	kernel := pick(m, append(spec.Kernels(), ""))
	if kernel != "" {
		params["kernel"] = kernel
	}
	for _, param := range spec.ParametersWith(kernel) {
		if param.Name != "kernel" && param.Default != nil {
			params[param.Name] = param.Default
		}
	}
	return object{"model": spec.Name, "params": params, "points": points, "predict": points[:2], "exclude_outliers": false}
}

func (m mutator) soundEdit(data object) object {
	return pick(m, []object{
		{"action": "set", "settings": object{"kernel": "rbf", "gamma": 2.0}},
		{"action": "own", "name": "gamma", "to": true},
		{"action": "add_fit", "name": pick(m, models.Specs()).Name},
		{"action": "keep", "settings": object{"degree": 2.0}},
		{"action": "remove_fit", "to": 1.0},
		{"action": "own_points", "to": true, "key": "new"},
		{"action": "load", "name": "moons"},
		{"action": "import", "points": data},
		{"action": "generate", "name": "size", "to": 20.0},
		{"action": "hold_out", "to": 20.0},
		{"action": "sweep_values", "name": "gamma", "to": "1, 2"},
		{"action": pick(m, strings.Fields("add_outlier suggest_outliers resplit budget my_line input remove_class")), "to": 1.0},
	})
}

// soundRequest returns a route and a request of the shape that it takes.
func (m mutator) soundRequest(n object) (string, any) {
	cell, data := m.soundCell(n)
	ofFit := m.soundFit(data)
	ofCell := object{"cell": cell, "data": object{cell["data"].(string): data}, "screen": object{
		"figure": object{"width": 600.0, "height": 400.0}, "panel_width": 900.0, "page": 0.0, "live": m.IntN(2) == 0, "tool": "add",
	}}
	switch m.IntN(12) {
	case 0, 1:
		return pick(m, []string{"/api/v1/fit", "/api/v1/figure"}), ofFit
	case 2:
		ofFit["folds"], ofFit["values"] = 2.0, []any{1.0, 10.0}
		return "/api/v1/crossval", ofFit
	case 3, 4:
		ofCell["edit"] = m.soundEdit(data)
		return "/ui/edit", ofCell
	case 5:
		return pick(m, []string{"/ui/open", "/ui/share", "/ui/export"}), n
	case 6:
		return "/api/v1/figure?format=" + pick(m, []string{"svg", "svg", "svg", "pdf", "png"}),
			object{"notebook": n, "cell": cell["id"], "panel": cell["tab"], "width": 300.0, "height": 200.0}
	}
	return "/ui/" + pick(m, strings.Fields("cell cell cell panel panel panel panel csv python")), ofCell
}

func (m mutator) damagedFile() (route, file string) {
	file = pick(m, []string{"when,mass,kind\n2020-01-05,1.5,a\n2020-02-01,2,b\n2021-03-01,7,c\n", "+1 1:0.5 2:3\n-1 1:2 2:1\n", "a;b\n1,5;2\n3;4,5\n"})
	for range m.IntN(4) {
		at := m.IntN(len(file))
		file = file[:at] + pick(m, []string{"\n", ",", ";", "\"", "\xff", "e308", "e-320", "999999999999", "-", " ", "<", "0"}) + file[at+m.IntN(2):]
	}
	query := url.Values{"type": {pick(m, []string{"svm", "regression"})}, "params": {"{}"}}
	query.Set(pick(m, strings.Fields("x y class positive sheet width name seed")), pick(m, []string{"", "1", "3", "a", "-1", "<\x00"}))
	return pick(m, []string{"/api/v1/import?", "/ui/preview?"}) + query.Encode(), file
}

func TestDamagedRequestsGetAnAnswerOrARefusal(t *testing.T) {
	site, m := openSite(t, Config{}), mutator{rand.New(rand.NewPCG(*mutationSeed, 0))}
	migrated, err := notebook.Decode([]byte(fullNotebook(t)))
	if err != nil {
		t.Fatal(err)
	}
	var n object
	if err := json.Unmarshal([]byte(asJSON(t, migrated)), &n); err != nil {
		t.Fatal(err)
	}
	rounds, answered := *mutations, 0
	if testing.Short() {
		rounds /= 8
	}
	for range rounds {
		route, request := m.soundRequest(n)
		for range 1 + m.IntN(3) {
			request = m.change(request)
		}
		body := asJSON(t, request)
		if m.IntN(10) == 0 {
			route, body = m.damagedFile()
		}
		answer := site.post(route, body)
		media := answer.header.Get("Content-Type")
		var fault any
		switch {
		case answer.status != http.StatusOK:
			if !slices.Contains([]int{400, 413, 422}, answer.status) || !strings.HasPrefix(answer.body, `{"error":{"code":"`) {
				fault = answer.body
			}
		case media == "image/png" || media == "application/pdf" || route == "/ui/share":
		default:
			answered++
			text := answer.body
			if route == "/ui/export" { // without the embedded libraries and fonts
				text = strings.Join(svgElement.FindAllString(text, -1), "")
			}
			if _, err := checkDrawings(text); err != nil {
				fault = err
			} else if strings.Contains(text, "<script>&") && strings.Contains(media, "ml") {
				fault = "a user's text became markup"
			}
		}
		if fault != nil {
			t.Errorf("%s answered %d: %v\n%s", route, answer.status, fault, body)
		}
	}
	if answered < rounds/4 {
		t.Errorf("only %d of %d requests got past the checks", answered, rounds)
	}
}
