package notebook

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

// The fixtures are permanent: every later release must open them whole. Python's zlib packed the links.
func fixture(t testing.TB, version string) (file []byte, link string) {
	t.Helper()
	file, err := os.ReadFile("testdata/version" + version + ".json")
	address, linkErr := os.ReadFile("testdata/version" + version + ".link")
	if err := errors.Join(err, linkErr); err != nil {
		t.Fatal(err)
	}
	_, link, _ = strings.Cut(strings.TrimSpace(string(address)), "#notebook=")
	return file, link
}

func version1(t testing.TB) (file []byte, link string) { return fixture(t, "1") }

func TestEveryVersionOpensWhole(t *testing.T) {
	for _, version := range []string{"1", "2"} {
		becomes := "testdata/version" + version + "-as-3.json"
		file, link := fixture(t, version)
		var want any
		if text, err := os.ReadFile(becomes); err != nil || json.Unmarshal(text, &want) != nil {
			t.Fatal(becomes, err)
		}
		for name, decode := range map[string]func() (*Notebook, error){
			"file": func() (*Notebook, error) { return Decode(file) },
			"link": func() (*Notebook, error) { return decodeLink(link) },
			"saved on Windows": func() (*Notebook, error) {
				return Decode(append([]byte("\uFEFF"), bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))...))
			},
		} {
			n, err := decode()
			if err != nil {
				t.Fatal(version, name, err)
			}
			var got any
			if text, err := n.Encode(); err != nil || json.Unmarshal(text, &got) != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("version %s, %s: the notebook changed on the way: %s, %v", version, name, text, err)
			}
		}
	}
}

func TestDamagedFitsAreNamed(t *testing.T) {
	file, _ := fixture(t, "2")
	for _, c := range []struct{ old, new, message string }{
		{`"model": "ols"`, `"model": "svm"`, "model is one of"},
		{`"model": "ols"`, `"model": "ols", "params": {"lambda": 1}`, `ols has no parameter "lambda"`},
		{`"style": 4`, `"style": 1`, "a style of its own"},
		{`"focus": 2`, `"focus": 4`, "3 fits"},
		{`"layout": "side_by_side"`, `"layout": "grid"`, "overlaid, side_by_side"},
		{`"data": "steep"`, `"data": "lost"`, "not in the notebook"},
		{`"fits": [`, `"fits": [` + strings.Repeat(`{"model": "ols"},`, 6), "at most 8 fits"},
		{`"choices": ["Yes", "No"]`, `"choices": "Yes"`, "holds text, where a list belongs"},
		{string(file), `[1, 2]`, "not a Marginalia notebook: that is a JSON object, and this is a list"},
		{`"cells": [`, `"cells": [` + strings.Repeat(`{},`, 2_700_000), "too many items"},
	} {
		if _, err := Decode(bytes.Replace(file, []byte(c.old), []byte(c.new), 1)); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.40s: got %v, want a message with %q", c.new, err, c.message)
		}
	}
}

func TestAuthorsWhoHidTabsGetNoNewOnes(t *testing.T) {
	n, err := Decode([]byte(`{"format": "marginalia", "version": 1, "data": {"d": {"points": []}}, "cells": [
		{"id": "bare", "type": "svm", "data": "d", "hidden": ["tab_pins", "tab_kernel", "c"], "tab": "pins"},
		{"id": "open", "type": "regression", "data": "d", "hidden": ["tab_pins"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	bare := n.Cells[0]
	if slices.ContainsFunc([]string{"fits", "c", "tab_kernel", "tab_residuals", "overlays"}, bare.Offers) || bare.Tab != "" || n.Cells[1].ChoseControls() {
		t.Errorf("the controls are %v and %v", bare.Controls, n.Cells[1].Controls)
	}
}

func TestDamageIsNamed(t *testing.T) {
	file, _ := version1(t)
	for _, c := range []struct{ old, new, message string }{
		{`"version": 1`, `"version": 4, "novel": true`, "newer Marginalia"},
		{`"version": 1`, `"version": "one"`, "no valid format version"},
		{`"format": "marginalia"`, `"format": "other"`, "not a Marginalia notebook"},
		{`"lesson": "least-squares",`, `"lesson": "least-squares"`, "line 6"},
		{`"lesson": "least-squares"`, `"lesson": "../elsewhere"`, "not the name of a lesson"},
		{`"residuals": "squares"`, `"residual": "squares"`, `unknown field "residual"`},
		{`{"x": 1, "y": 0}`, `{"x": 1}`, "point 1 lacks x or y"},
		{`{"x": 1, "y": 0}`, `{"x": 1, "y": null}`, "point 1 lacks x or y"},
		{`{"x": 1, "y": 0}`, `{"x": 1e16, "y": 0}`, "Cell 4: Point 1"},
		{`{"x": 1, "y": 0}`, `{"x": 1, "y": 0, "class": 2}`, "2 classes count from 0"},
		{`"data": "corners"`, `"data": "lost"`, "not in the notebook"},
		{`"id": "ask"`, `"id": "line"`, "taken by an earlier cell"},
		{`"lambda": 50`, `"lambda": -1`, "lambda"},
		{`"lambda": 50`, `"lamda": 50`, "coef0, degree"},
		{`"tab": "equations"`, `"tab": "a b"`, "not the name of a tab"},
		{`"fit": "ridge"`, `"fit": "lasso"`, "fit is one of"},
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
	file, _ = fixture(f, "2")
	f.Add(file)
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
	if form := n.Cells[1].Form(n.Cells[1].Fits[1]); n.Version != Version || form.Params["lambda"] != 10.0 {
		t.Errorf("the example's second fit is %v", form.Params)
	}
}

func decodeLink(link string) (*Notebook, error) {
	text, err := UnpackLink(link)
	if err != nil {
		return nil, err
	}
	return Decode(text)
}
