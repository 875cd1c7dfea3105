package notebook

import (
	"testing"

	"marginalia/models/table"
)

func TestOtherRowsGetTheSameFormulasLevelsAndLogs(t *testing.T) {
	columns := func(size []float64, kind ...string) *table.Table {
		return &table.Table{Columns: []table.Column{
			{Name: "size", Kind: table.Number, Numbers: size}, {Name: "kind", Kind: table.Category, Texts: kind},
		}}
	}
	own := columns([]float64{1, 2, 3}, "a", "b", "c")
	own.Columns = append(own.Columns, table.Column{Name: "y", Kind: table.Number, Numbers: []float64{5, 6, 7}})
	data, square, err := Data{Table: own, From: &Origin{Table: "t"}}.WithFormula("size^2")
	if err != nil {
		t.Fatal(err)
	}
	if data, err = data.Choose(table.Choice{X: square, XLog: true, Y: "y", Inputs: []string{"kind"}}); err != nil {
		t.Fatal(err)
	}
	if needed := data.NeededColumns(false); len(needed) != 2 || needed[0].Name != "size" || needed[1].Name != "kind" {
		t.Errorf("it needs %+v", needed)
	}
	got, err := data.InputsFrom(columns([]float64{10, 4}, "c", "new"), false)
	if err != nil || len(got.Points) != 1 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if p := got.Points[0]; p.X != 2 || p.Input(1) != 0 || p.Input(2) != 1 {
		t.Errorf("size 10 of kind c gave %+v", p)
	}
}
