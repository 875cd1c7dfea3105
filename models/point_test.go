package models_test

import (
	"encoding/json"
	"slices"
	"testing"

	"marginalia/models"
)

func TestInputsAreReadAsAListOfNumbersIs(t *testing.T) {
	for _, text := range []string{
		`[]`, `[ ]`, `null`, `[1]`, "[ -0.5 ,\n1e3,2E-2 ]", `[1e999]`, `["1"]`, `["1,2"]`, `[[1],2]`, `[true]`, `[{}]`, `1`, `"[1]"`, `{}`,
	} {
		var got models.Inputs
		var want []float64
		err, wantErr := json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if (err == nil) != (wantErr == nil) || err == nil && !slices.Equal(got.Values(), want) {
			t.Errorf("%s reads as %v, %v", text, got.Values(), err)
		}
	}
}
