package edit_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/models/table"
	"marginalia/models/table/reader"
)

// chosenMarks predicts the score of those under 27 from their hours and (age/10)², by school.
func chosenMarks(t *testing.T) *book {
	t.Helper()
	b := importedMarks(t)
	data, name, err := b.data().WithFormula("(age/10)^2")
	b.check(err)
	b.Data["d"], err = data.Choose(table.Choice{X: "hours", Y: "score", Inputs: []string{name}, Group: "school",
		Where: []table.Filter{{Column: "age", Is: "<", Value: "27"}}})
	b.check(err)
	return b
}

func TestATestFileTakesTheCellsFormulasFiltersAndGroups(t *testing.T) {
	b := chosenMarks(t)
	file := func(text string) notebook.Data {
		return imported(t, notebook.Regression, text, reader.Options{}).data()
	}
	more, err := b.data().Joining(file("Score,AGE,school,Hours\n60,20,west,2\n70,40,north,3\n80,10,east,5\n"))
	b.check(err)
	own := len(b.data().Points)
	edited, err := edit.Edit{Action: "import", Name: edit.ImportTest, Points: more}.Apply(t.Context(), b.Cells[0], b.Data)
	b.check(err)
	data := edited.Data["d"]
	want := []notebook.Point{
		{X: 2, Y: 60, Inputs: models.NewInputs(4), Test: true, Group: slices.Index(data.Groups, "west") + 1},
		{X: 5, Y: 80, Inputs: models.NewInputs(1), Test: true, Group: 4},
	}
	if got := data.Points[own:]; !reflect.DeepEqual(got, want) || data.Groups[3] != "east" {
		t.Errorf("%+v joined, in the groups %q", got, data.Groups)
	}
	if more, err := b.data().Joining(file("hours,score\n1,2\n3,5\n")); more != nil || err != nil {
		t.Errorf("a file without ages gives %v, %v", more, err)
	}
	if _, err := b.data().Joining(file("hours,score,age\n1,2,30\n3,5,31\n")); err == nil {
		t.Error("a file of which no row passes the filter is not refused")
	}
}

func TestTheTableListsAFormulaWithoutRoundingNoise(t *testing.T) {
	b := chosenMarks(t)
	e, err := analysis.Evaluate(t.Context(), b.Cells[0], b.Data)
	b.check(err)
	listing := tabs.NewListing(e, tabs.Browsing{}, 20)
	var got []string
	for _, line := range listing.Lines {
		got = append(got, listing.Columns[1].Text(line))
	}
	if want := []string{"4.41", "", "6.25", "4.84", "8.41", "5.76", "5.29", "7.29", "6.76"}; !slices.Equal(got, want) {
		t.Errorf("the column is %q", got)
	}
}

func TestAnEquationBracketsInputsThatAreSumsOrLevels(t *testing.T) {
	b := importedMarks(t)
	data, name, err := b.data().WithFormula("hours+age")
	b.check(err)
	b.Data["d"], err = data.Choose(table.Choice{X: name, Y: "score", Inputs: []string{"school"}})
	b.check(err)
	b.Cells[0].Fits[0].Set("degree", 2.0)
	e, err := analysis.Evaluate(t.Context(), b.Cells[0], b.Data)
	b.check(err)
	for _, want := range []string{"(hours+age) ", "(hours+age)² ", "(school = west)"} {
		if got := e.Fits[0].FormulaInFull(); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
