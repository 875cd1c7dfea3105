package reader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

// spellings all hold the points (1.5, 1200), (−2.25, 30) and (4, 0.5), under the names time and speed.
var spellings = map[string]string{
	"commas":               "time,speed\n1.5,1200\n-2.25,30\n4,0.5\n",
	"no last line end":     "time,speed\n1.5,1200\n-2.25,30\n4,0.5",
	"CRLF":                 "time,speed\r\n1.5,1200\r\n-2.25,30\r\n4,0.5\r\n\x1a",
	"CR":                   "time,speed\r1.5,1200\r-2.25,30\r4,0.5\r",
	"BOM before quotes":    "\ufeff\"time\",\"speed\"\n\"1.5\",\"1200\"\n\"-2.25\",\"30\"\n\"4\",\"0.5\"\n",
	"padding":              " time , speed \n 1.5 , 1200\n-2.25, \"30\" \n4,\t0.5\n",
	"semicolons":           "time;speed\n1,5;1.200\n-2,25;30\n4;0,5\n",
	"separator hint":       "sep=;\ntime;speed\n1,5;1200\n-2,25;30\n4;0,5\n",
	"tabs":                 "time\tspeed\n1,5\t1 200\n-2,25\t30\n4\t0,5\n",
	"aligning tabs":        "time\t\tspeed\n1.5\t\t1200\n-2.25\t30\n4\t\t0.5\n",
	"spaces":               "  time   speed\n   1.5    1200\n -2.25      30 \n4 0.5\n",
	"spaces and commas":    "time speed\n1,5 1200\n-2,25 30\n4 0,5\n",
	"markdown":             "| time | speed |\n|:---|---:|\n| 1.5 | 1200 |\n| -2.25 | 30 |\n| 4 | 0.5 |\n",
	"quoted commas":        "time,speed\n\"1,5\",1200\n\"-2,25\",30\n4,\"0,5\"\n",
	"currency":             "time,speed\n$1.50,\"$1,200.00\"\n($2.25),30 €\n+4,USD .5\n",
	"exponents":            "time,speed\n15e-1,1.2E+3\n−2.25,0.3D+02\n４,5e-1\n",
	"trailing separators":  "time,speed,,\n1.5,1200,,\n-2.25,30,\n,,,\n4,0.5\n",
	"blank rows":           "\n\ntime,speed\n\n1.5,1200\n\n\n-2.25,30\n \n4,0.5\n\n",
	"empty first columns":  ",,time,speed\n,,1.5,1200\n,,-2.25,30\n,,4,0.5\n",
	"title":                "Speeds, as measured\n\"Run 7\" of 2020\n\ntime,speed\n1.5,1200\n-2.25,30\n4,0.5\n",
	"title with a quote":   "\"Speeds\ntime,speed\n1.5,1200\n-2.25,30\n4,0.5\n",
	"padded title":         "Speeds,\n,\ntime,speed\n1.5,1200\n-2.25,30\n4,0.5\n",
	"settings above":       "Gain,5\nRuns,3\nOffset,0.1\nRate,50\n\ntime,speed\n1.5,1200\n-2.25,30\n4,0.5\n",
	"numbers above":        "Run 7\n3 2\ntime speed\n1.5 1200\n-2.25 30\n4 0.5\n",
	"comments":             "# made today, by hand\ntime,speed\n# in s, in m/s\n1.5,1200\n#9,9\n-2.25,30\n4,0.5\n",
	"commented header":     "# time speed\n1.5 1200\n-2.25 30 # gusty\n4 0.5\n",
	"labelled header":      "Two columns\n3 Observations\n\nData: time speed\n1.5 1200\n-2.25 30\n4 0.5\n",
	"units":                "time,speed\ns,m/s\n1.5,1200\n-2.25,30\n4,0.5\n",
	"ruled":                "time  speed\n----  -----\n1.5 1200\n-2.25 30\n4 0.5\n",
	"notes below":          "time,speed\n1.5,1200\n-2.25,30\n4,0.5\n\nSource: a notebook, 2020\nAll 3 rows checked\n",
	"note within":          "time,speed\n1.5,1200\nafter lunch\n-2.25,30\n4,0.5\n",
	"repeated header":      "time,speed\n1.5,1200\n\ntime,speed\n-2.25,30\n4,0.5\n",
	"second table":         "time,speed\n1.5,1200\n-2.25,30\n4,0.5\n\nTotals\nyear,count\n2020,7\n2021,8\n",
	"row numbers":          ",time,speed\n0,1.5,1200\n1,-2.25,30\n2,4,0.5\n",
	"hash for row numbers": "#,time,speed\n1,1.5,1200\n2,-2.25,30\n3,4,0.5\n",
	"short header":         "\"time\" \"speed\"\n\"1\" 1.5 1200\n\"2\" -2.25 30\n\"3\" 4 0.5\n",
	"short header, names":  "time,speed\nAda,1.5,1200\nBo,-2.25,30\nCy,4,0.5\n",
	"total":                "car,time,speed\nA,1.5,1200\nB,-2.25,30\nC,4,0.5\nTotal,3.25,1230.5\n",
	"missing values":       "time,speed\nNA,1\n1.5,1200\n2,?\n***,3\n-2.25,30\n,4\nNaN,5\n6,inf\n7,#N/A\n4,0.5\n",
	"names with spaces":    "city  time  speed\nNew York  1.5  1200\nRome  -2.25  30\nSan Luis Obispo  4  0.5\n",
	"names at the end":     "time speed car\n1.5 1200 ford torino 500\n-2.25 30 saab\n4 0.5 amc rebel sst\n",
	"rare last column":     "time,speed,note\n1.5,1200\n-2.25,30,\"wet,\nwindy\"\n4,0.5\n",
	"unnamed remark":       "time,speed\n1.5,1200\n-2.25,30,check this\n4,0.5\n",
	"lists in a cell":      "time;speed;tags\n1.5;1200;1,2,3\n-2.25;30;4,5,6\n4;0.5;7,8,9\n",
}

func TestOneTableInManySpellings(t *testing.T) {
	want := points(1.5, 1200, -2.25, 30, 4, 0.5)
	for name, file := range spellings {
		t.Run(name, func(t *testing.T) {
			for _, opts := range []Options{{NoClass: true}, {X: " TIME", Y: "Speed"}} {
				imp := read(t, file, opts)
				if !slices.Equal(imp.Points, want) || imp.XLabel != "time" || imp.YLabel != "speed" {
					t.Errorf("got %v under %q; skipped %v", imp.Points, imp.Columns, imp.Skipped)
				}
			}
		})
	}
}

func TestTablesWithoutAPlainHeader(t *testing.T) {
	for _, c := range []struct {
		file, columns, warnings string
		want                    []models.Point
	}{
		{"1,2\n3,4\n", "column 1|column 2", "", points(1, 2, 3, 4)},
		{"0,1\n0.5,1.6\n", "column 1|column 2", "", points(0, 1, 0.5, 1.6)},
		{"7 8", "column 1|column 2", "", points(7, 8)},
		{"Measurements\n1,2\n3,4\n", "column 1|column 2", "", points(1, 2, 3, 4)},
		{"1,5;2,5\n3,5;4,5\n", "column 1|column 2", "", points(1.5, 2.5, 3.5, 4.5)},
		{"1,25 200,5\n3,5 410,5\n", "column 1|column 2", "", points(1.25, 200.5, 3.5, 410.5)},
		{"1 234\t5 678\n2 000\t1 000 000\n", "column 1|column 2", "", points(1234, 5678, 2000, 1e6)},
		{"l.5,2.5\n3,4\n5,6\n", "column 1|column 2", "", points(3, 4, 5, 6)},
		{"Land,2019,2020\nA,5,6\nB,7,8\n", "Land|2019|2020", "header", points(5, 6, 7, 8)},
		{",0,1\n0,5.5,6\n1,7,8\n", "column 1|0|1", "header", points(5.5, 6, 7, 8)},
		{"dose,1\n5,6\n7,8\n", "dose|1", "header", points(5, 6, 7, 8)},
		{"a,b\n1.5,2,u\n3.5,4,v\n5,7,w\n", "a|b|column 3", "header", points(1.5, 2, 3.5, 4, 5, 7)},
		{"Time (s) Speed (m/s)\n5 6\n7 8\n", "Time (s)|Speed (m/s)", "", points(5, 6, 7, 8)},
		{"Sepal length   Sepal width\n5 6\n7 8\n", "Sepal length|Sepal width", "", points(5, 6, 7, 8)},
		{"3,2,u,v\n5.5,6,1,0\n7,8,2,0\n9,1,4,1\n", "column 1|column 2|column 3|column 4", "",
			points(5.5, 6, 7, 8, 9, 1)},
		{"842302,17.5,10\n842517,20,17\n8430090,19,21\n", "column 1|column 2|column 3", "",
			points(17.5, 10, 20, 17, 19, 21)},
		{"x y kind\n1 2 Iris setosa\n3 4 Iris virginica\n", "x|y|kind", "", points(1, 2, 3, 4)},
		{"My data\n\n1 3.5 8\n2 3 9\n3 2 5\n", "column 1|column 2|column 3", "", points(3.5, 8, 3, 9, 2, 5)},
		{"a,a\n5,6\n7,8\n", "a|a (column 2)", "", points(5, 6, 7, 8)},
		{"BMI,age\n25,60\n27,80\n", "BMI|age", "", points(25, 60, 27, 80)},
	} {
		imp := read(t, c.file, Options{NoClass: true})
		if got := strings.Join(imp.Columns, "|"); got != c.columns || !slices.Equal(imp.Points, c.want) ||
			codes(imp) != c.warnings {
			t.Errorf("%q: got %v under %s, warnings %v", c.file, imp.Points, got, imp.Warnings)
		}
	}
}

func TestSkippedLinesHaveReasons(t *testing.T) {
	file := "Title\nand more\n\nx,y\n1,2\n3,NA\nfive,6\n7,8,9\n1e16,1\n# note\n\"1\n\",5\n4,4\nThe end\n"
	want := []Skipped{
		{1, "text above the table"},
		{2, "text above the table"},
		{6, `"y" is missing`},
		{7, `"five" in "x" is not a number`},
		{8, "3 fields, where the table has 2"},
		{9, `1e+16 in "x" is larger than 1e15`},
		{10, "a comment"},
		{14, "text, not a row of the table"},
	}
	if imp := read(t, file, Options{}); !slices.Equal(imp.Skipped, want) || imp.Rows != 3 {
		t.Errorf("%d rows, skipped %v", imp.Rows, imp.Skipped)
	}
}

func TestCellsThatMayHaveShiftedAreNotGuessed(t *testing.T) {
	refused(t, "x,y\n1,5,2,5\n3,5,4,5\n", Options{}, models.CodeInvalid, "commas also stand inside the numbers")
	for _, file := range []string{
		"x,y\n1,234.5,6\n7.5,8\n2,345.5,6\n3,456.5,6\n",
		"x y z\n7.5 8 1\n2 3\n",
	} {
		if imp := read(t, file, Options{}); !slices.Equal(imp.Points, points(7.5, 8)) || len(imp.Skipped) == 0 {
			t.Errorf("%q: got %v", file, imp.Points)
		}
	}
}

func TestTheListOfSkippedLinesIsBounded(t *testing.T) {
	imp := read(t, "x,y\n1,2\n3,4\n5,6\n"+strings.Repeat("1,NA\n", 1500), Options{})
	if len(imp.Skipped) != 1000 || codes(imp) != "many_skipped" || !strings.Contains(imp.Warnings[0].Message, "1500") {
		t.Errorf("%d listed, warnings %v", len(imp.Skipped), imp.Warnings)
	}
}

func TestLIBSVM(t *testing.T) {
	file := "# two classes\n+1 1:0.5 3:2 \n-1 qid:4 2:1.234 # remark\n\n1 1:-1 3:1e1\n-1\n-1 1:2 oops\n"
	imp := read(t, file, Options{X: "x2", Y: "3", Class: "label"})
	want := []models.Point{{Y: 2, Class: "1"}, {X: 1.234, Class: "-1"}, {Y: 10, Class: "1"}, {Class: "-1"}}
	if !slices.Equal(imp.Points, want) || fmt.Sprint(imp.Columns) != "[x1 x2 x3 label]" || codes(imp) != "" {
		t.Errorf("got %v under %v, warnings %v", imp.Points, imp.Columns, imp.Warnings)
	}
	if !slices.Equal(imp.Skipped, []Skipped{{7, `"oops" is not index:value`}}) {
		t.Errorf("skipped %v", imp.Skipped)
	}
}

func TestLIBSVMRegressionPredictsTheLabel(t *testing.T) {
	var file strings.Builder
	for i := range 30 {
		fmt.Fprintf(&file, "%d.5 1:%d 2:%d\n", i, i*i, i%7)
	}
	if got := chosen(read(t, file.String(), Options{})); got != "x1|label|" {
		t.Errorf("chose %s", got)
	}
}

func TestLIBSVMIndicesDoNotSetTheMemory(t *testing.T) {
	var file strings.Builder
	for i := range 50 {
		fmt.Fprintf(&file, "1 1:3 %d:7\n", 2_000_000_000+i)
	}
	imp := read(t, file.String(), Options{X: "x1", Y: "x2000000049"})
	if len(imp.Columns) > 20 || imp.Points[48].Y != 0 || imp.Points[49].Y != 7 || codes(imp) != "columns_left_out" {
		t.Errorf("columns %v, warnings %v", imp.Columns, imp.Warnings)
	}
}
