package reader

import (
	"math"
	"strings"
	"testing"
	"time"

	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
)

// firstOf reads cells as the x of a table, and returns the first one's value.
func firstOf(t *testing.T, separator string, opts Options, cells ...string) (float64, *Import) {
	t.Helper()
	file := "x" + separator + "y\n"
	for _, cell := range cells {
		file += `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` + separator + "7\n"
	}
	imp := read(t, file, opts)
	return imp.Points[0].X, imp
}

func TestNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"-.31": -0.31, "3504.": 3504, "1,234.5": 1234.5, "1.234,5": 1234.5, "1'234.5": 1234.5, "1\u00a0234,5": 1234.5,
		"1,234,567": 1234567, "12,34,567": 1234567, "0,123": 0.123, "1234,567": 1234.567, "-$5": -5, "$-5": -5,
		"£ 5": 5, "5,5 %": 5.5, "(1,234.5)": -1234.5, "5.5-": -5.5, "1,5E-3": 0.0015, "0.4D+01": 4, "–3": -3,
	} {
		if got, _ := firstOf(t, ";", Options{}, cell); got != want {
			t.Errorf("%s is %v, want %v", cell, got, want)
		}
	}
	for _, cell := range []string{"NaN", "inf", "0x10", "1_000", "1e999", "1e", "1,2,3", "12,34.5", "1 2", "--1", "-",
		".", "3D2", "5 kg", "<5", "1-2"} {
		if r := spelling.Number(cell); r.Valid() {
			t.Errorf("%s was read as %v", cell, r.Value)
		}
	}
}

func TestAmbiguousNumbersAreSettledOrSaid(t *testing.T) {
	for _, c := range []struct {
		separator, decimal, cells string
		want                      float64
		warnings                  string
	}{
		{",", "", "1,234 5", 1234, "ambiguous_number"},
		{";", "", "1,234 5", 1.234, "ambiguous_number"},
		{";", "", "1.234 5", 1.234, "ambiguous_number"},
		{";", "", "1,234 5.5 6,5", 1.234, "ambiguous_number"},
		{",", "", "1.234 5", 1.234, ""},
		{",", "", "1,234 5,5", 1.234, ""},
		{";", "", "1,234 1,000,000", 1234, ""},
		{";", "", "1.234 0,5", 1234, ""},
		{",", "comma", "1,234 5", 1.234, ""},
		{";", "point", "1,234 5", 1234, ""},
		{",", "", "12% 5%", 12, "percent"},
		{",", "", "-999 5", -999, ""},
	} {
		got, imp := firstOf(t, c.separator, Options{Decimal: c.decimal}, strings.Fields(c.cells)...)
		if got != c.want || codes(imp) != c.warnings {
			t.Errorf("%+v: got %v, warnings %v", c, got, imp.Warnings)
		}
	}
	if imp := read(t, "x\ty\n1,234\t0,5\n5,678\t2,25\n", Options{}); imp.Points[0].X != 1.234 || codes(imp) != "" {
		t.Errorf("another column should settle the mark: %v, %v", imp.Points, imp.Warnings)
	}
}

func TestDates(t *testing.T) {
	const march14 = 2020 + 73.0/366 // 31 days of January, 29 of February and 13 of March have passed
	for want, cells := range map[float64][]string{
		march14: {
			"2020-03-14", "2020/3/14", "2020.03.14", "14/03/2020", "3/14/2020", "14.3.2020", "14. 3. 2020",
			"14-Mar-2020", "14MAR2020",
			"14 March 2020", "March 14th, 2020", "Sat, 14 Mar 2020 00:00:00 GMT", "3/14/20", "14-Mar-20", "20200314",
			"3/14/2020 12:00 AM",
		},
		march14 + 0.75/366: {"2020-03-14 18:00", "2020-03-14T18:00:00.000Z", "3/14/2020 6:00:00 PM",
			"2020-03-14T12:30:00-05:30"},
		2020 + 91.0/366: {"2020-04", "2020/4", "04/2020", "Apr 2020", "2020 April", "2020Q2", "Q2 2020", "2020M04"},
		1969:            {"1/1/69"},
	} {
		for _, cell := range cells {
			if got, imp := firstOf(t, ",", Options{thisYear: 2026}, cell, cell); math.Abs(got-want) > 1e-12 ||
				!imp.XDate || imp.YDate {
				t.Errorf("%s is %v (date %t), want %v", cell, got, imp.XDate, want)
			}
		}
	}
	for _, cell := range []string{"2021-02-29", "13/13/2020", "1 2 2020", "2020-21", "Mazda 2020", "12:30:00",
		"2020-01-01 25:00", "10.0.0.1"} {
		if d := spelling.Date(cell); d.Valid() {
			t.Errorf("%s was read as %v", cell, d.Value)
		}
	}
}

func TestAmbiguousDatesAreSettledOrSaid(t *testing.T) {
	for _, c := range []struct{ separator, order, cells, want, warnings string }{
		{",", "", "03/04/2020", "2020-03-04", "ambiguous_date"},
		{";", "", "03/04/2020", "2020-04-03", "ambiguous_date"},
		{",", "", "03.04.2020", "2020-04-03", "ambiguous_date"},
		{",", "", "03/04/2020 25/04/2020", "2020-04-03", ""},
		{",", "", "03/04/2020 04/25/2020", "2020-03-04", ""},
		{",", "dmy", "03/04/2020", "2020-04-03", ""},
		{",", "mdy", "03/04/50", "1950-03-04", "short_year"},
	} {
		got, imp := firstOf(t, c.separator, Options{DateOrder: c.order, thisYear: 2026}, strings.Fields(c.cells)...)
		if day := notation.Time(got).Format(time.DateOnly); day != c.want || codes(imp) != c.warnings {
			t.Errorf("%+v: got %s, warnings %v", c, day, imp.Warnings)
		}
	}
}

func TestTimeUndoesDecimalYear(t *testing.T) {
	if got := notation.DecimalYear(time.Date(2021, time.July, 2, 12, 0, 0, 0, time.UTC)); got != 2021.5 {
		t.Errorf("the middle of 2021 is %v", got)
	}
	for at := time.Date(1600, 1, 1, 0, 0, 0, 0,
		time.UTC); at.Year() < 2400; at = at.Add(9999*time.Hour + 7001*time.Millisecond) {
		if back := notation.Time(notation.DecimalYear(at)); !back.Equal(at) {
			t.Fatalf("%v came back as %v", at, back)
		}
	}
}

func TestAMeasurementMayCarryItsUncertainty(t *testing.T) {
	checkExamples(t, []example{
		{file: "dose,rise¶1,5 ± 0.2¶2,7 ± 0.3¶3,9.5 ± 0.1", want: "dose|rise: 1 5, 2 7, 3 9.5"},
		{file: "dose;rise¶1;5,5±0,2¶2;7 +/- 1", want: "dose|rise: 1 5.5, 2 7"},
	})
}
