package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/static"
	"marginalia/views/tabview"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

const lineCell = `{"id": "a", "type": "regression", "title": "A trial", "data": "d", "params": {"standardize": false},
	"fits": [{"model": "ols"}, {"model": "ridge", "params": {"lambda": 2}}]}`

func decoded(t *testing.T, cells string) *notebook.Notebook {
	t.Helper()
	return must(notebook.Decode([]byte(`{"format": "marginalia", "version": 3, "title": "Doses", "cells": ` + cells + `,
		"data": {"d": {"x_label": "Dose", "y_label": "Effect",
			"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}]}}}`)))(t)
}

// exported takes the options as JSON, and exports the notebook's last figure.
func exported(t *testing.T, n *notebook.Notebook, format, options string) ([]byte, error) {
	t.Helper()
	var o Options
	if err := json.Unmarshal([]byte(options), &o); err != nil {
		return nil, err
	}
	var id string
	for _, cell := range n.Cells {
		if cell.HasFigure() {
			id = cell.ID
		}
	}
	return Figure(t.Context(), must(overlays.EvaluateFigure(t.Context(), n, id))(t), n.Data, format, o, nil)
}

// poppler reads a PDF with one of Poppler's programs.
func poppler(t *testing.T, file []byte, program string, arguments ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		missing(t, "install poppler-utils to read exported PDFs")
	}
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Stdin = bytes.NewReader(file)
	return string(must(command.Output())(t))
}

func pagesOf(t *testing.T, file []byte) []string {
	t.Helper()
	pages := strings.Split(poppler(t, file, "pdftotext", "-", "-"), "\f")
	for i, page := range pages {
		pages[i] = strings.Join(strings.Fields(page), " ")
	}
	return pages[:len(pages)-1]
}

func numbersIn(t *testing.T, text, pattern string) (numbers []float64) {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in %.2000s", pattern, text)
	}
	for _, number := range found[1:] {
		numbers = append(numbers, must(strconv.ParseFloat(number, 64))(t))
	}
	return numbers
}

func TestAFileMeasuresWhatWasAskedFor(t *testing.T) {
	n := decoded(t, "["+lineCell+"]")
	const column = `{"width": "84mm", "height": "60mm", "font_size": 9, "title": true, "caption": true}`
	if svg := must(exported(t, n, "svg", column))(t); !bytes.Contains(svg, []byte(`width="84mm" height="60mm"`)) {
		t.Errorf("the SVG starts %.150s", svg)
	} else if size := numbersIn(t, string(svg), `(?s)viewBox="0 0 (\S+) .*font-size="([\d.]+)"[^>]*>Dose`); math.Abs(
		size[1]*84/size[0]*72/25.4-9) > 0.001 {
		t.Errorf("the SVG's text is %g in a width of %g", size[1], size[0])
	}
	for options, want := range map[string]image.Point{
		column: {992, 709}, `{"width": "2in", "height": "2in"}`: {600, 600}, `{"preset": "screen"}`: {1280, 800},
		`{}`: {1520, 940}, `{"width": 400, "height": 300}`: {800, 600},
		`{"width": "801px", "height": "333px", "panel": "residuals"}`: {801, 333},
	} {
		picture := must(png.Decode(bytes.NewReader(must(exported(t, n, "png", options))(t))))(t)
		if got := picture.Bounds().Size(); got != want {
			t.Errorf("%s gives a PNG of %v, not %v", options, got, want)
		}
	}
	pdf := must(exported(t, n, "pdf", column))(t)
	boxes := poppler(t, pdf, "pdftotext", "-bbox", "-", "-")
	page := numbersIn(t, boxes, `<page width="(\S+)" height="(\S+)"`)
	if math.Abs(page[0]*25.4/72-84) > 0.01 || math.Abs(page[1]*25.4/72-60) > 0.01 {
		t.Errorf("the page is %v points", page)
	}
	// In Helvetica's published metrics, the letters of "Dose" are 722, 556, 500 and 556 thousandths of an em wide.
	word := numbersIn(t, boxes, `xMin="(\S+)" \S+ xMax="(\S+)" \S+>Dose<`)
	if size := (word[1] - word[0]) / 2.334; math.Abs(size-9) > 0.01 {
		t.Errorf("the text is %g points", size)
	}
	for _, want := range []string{"A trial", "Ridge, line, λ = 2", "Fitted to 3 points."} {
		if text := pagesOf(t, pdf)[0]; !strings.Contains(text, want) {
			t.Errorf("the PDF lacks %q: %s", want, text)
		}
	}
}

func TestWhatCannotBeMadeIsRefusedWithItsCause(t *testing.T) {
	n := decoded(t, "["+lineCell+"]")
	for _, c := range [][3]string{
		{"pdf", `{"width": "84"}`, ""}, {"pdf", `{"width": "84 furlongs"}`, "mm, in or px"},
		{"pdf", `{"width": "-1mm"}`, "positive"}, {"pdf", `{"font_size": 0.1}`, "from 4 to 96"},
		{"pdf", `{"font_size": "NaN"}`, "from 4 to 96"}, {"pdf", `{"width": "20mm", "font_size": 9}`, "36.7mm wide"},
		{"svg", `{"height": "900in"}`, "at most"}, {"png", `{"width": "9000px", "font_size": 40}`, "million pixels"},
		{"gif", `{"width": "3000px", "film": "lambda"}`, "million pixels"}, {"gif", `{}`, "lambda"},
		{"gif", `{"film": "c"}`, "lambda"}, {"gif", `{"film": "steps"}`, "lambda"}, {"png", `{"film": "lambda"}`, "GIF"},
		{"gif", `{"film": "lift"}`, "Lift"}, {"pdf", `{"preset": "poster"}`, "slide, paper or screen"},
	} {
		if _, err := exported(t, n, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s as %s gives %v, which should name %q", c[1], c[0], err, c[2])
		}
	}
}

func TestAFilmLoopsAndEndsAsItsLastFrameIsDrawn(t *testing.T) {
	const size = `"width": "300px", "height": "200px"`
	file := must(exported(t, decoded(t, "["+steppedCell+"]"), "gif", `{"film": "steps", `+size+`}`))(t)
	reel := must(gif.DecodeAll(bytes.NewReader(file)))(t)
	if len(reel.Image) != 2 || reel.LoopCount != 0 {
		t.Fatalf("it has %d frames, and loops %d times", len(reel.Image), reel.LoopCount)
	}
	shown := image.NewRGBA(image.Rect(0, 0, 300, 200))
	for _, frame := range reel.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	still := must(png.Decode(bytes.NewReader(must(exported(t, decoded(t, "["+lineCell+"]"), "png", "{"+size+"}"))(t))))(t)
	for i, want := range still.(*image.RGBA).Pix {
		if math.Abs(float64(shown.Pix[i])-float64(want)) > 32 {
			t.Fatalf("dot %d is %d, not %d", i/4, shown.Pix[i], want)
		}
	}
}

var steppedCell = strings.TrimSuffix(lineCell, "}") + `, "steps": [
	{"figure": {"data": "d", "fits": [{"model": "ols"}]}},
	{"figure": {"data": "d", "params": {"standardize": false},
		"fits": [{"model": "ols"}, {"model": "ridge", "params": {"lambda": 2}}]}}]}`

func TestStepsGlideInAFilmButHaveAPageEach(t *testing.T) {
	const step = `{"figure": {"data": "d", "fits": [{"model": "ridge", "params": {"lambda": %d}}]}}`
	n := decoded(t, "["+strings.TrimSuffix(lineCell, "}")+fmt.Sprintf(`, "steps": [`+step+","+step+"]}]", 1, 1000))
	file := must(exported(t, n, "gif", `{"film": "steps", "width": "240px", "height": "180px"}`))(t)
	delays := must(gif.DecodeAll(bytes.NewReader(file)))(t).Delay
	if last := len(delays) - 1; last < 8 || delays[0] < 100 || delays[last] < 100 || slices.Max(delays[1:last]) > 10 {
		t.Errorf("the frames last %v hundredths of a second", delays)
	}
	if pages := pagesOf(t, must(exported(t, n, "pdf", `{"film": "steps"}`))(t)); len(pages) != 2 {
		t.Errorf("two steps have %d pages", len(pages))
	}
}

func TestASweepRunsThroughItsValuesAndBack(t *testing.T) {
	n := decoded(t, "["+lineCell+"]")
	pages := pagesOf(t, must(exported(t, n, "pdf", `{"film": "lambda"}`))(t))
	last := 0.0
	for _, page := range pages {
		value := numbersIn(t, page, `Ridge, λ = ([\d.]+)`)[0]
		if value <= last {
			t.Fatalf("λ = %g follows %g", value, last)
		}
		last = value
	}
	file := must(exported(t, n, "gif", `{"film": "lambda", "width": "240px", "height": "180px"}`))(t)
	if frames := len(must(gif.DecodeAll(bytes.NewReader(file)))(t).Image); len(pages) < 30 || frames != 2*len(pages)-2 {
		t.Errorf("%d values make %d frames", len(pages), frames)
	}
}

func TestSlidesHaveAPageForEachStepAndAnswer(t *testing.T) {
	cell := strings.Replace(steppedCell, `{"figure"`, `{"text": "First {{ols_slope}}", "figure"`, 1)
	n := decoded(t, `[{"id": "t", "type": "text", "text": "`+strings.Repeat("Many words. ", 300)+`The end."},
		{"id": "q", "type": "question", "beside": true, "text": "Is $\\lambda \\ge \\live{lambda:2}$?", "answer": "Quite."},`+
		cell+`]`)
	pages := pagesOf(t, must(Slides(t.Context(), n, nil))(t))
	wanted := []string{"Doses", "Many words.", "The end.", "First 1.50", "Is λ ≥ 2?", "Quite."}
	if len(pages) != len(wanted) {
		t.Fatalf("there are %d pages: %q", len(pages), pages)
	}
	for i, want := range wanted {
		if !strings.Contains(pages[i], want) {
			t.Errorf("page %d lacks %q: %s", i+1, want, pages[i])
		}
	}
}

func TestEveryShippedNotebookMakesSlidesAndEveryExhibitItsFilms(t *testing.T) {
	for _, n := range shipped(t) {
		must(Slides(t.Context(), n, nil))(t)
		cell := n.Cells[len(n.Cells)-1]
		if n.Lesson != "" || !cell.HasFigure() {
			continue
		}
		e := must(overlays.Evaluate(t.Context(), cell, n.Data))(t)
		for i, f := range Films(e, "") {
			o := Options{Film: f.Name, Preset: []string{"slide", "paper", "screen"}[i%3], Caption: true}
			// A tab may say which setting stands in its way, as it does on the page.
			_, err := Preview(t.Context(), e, n.Data, o)
			if refusal, _ := errors.AsType[*models.Error](err); err != nil && (refusal == nil || refusal.Code != "no_figure") {
				t.Errorf("%s, %+v: %v", n.Title, o, err)
			}
		}
	}
}

func TestAHiddenFitIsInNoFile(t *testing.T) {
	n := decoded(t, "["+strings.Replace(lineCell, `"ols"`, `"ols", "hidden": true`, 1)+"]")
	texts := append(pagesOf(t, must(exported(t, n, "pdf", `{"film": "lambda", "caption": true}`))(t)),
		pagesOf(t, must(Slides(t.Context(), n, nil))(t))[1], string(must(Jupyter(t.Context(), n, nil))(t)))
	for _, text := range texts {
		if strings.Contains(text, "OLS") || !strings.Contains(text, "Ridge") {
			t.Fatal(text)
		}
	}
}

func TestAKeptTabIsASlideOfItsFigures(t *testing.T) {
	n := decoded(t, "["+lineCell+`, {"id": "k", "type": "tab", "of": "a", "tab": "residuals"}]`)
	pages := pagesOf(t, must(Slides(t.Context(), n, nil))(t))
	if len(pages) != 3 || !strings.Contains(pages[2], "residual") {
		t.Errorf("the pages are %q", pages)
	}
}

func TestAnyFigureAtAnySizeIsDrawnOrRefused(t *testing.T) {
	random, drawn := rand.New(rand.NewPCG(1, 2)), 0
	panels := slices.DeleteFunc(append(tabview.TabNames(), "", "", ""), tabview.IsSlow)
	for _, exhibit := range must(static.Gallery())(t) {
		for range 8 {
			options := fmt.Sprintf(`{"panel": %q, "width": "%dmm", "height": "%dmm", "font_size": %d, "caption": true}`,
				panels[random.IntN(len(panels))], 35+random.IntN(120), 28+random.IntN(80), 6+random.IntN(5))
			svg, err := exported(t, exhibit.Notebook, "svg", options)
			if _, refused := errors.AsType[*models.Error](err); err != nil && !refused || bytes.Contains(svg, []byte("NaN")) {
				t.Errorf("%s, %s: %v", exhibit.Name, options, err)
			}
			drawn += min(1, len(svg))
		}
	}
	if drawn < 50 {
		t.Errorf("only %d were drawn", drawn)
	}
}
