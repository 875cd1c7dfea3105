package reader

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

// formatCases are the formats that are no plain table.
var formatCases = []example{
	{file: `(1, 2), (2, 3.5)¶(4, -1)`, want: "1 2, 2 3.5, 4 -1"},
	{file: `(1,2)¶(2,3)`, want: "1 2, 2 3"},
	{file: `Exercise 3¶A(1|2), B(2|3,5) and P3(4|1)`, want: "1 2, 2 3.5, 4 1"},
	{file: `{(1,5; 2), (2; 3,5)}`, want: "1.5 2, 2 3.5"},
	{file: `(t, v)¶(1, 2)¶(2, 3)`, want: "t|v: 1 2, 2 3"},
	{file: `[(5, 2, 'u'), (2, 3, 'v'), (4, 1, 'u')]`, want: "5 2 u, 2 3 v, 4 1 u"},
	{file: `[[ 1.   2. ]¶ [ 2.  -3.5]]`, want: "1 2, 2 -3.5"},
	{file: `array([[1. , 2. ],¶       [2. , 3.5]], dtype=float32)`, want: "1 2, 2 3.5"},
	{file: `[(np.float64(1.0), np.int64(2)), (np.float64(2.5), np.int64(3))]`, want: "1 2, 2.5 3"},
	{file: `[[1 2]¶ ...¶ [2 3]]`, want: "1 2, 2 3", warnings: "abridged"},
	{file: `A = [1 2; 2 3.5; 4 1]`, want: "1 2, 2 3.5, 4 1"},
	{file: `[,1] [,2]¶[1,]    5    2¶[2,]    7    3¶[3,]    4    1`, want: "5 2, 7 3, 4 1", warnings: "header"},
	{file: `x = [1, 2, 4]¶y = [2, 3.5, 1]`, want: "x|y: 1 2, 2 3.5, 4 1", warnings: "across"},
	{file: `h <- c(1, 2, 4)¶w <- c(2, 3.5, 1)`, want: "h|w: 1 2, 2 3.5, 4 1", warnings: "across"},
	{file: `Hours: 1, 2, 4¶Score: 2, 3.5, 1`, want: "Hours|Score: 1 2, 2 3.5, 4 1", warnings: "across"},
	{file: `a,b¶(5),(2)¶(7),(3)`, want: "-5 -2, -7 -3"},
	{file: `a;b;range¶5;2;(1, 2)¶7;3;(2, 4)`, want: "5 2, 7 3", opts: Options{NoClass: true}},
	{file: `[[1,2],¶[3,4]]`, want: "1 2, 3 4"},
	{file: `[["t","v"],[1,2],[3,4]]`, want: "t|v: 1 2, 3 4"},
	{file: `[{"v": 1.234, "a": "2", "k": true}, {"a": 4, "k": false, "v": 3}, {"v": 5, "a": 1, "k": true}]`,
		want: "v|a: 1.234 2 true, 3 4 false, 5 1 true"},
	{file: `{"t": 1, "m": {"v": 2}}¶¶{"t": 3, "m": {"v": 4}}¶{"t": 5,`, want: "t|m.v: 1 2, 3 4"},
	{file: `{"name": "run", "data": [{"t": 1, "v": 2}, {"t": 3, "v": 4}]}`, want: "t|v: 1 2, 3 4"},
	{file: `{"t": [1, 3], "v": [2, 4]}`, want: "t|v: 1 2, 3 4"},
	{file: `{"t": {"0": 1, "1": 3}, "v": {"0": 2, "1": 4}}`, want: "t|v: 1 2, 3 4"},
	{file: `{"columns": ["t", "v"], "index": [0, 1], "data": [[1, 2], [3, 4]]}`, want: "t|v: 1 2, 3 4"},
	{file: `@RELATION r¶@ATTRIBUTE k {1,2}¶@attribute "a b" real¶@attribute c real¶@DATA¶% note¶1, 5, ` +
		`6¶2,?,1¶2,7,8 % odd¶1,3,3`,
		want: "a b|c: 5 6 1, 7 8 2, 3 3 1"},
	{file: `@relation r¶@attribute a real¶@attribute b real¶@attribute class {'no, no',yes}¶@data¶{0 5, ` +
		`2 yes}¶{1 3}¶2,1,'no, no'`,
		want: "5 0 yes, 0 3 no, no, 2 1 no, no"},
	{file: "n\tk\ta\tb\tz¶c\td\tc\tcontinuous\tu v¶meta\tclass¶9\t1\t5\t6\tu¶4\t2\t7\t8\tu¶6\t3\t1\t2\tv",
		want: "a|b: 5 6 1, 7 8 2, 1 2 3"},
	{file: "a\tb\tprice¶c\tc\tc¶\t\tclass¶5\t6\t1.5¶7\t8\t2.5¶1\t2\t4", want: "a|price: 5 1.5, 7 2.5, 1 4"},
	{file: `mC#n,C#a,b,cD#k¶9,5,6,1¶4,7,8,2¶6,1,2,3`, want: "a|b: 5 6 1, 7 8 2, 1 2 3"},
}

func TestOtherFormats(t *testing.T) { checkExamples(t, formatCases) }

func TestSkippedRecordsAreFoundByLineAndNumber(t *testing.T) {
	imp := read(t, lines(`¶[{"a": 1, "b": 2},¶{"a": 2, "b": 5}, {"a": 3}]`), Options{})
	if want := []Skipped{{3, `record 3: "b" is missing`}}; !slices.Equal(imp.Skipped, want) {
		t.Errorf("skipped %v", imp.Skipped)
	}
}

func TestNoLineVanishes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 2000 {
		separator := pick(",", ";", "\t", " ")
		file := slices.DeleteFunc([]string{pick("", "Title", "# note"), pick("", `"Run 7`), "k|a|b",
			pick("", "", "-|s|m", "---|---|---"), "u|4|9"},
			func(line string) bool { return line == "" })
		for i := range 6 + random.IntN(10) {
			number := func() string {
				return pick(pick(`"`, "NA", "-999", "five"), "1.5", fmt.Sprint(i), fmt.Sprint(random.IntN(50)), "7",
					"12", "30")
			}
			row := pick("u", "v", `"`, `"`, `"w"`, `"big`, `5"`) + "|" + number() + "|" + number()
			file = append(file, pick(row, row, row, row, row,
				pick("a note", "# remark", "k|a|b", "Total|900|900", "1|2|3|4")))
		}
		text := strings.ReplaceAll(strings.Join(file, "\n"), "|", separator)
		imp, err := Read(t.Context(), []byte(text), Options{NoClass: true})
		if err != nil {
			continue
		}
		if sum := len(imp.Points) + len(imp.Skipped) + min(imp.HeaderLine, 1); sum != len(file) {
			t.Fatalf("%d points and the skipped %v do not add up to\n%s\n%v", len(imp.Points), imp.Skipped, text,
				imp.Warnings)
		}
	}
}

// BenchmarkRows shows by its ns/row that ten times the rows cost about ten times the time.
func BenchmarkRows(b *testing.B) {
	for _, format := range []struct{ name, head, row string }{
		{"csv", "a,b,kind\n", "%d,%.2f,%c\n"},
		{"units", "a;b;kind\n", "%d cm;%.2f kg;%c\n"},
		{"pairs", "", "(%d, %.2f, %c), "},
		{"json", "", `{"a": %d, "b": %.2f, "kind": "%c"}` + "\n"},
		{"arff", "@relation r\n@attribute a real\n@attribute b real\n@attribute kind {u,v}\n@data\n", "%d,%.2f,%c\n"},
		{"xlsx", "", `<row><c><v>%d</v></c><c><v>%.2f</v></c><c t="str"><v>%c</v></c></row>`},
	} {
		for _, rows := range []int{models.MaxPoints / 10, models.MaxPoints, 10 * models.MaxPoints} {
			b.Run(fmt.Sprintf("%s/%d", format.name, rows), func(b *testing.B) {
				file := []byte(format.head)
				for i := range rows {
					file = fmt.Appendf(file, format.row, i*7%1000, float64(i%977)/7, 'u'+i%2)
				}
				if format.name == "xlsx" {
					file = []byte(withRows(b, string(file)))
				}
				for b.Loop() {
					if imp, err := Read(b.Context(), file, Options{Sample: true}); err != nil || imp.Rows != rows {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
			})
		}
	}
}
