package server

import (
	"net/http"
	"strings"
	"testing"

	"marginalia/models"
)

func TestTheMostPointsAndInputsCanBeSent(t *testing.T) {
	request := func(inputs int) string {
		point := `{"x": 1, "y": 2, "inputs": [` + strings.Repeat("3, ", inputs-1) + `4]}`
		return `{"model": "ols", "points": [` + strings.Repeat(point+",", models.MaxPoints-1) + point + `]}`
	}
	site := openSite(t, Config{})
	site.post("/api/v1/fit", request(models.MaxInputs-1)).has(http.StatusOK, `"intercept":2`)
	site.post("/api/v1/fit", request(2*models.MaxInputs)).refuses(http.StatusRequestEntityTooLarge, "too_large", "")
}
