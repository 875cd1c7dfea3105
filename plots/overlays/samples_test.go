package overlays

import (
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestFewerOtherSamplesAreCalledPartial(t *testing.T) {
	data, err := notebook.Drawn("", notebook.Source{Name: "line", Size: 20, Noise: 0.5, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Fits: []notebook.Fit{{Model: models.OLS}}}
	cell.Show = []string{samples.Name}
	e, err := Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	if notices := Say(e).Notices; notices != nil {
		t.Errorf("with every sample: %q", notices)
	}
	others := OtherSamples.Of(e.Focus)
	others.Curves, others.Partial = others.Curves[:7], true
	want := []string{"This is partial: time ran out, so OLS has only 7 other samples."}
	if got := Say(e).Notices; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
