package reader

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/words"
	"marginalia/models/notation"
)

func written(tb testing.TB, set dataset.Set, extra []dataset.Column) string {
	tb.Helper()
	var out strings.Builder
	if err := dataset.WriteCSV(&out, set, extra); err != nil {
		tb.Fatal(err)
	}
	text, marked := strings.CutPrefix(out.String(), "\ufeff")
	if !marked {
		tb.Error("the file has no byte-order mark")
	}
	return text
}

func checkRoundTrip(t *testing.T, set dataset.Set) {
	t.Helper()
	n := len(set.Points)
	file := written(t, set, []dataset.Column{{Name: "fitted", Numbers: slices.Repeat([]float64{0.5}, n)},
		{Name: "role", Texts: slices.Repeat([]string{"inside", "margin"}, n)}})
	imp := read(t, file, Options{})
	if !slices.Equal(imp.Points, set.Points) || imp.XDate != set.XDate || imp.YDate != set.YDate ||
		len(imp.Skipped) > 0 ||
		imp.XTime != set.XTime || imp.YLog != set.YLog || !slices.Equal(imp.InputLabels, set.InputLabels) {
		t.Errorf("%s came back as %v, skipped %v", words.Clip(file, 300), imp.Points[:min(5, len(imp.Points))], imp.Skipped)
	}
	if set.XLabel != "" && (imp.XLabel != set.XLabel || imp.YLabel != set.YLabel) {
		t.Errorf("labels %q and %q came back as %q and %q", set.XLabel, set.YLabel, imp.XLabel, imp.YLabel)
	}
}

func TestWriteCSV(t *testing.T) {
	set := dataset.Set{Points: []models.Point{{X: 2020, Y: -2.5, Class: "=a", Outlier: true},
		{X: 2021.5, Y: 1e-9, Class: "-1", Test: true}}, XDate: true}
	got := written(t, set, []dataset.Column{{Name: "α", Numbers: []float64{math.NaN(), 3}}})
	want := "x,y,class,outlier,test,α\n2020-01-01,-2.5,'=a,true,false,\n2021-07-02 12:00:00,1e-09,-1,false,true,3\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEverySourceRoundTrips(t *testing.T) {
	for _, source := range dataset.Sources() {
		set, err := dataset.Load(source.Name, 0, source.Noise, 1)
		if err != nil {
			t.Fatal(err)
		}
		set.Points[2].Test, set.Points[3].Outlier = true, true
		checkRoundTrip(t, set)
	}
}

func TestAwkwardNumbersRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var random, dates dataset.Set
	for range 500 {
		a, b := r.NormFloat64(), r.NormFloat64()
		random.Points = append(random.Points, models.Point{X: a * math.Pow(10, 30*r.Float64()-16), Y: b})
		day := time.Date(1900, 1, 1+int(60000*r.Float64()), 0, 0, 0, 0, time.UTC)
		dates.Points = append(dates.Points, models.Point{X: notation.DecimalYear(day), Y: 2000 + 30*a})
	}
	dates.XDate, dates.YDate = true, true
	for _, set := range []dataset.Set{
		random, dates,
		{Points: points(1, 1)},
		{Points: points(1, 0, 2, 1, 3, 0, 4, 1, 5, 0)},
		{Points: points(20200101, 1.234, 20200102, 5.678)},
		{Points: points(2019, 2020, 5, 6)},
		{Points: points(5e-324, 1e15, -1e15, 0)},
		{Points: []models.Point{{X: 1, Y: 2}, {X: 3, Y: 4, Class: "A"}}},
	} {
		checkRoundTrip(t, set)
	}
}

var awkwardTexts = []string{
	"=1+1", "+1", "-1", "-1+2", "@SUM(A1)", `=HYPERLINK("a","b")`, "'=a", "''=a", "'a", "＝1", "-", "NA", "?", "01",
	"1.0", "2020", "2020-01-01",
	`a,"b"`, "a;b;c", "a;=1", "1 2 3", "# a", "#", "---", "s", "id", "outlier", "class", "y", "Total", "<html>",
	"sep=;", "λ é 点",
	`"`, "8:30", "5 kg", "(1, 2)", "C#a", "@relation", "B", "'a'", "-1'", "Na", "Mar 10", "5*", "country",
}

func TestAwkwardTextsRoundTripAndNeverRun(t *testing.T) {
	for _, text := range awkwardTexts {
		set := dataset.Set{XLabel: text, YLabel: text,
			Points: []models.Point{{X: 1, Y: 2, Class: text}, {X: 3, Y: 4, Class: "b"}}}
		checkRoundTrip(t, set)
		file := written(t, set, []dataset.Column{{Name: text, Texts: []string{text, "\t" + text}}})
		// A spreadsheet splits at commas or, in much of Europe, at semicolons.
		for _, comma := range []rune{',', ';'} {
			in := csv.NewReader(strings.NewReader(file))
			in.Comma, in.LazyQuotes, in.FieldsPerRecord = comma, true, -1
			records, err := in.ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			for _, cell := range slices.Concat(records...) {
				bare := strings.TrimSpace(cell)
				_, err := strconv.ParseFloat(bare, 64)
				if comma == ',' && err != nil && strings.IndexAny(bare, "=+-@＝") == 0 || strings.HasPrefix(bare, "=") {
					t.Errorf("%q would run as a formula", cell)
				}
			}
		}
	}
}

func TestDatesOffTheCalendarAreWrittenAsNumbers(t *testing.T) {
	set := dataset.Set{Points: points(2020, 1, 2021, 2, -5, 3), XDate: true}
	if got := read(t, written(t, set, nil), Options{}).Points; !slices.Equal(got, set.Points) {
		t.Errorf("got %v", got)
	}
}

func TestTimesAndLogScalesRoundTrip(t *testing.T) {
	imp := read(t, "t,n\n8:20,1000\n26:01:01.5,0.00037\n-0:30,6e23\n", Options{Log: []string{"y"}})
	want := "t,n [log axis],outlier\n8:20:00,1000,false\n26:01:01.5,0.00037,false\n-0:30:00,6e+23,false\n"
	if got := written(t, imp.Set, nil); got != want || !imp.XTime || !imp.YLog {
		t.Errorf("got\n%s", got)
	}
	checkRoundTrip(t, imp.Set)
}
