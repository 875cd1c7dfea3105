package edit_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
	"marginalia/models/table"
	"marginalia/models/table/reader"
)

const marks = `name,email,hours,score,age,school
Ada Quill,ada@example.org,1,52,21,north
Ben Rusk,ben@example.org,2,58,,south
Cy Stone,cy@example.org,3,61,25,north
Di Tarn,di@example.org,4,70,22,south
Ed Umber,ed@example.org,5,,29,north
Flo Vane,flo@example.org,6,83,24,west
Gus Wren,gus@example.org,7,85,23,south
Hal Yew,hal@example.org,8,94,27,west
Ivy Zinc,ivy@example.org,9,97,26,north
`

// book is a notebook of one cell. It goes through JSON after every edit, as the page's does.
type book struct {
	*testing.T
	*notebook.Notebook
}

func bookOf(t *testing.T, kind string, data notebook.Data) *book {
	t.Helper()
	b := &book{t, &notebook.Notebook{Format: notebook.Format, Version: notebook.Version, Data: notebook.Sets{"d": data},
		Cells: []notebook.Cell{{ID: "c", Type: kind, Data: "d"}}}}
	b.check(b.Normalize())
	return b
}

func imported(t *testing.T, kind, text string, options reader.Options) *book {
	t.Helper()
	options.Whole, options.WantClass, options.NoClass = true, kind == notebook.SVM, kind != notebook.SVM
	file, err := reader.Read(t.Context(), []byte(text), options)
	if err != nil {
		t.Fatal(err)
	}
	data, err := notebook.Imported("marks.csv", file.Set)
	if err != nil {
		t.Fatal(err)
	}
	return bookOf(t, kind, data)
}

func importedMarks(t *testing.T) *book {
	t.Helper()
	return imported(t, notebook.Regression, marks, reader.Options{X: "hours", Y: "score"})
}

func (b *book) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *book) try(action, name string, to any) (*edit.Edited, error) {
	edited, err := edit.Edit{Action: action, Name: name, To: to, Key: "new"}.Apply(b.Context(), b.Cells[0], b.Data)
	if err != nil {
		return nil, err
	}
	b.Cells[0], b.Data, b.Tables = edited.Cell, edited.Data, edited.Data.Tables()
	text, err := b.Encode()
	b.check(err)
	b.Notebook, err = notebook.Decode(text)
	b.check(err)
	return edited, nil
}

func (b *book) do(action, name string, to any) {
	b.Helper()
	edited, err := b.try(action, name, to)
	if b.check(err); edited.Mistake != nil {
		b.Fatal(edited.Mistake)
	}
}

func (b *book) data() notebook.Data { return b.Data["d"] }

func (b *book) byHand(change func(points []notebook.Point) []notebook.Point) {
	data := b.data()
	data.Points = change(slices.Clone(data.Points))
	b.Data["d"] = data
}

func withoutRows(points []notebook.Point) (plain []notebook.Point) {
	for _, p := range points {
		p.Row = 0
		plain = append(plain, p)
	}
	return plain
}

func TestAGapCostsARowOnlyWhereItsColumnIsNeeded(t *testing.T) {
	b := importedMarks(t)
	for _, step := range []struct {
		y, absent string
		gaps      int
	}{{"score", "Ed Umber", 1}, {"age", "Ben Rusk", 1}} {
		b.do("choose", "y", step.y)
		absent := !slices.ContainsFunc(b.data().Points, func(p notebook.Point) bool { return p.Name == step.absent })
		if gaps := b.data().Account().Without[table.Gap]; !absent || gaps != step.gaps || len(b.data().Points) != 8 {
			t.Errorf("with %s, there are %d gaps and the points %v", step.y, gaps, b.data().Points)
		}
	}
}

func TestChangesAreCountedAndReverted(t *testing.T) {
	b := importedMarks(t)
	before := slices.Clone(b.data().Points)
	b.byHand(func(p []notebook.Point) []notebook.Point {
		p[0].Y, p[1].X, p[1].Y, p[2].Outlier = 10, 2.5, 11, true
		return append(p[:7], notebook.Point{X: 20, Y: 20})
	})
	for _, y := range []string{"score", "age", "score"} {
		b.do("choose", "y", y)
		if a := b.data().Account(); a.Added != 1 || a.Moved != 2 || a.Erased != 1 {
			t.Errorf("with %s: %+v", y, a)
		}
	}
	b.do("put_back", "", 9.0)
	if a := b.data().Account(); a.Erased != 0 || len(b.data().Points) != 9 {
		t.Errorf("after putting back: %+v", a)
	}
	b.do("revert", "", nil)
	if before[2].Outlier = true; !slices.Equal(b.data().Points, before) || changed(b.data()) {
		t.Errorf("reverted to %v, not %v", b.data().Points, before)
	}
}

func TestNothingIsLostOnTheWayThereAndBack(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 24))
		b := importedMarks(t)
		if seed%2 == 1 {
			b = imported(t, notebook.SVM, marks, reader.Options{X: "hours", Y: "score", Class: "school", Inputs: []string{""}})
		}
		for range 3 {
			b.byHand(func(p []notebook.Point) []notebook.Point {
				pick := func() *notebook.Point { return &p[random.IntN(len(p))] }
				pick().Y, pick().X, pick().Outlier, pick().Test = 50+random.Float64(), 1+random.Float64(), true, true
				if b.Cells[0].Classifies() {
					pick().Class = random.IntN(len(b.data().Classes))
				}
				gone := random.IntN(len(p))
				return append(slices.Delete(p, gone, gone+1), notebook.Point{X: 3 + random.Float64(), Y: 60, Outlier: true})
			})
			want := b.data()
			for range 4 {
				step := [][3]any{
					{"choose", "x", "age"}, {"choose", "y", "age"}, {"choose", "y", "hours"}, {"choose", "x_log", true},
					{"choose", "input", "age"}, {"choose", "inputs", "all"}, {"formula", "y", "hours^2"},
					{"formula", "input", "log(hours)"}, {"choose", "group", "school"},
					{"choose", "where", table.Filter{Column: "school", Is: "!=", Value: "north"}},
				}[random.IntN(10)]
				_, _ = b.try(step[0].(string), step[1].(string), step[2]) // a refusal must lose nothing either
			}
			for _, step := range [][2]any{
				{"where", nil}, {"inputs", ""}, {"group", ""}, {"x", "hours"}, {"y", "score"}, {"x_log", false}, {"y_log", false},
			} {
				b.do("choose", step[0].(string), step[1])
			}
			named := func(d notebook.Data) (points []notebook.Point, classes []string) {
				for _, p := range withoutRows(d.Points) {
					if b.Cells[0].Classifies() {
						classes = append(classes, d.Classes[p.Class])
					}
					p.Class = 0
					points = append(points, p)
				}
				return points, classes
			}
			got, gotClasses := named(b.data())
			if points, classes := named(want); !slices.Equal(got, points) || !slices.Equal(gotClasses, classes) {
				t.Fatalf("seed %d: got\n%v %v, want\n%v %v", seed, got, gotClasses, points, classes)
			}
		}
	}
}

// The weights are those of NumPy's lstsq for bill depth, on bill length and a 0/1 column for two species.
func TestACategoryEntersAsInputsOfZeroAndOne(t *testing.T) {
	b := bookOf(t, notebook.Regression, notebook.Data{})
	b.do("load", "penguin_mass", nil)
	b.do("choose", "x", "bill_length_mm")
	b.do("choose", "y", "bill_depth_mm")
	b.do("choose", "input", "species")
	result, err := models.Fit(t.Context(), models.Request{Model: models.OLS, Points: b.data().ModelPoints(false)})
	b.check(err)
	for j, want := range []float64{0.1999, -1.9332, -5.1060} {
		if math.Abs(result.Weights[j]-want) > 5e-5 {
			t.Errorf("the weights are %v", result.Weights)
		}
	}
	if b.Tables != nil {
		t.Error("a built-in table was stored")
	}
}

func TestGeneratedPointsKeepTheirFormulaThroughANewSample(t *testing.T) {
	data, err := notebook.Drawn("Line", notebook.Source{Name: "line", Size: 10, Noise: 0.5, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	b := bookOf(t, notebook.Regression, data)
	b.byHand(func(p []notebook.Point) []notebook.Point { return append(p, notebook.Point{X: 3, Y: 77}) })
	b.do("formula", "input", "x^2")
	b.byHand(func(p []notebook.Point) []notebook.Point { p[10].X = 4; return p })
	b.do("generate", "size", 12.0)
	points := b.data().Points
	if len(points) != 13 || points[12].Y != 77 || b.data().Guarded() {
		t.Fatalf("the points are %v", points)
	}
	for _, p := range points {
		if p.Inputs.Len() != 1 || math.Abs(p.Inputs.At(0)-p.X*p.X) > 1e-12 {
			t.Errorf("%v lacks its square", p)
		}
	}
}

func TestAMistakeIsPlacedInWhatWasTyped(t *testing.T) {
	b := importedMarks(t)
	mistakes := map[string]string{"log(hourz)": "hourz", "pace = score / école": "école", "age = 2*hours": "age "}
	for text, at := range mistakes {
		edited, err := b.try("formula", "x", text)
		if b.check(err); edited.Mistake == nil || string([]rune(text)[edited.Mistake.From:edited.Mistake.To]) != at {
			t.Errorf("%s: %+v", text, edited.Mistake)
		}
	}
	if b.data().From.X != "hours" || b.data().From.Formulas != nil {
		t.Errorf("the choice is now %+v", b.data().From)
	}
}

func TestASharedCopyHasTheSamePointsAndCanChooseAmongThem(t *testing.T) {
	b := importedMarks(t)
	b.do("formula", "y", "pace = score / age")
	b.do("formula", "input", "hours^2")
	b.do("choose", "input", "school")
	b.do("choose", "group", "school")
	own := b.data()
	b.Notebook = b.ForSharing()
	text, err := json.Marshal(b.Notebook)
	b.check(err)
	for _, private := range []string{"Quill", "example.org", "email", "score", `"age"`} {
		if strings.Contains(string(text), private) {
			t.Errorf("%s is in %s", private, text)
		}
	}
	b.do("choose", "x_log", true)
	b.do("choose", "x_log", false)
	if got := b.data(); !reflect.DeepEqual(got.ModelPoints(false), own.ModelPoints(false)) || changed(got) ||
		!slices.Equal(got.Groups, own.Groups) || !got.Follows(1) {
		t.Errorf("got %+v, want %+v", got, own)
	}
}

func changed(d notebook.Data) bool {
	a := d.Account()
	return a.Added+a.Moved+a.Reclassed+a.Erased > 0
}
