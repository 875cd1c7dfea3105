package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestAScriptThatPNGAndPDFCannotDrawIsRefused(t *testing.T) {
	site := openSite(t, Config{})
	const request = `{"model": "svm", "points": [{"x": 0, "y": 0, "class": "猫"}, {"x": 2, "y": 0, "class": "℃⁻¹"}]}`
	site.post("/api/v1/figure", request).has(http.StatusOK, "猫")
	for _, format := range []string{"png", "pdf"} {
		site.post("/api/v1/figure?format="+format, request).refuses(http.StatusUnprocessableEntity, "needs_svg", "SVG")
		site.post("/api/v1/figure?format="+format, strings.Replace(request, "猫", "₹", 1)).has(http.StatusOK)
	}
}

func TestAFigureTakesItsSizeFromTheBodyOrTheAddress(t *testing.T) {
	site := openSite(t, Config{})
	const fit = `"model": "ridge", "points": [{"x": 0, "y": 0}, {"x": 2, "y": 1}]}`
	const sized = `width="84mm" height="60mm" viewBox="0 0 343.9`
	site.post("/api/v1/figure", `{"width": "84mm", "height": "60mm", "font_size": 9, "caption": true, `+fit).
		has(http.StatusOK, sized, "Fitted to 2 points.")
	site.post("/api/v1/figure?width=84mm&height=60mm&font_size=9", "{"+fit).has(http.StatusOK, sized)
	site.post("/api/v1/figure?format=gif", `{"film": "lambda", "width": "200px", `+fit).has(http.StatusOK, "GIF89a")
	site.post("/api/v1/figure", `{"width": "wide", `+fit).refuses(http.StatusBadRequest, "invalid", "mm, in or px")
	site.post("/api/v1/figure", `{"width": "84mm", "wdth": 1, `+fit).refuses(http.StatusBadRequest, "invalid", "wdth")
}
