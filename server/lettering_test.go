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
