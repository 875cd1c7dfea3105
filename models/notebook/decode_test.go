package notebook

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"marginalia/models"
)

// The version 1 fixtures are permanent: every later release must open them whole. Python's zlib packed the link.
func version1(t testing.TB) (file []byte, link string) {
	t.Helper()
	file, err := os.ReadFile("testdata/version1.json")
	address, linkErr := os.ReadFile("testdata/version1.link")
	if err := errors.Join(err, linkErr); err != nil {
		t.Fatal(err)
	}
	_, link, _ = strings.Cut(strings.TrimSpace(string(address)), "#notebook=")
	return file, link
}

func TestVersion1OpensWhole(t *testing.T) {
	file, link := version1(t)
	var want any
	if err := json.Unmarshal(file, &want); err != nil {
		t.Fatal(err)
	}
	for name, decode := range map[string]func() (*Notebook, error){
		"file": func() (*Notebook, error) { return Decode(file) },
		"link": func() (*Notebook, error) { return decodeLink(link) },
		"saved on Windows": func() (*Notebook, error) {
			return Decode(append([]byte("\uFEFF"), bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))...))
		},
	} {
		t.Run(name, func(t *testing.T) {
			n, err := decode()
			if err != nil {
				t.Fatal(err)
			}
			var got any
			if text, err := n.Encode(); err != nil || json.Unmarshal(text, &got) != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("the notebook changed on the way: %s, %v", text, err)
			}
			line := evaluate(t, n.Cells[1], n.Data["ramp"])
			near(t, "OLS slope", line.Fit(models.OLS).Weights[0], 1.81, 0.005)
			near(t, "ridge slope", line.Fit(models.Ridge).Weights[0], 1.21, 0.005)
			near(t, "slope without the outlier", evaluate(t, n.Cells[2], n.Data["ramp"]).Lead.Weights[0], 1, 1e-12)
			near(t, "margin width", *evaluate(t, n.Cells[3], n.Data["corners"]).Lead.Metrics.MarginWidth, 2, 1e-6)
		})
	}
}

func TestDamageIsNamed(t *testing.T) {
	file, _ := version1(t)
	for _, c := range []struct{ old, new, message string }{
		{`"version": 1`, `"version": 2, "novel": true`, "newer Marginalia"},
		{`"version": 1`, `"version": "one"`, "no valid format version"},
		{`"format": "marginalia"`, `"format": "other"`, "not a Marginalia notebook"},
		{`"lesson": "least-squares",`, `"lesson": "least-squares"`, "line 6"},
		{`"lesson": "least-squares"`, `"lesson": "../elsewhere"`, "not the name of a lesson"},
		{`"residuals": "squares"`, `"residual": "squares"`, `unknown field "residual"`},
		{`{"x": 1, "y": 0}`, `{"x": 1}`, "point 1 lacks x or y"},
		{`{"x": 1, "y": 0}`, `{"x": 1, "y": null}`, "point 1 lacks x or y"},
		{`{"x": 1, "y": 0}`, `{"x": 1e16, "y": 0}`, "Cell 4: Point 1"},
		{`{"x": 1, "y": 0}`, `{"x": 1, "y": 0, "class": 2}`, "a class is 0 or 1"},
		{`"data": "corners"`, `"data": "lost"`, "not in the notebook"},
		{`"id": "ask"`, `"id": "line"`, "taken by an earlier cell"},
		{`"lambda": 50`, `"lambda": -1`, "lambda"},
		{`"lambda": 50`, `"lamda": 50`, "It has: coef0"},
		{`"tab": "equations"`, `"tab": "sgd"`, "A tab is one of"},
		{`"measure": "points"`, `"measure": "accuracy"`, "measure is one of"},
		{`"Words"`, `"` + strings.Repeat("é", MaxNameLength+1) + `"`, "longer than 200"},
	} {
		_, err := Decode(bytes.Replace(file, []byte(c.old), []byte(c.new), 1))
		if refusal, ok := errors.AsType[*models.Error](err); !ok || !strings.Contains(refusal.Message, c.message) {
			t.Errorf("%.40s: got %v, want a message with %q", c.new, err, c.message)
		}
	}
}

func TestCutLinksAreRefused(t *testing.T) {
	_, link := version1(t)
	for end := range len(link) - 1 {
		if _, err := decodeLink(link[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut to %d characters: %v", end, err)
		}
	}
}

func pack(text []byte) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(text)
	_ = packer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestLinkThatUnpacksPastTheLimit(t *testing.T) {
	_, err := decodeLink(pack(make([]byte, 2*MaxBytes)))
	if refusal, ok := errors.AsType[*models.Error](err); !ok || refusal.Code != models.CodeTooLarge {
		t.Fatalf("got %v", err)
	}
}

// FuzzLink tries each input both as a link and as what a link holds, since few mutations get past zlib's checksum.
func FuzzLink(f *testing.F) {
	file, link := version1(f)
	f.Add(file)
	f.Add([]byte(link))
	f.Add([]byte(`{"format":"marginalia","version":1,"cells":[{"id":"a","type":"svm","data":""}],"data":{"":{"points":[]}}}`))
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, link := range []string{string(input), pack(input)} {
			n, err := decodeLink(link)
			if _, refused := errors.AsType[*models.Error](err); refused {
				continue
			} else if err != nil {
				t.Fatalf("an error that is not for users: %v", err)
			}
			first, err := n.EncodeLink()
			if err != nil {
				t.Fatal(err)
			}
			again, err := decodeLink(first)
			if err != nil {
				t.Fatalf("its own link does not open: %v", err)
			}
			if second, _ := again.EncodeLink(); second != first {
				t.Fatal("the notebook changed between two links")
			}
		}
	})
}

func TestDocumentedExampleOpens(t *testing.T) {
	page, err := os.ReadFile("../../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := bytes.Cut(page, []byte("```json"))
	example, _, _ := bytes.Cut(rest, []byte("```"))
	n, err := Decode(example)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "ridge slope, −2/(2 + 10)", evaluate(t, n.Cells[1], n.Data["mine"]).Fit(models.Ridge).Weights[0], -1.0/6, 1e-12)
}

func decodeLink(link string) (*Notebook, error) {
	text, err := UnpackLink(link)
	if err != nil {
		return nil, err
	}
	return Decode(text)
}
