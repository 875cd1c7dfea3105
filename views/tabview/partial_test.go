package tabview

import (
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/views/ui"
)

func TestAPartialStudySaysSoAboveItsChartsAndOnThem(t *testing.T) {
	data, err := notebook.Drawn("", notebook.Source{Name: "line", Size: 30, Noise: 0.5, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Fits: []notebook.Fit{{Model: models.Ridge}}}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	cut := []models.Warning{{Code: study.WarnPartial, Message: "This is partial."}}
	for name, cutShort := range map[string]func(numbers any){
		"sweep":    func(numbers any) { numbers.(*tabs.Sweep).Partial = true },
		"crossval": func(numbers any) { numbers.(*tabs.Validation).Warnings = cut },
		"variance": func(numbers any) { numbers.(*tabs.Tradeoff).Warnings = cut },
		"learning": func(numbers any) { numbers.(*study.Learning).Warnings = cut },
	} {
		panel, err := Open(t.Context(), e, name, nil)
		if err != nil {
			t.Fatal(err)
		}
		onPaper := func() string {
			var page strings.Builder
			if err := Body(panel, ui.Screen{Static: true}).Render(t.Context(), &page); err != nil {
				t.Fatal(err)
			}
			return page.String()
		}
		if strings.Contains(onPaper(), "partial") {
			t.Errorf("%s is whole, but says that it is partial", name)
		}
		cutShort(panel.numbers)
		above, charts, _ := strings.Cut(onPaper(), "<figure")
		if !strings.Contains(above, `<p class="notice">This is partial`) || !strings.Contains(charts, ">partial<") {
			t.Errorf("%s lacks its notice or its badge: %s", name, above)
		}
	}
}

func TestASweepOfAnyDataIsDrawnWithATileStillToCome(t *testing.T) {
	for _, source := range dataset.Sources() {
		data, err := notebook.Drawn("", notebook.Source{Name: source.Name, Size: 30, Noise: 0.3, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		cell, across := notebook.Cell{ID: "c", Type: notebook.Regression}, "lambda"
		if source.Classes {
			cell.Type, across = notebook.SVM, "c"
		}
		cell.Study.Values = map[string][]float64{across: {0.1, 1}}
		e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
		if err != nil {
			t.Fatal(err)
		}
		var first strings.Builder
		ctx := Watched(t.Context(), func(stage func() *Panel) {
			if first.Len() == 0 {
				_ = Body(stage(), ui.Screen{}).Render(t.Context(), &first) // a Builder never fails
			}
		})
		_, err = Open(ctx, e, "sweep", nil)
		page := first.String()
		if err != nil || strings.Count(page, "Fitting…") != 1 || !strings.Contains(page, study.UnderWay) ||
			strings.Contains(page, "NaN") {
			t.Errorf("%s: %v, with the first stage %.300s", source.Name, err, page)
		}
	}
}
