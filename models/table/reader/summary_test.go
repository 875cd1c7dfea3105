package reader

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Two tables, and their points.
const (
	regions, regionPoints = `n,a,b¶N,1,30¶S,2,24¶E,3,21¶W,4,15¶`, "1 30, 2 24, 3 21, 4 15"
	marks, markPoints     = `a,b¶2,51¶5,64¶7,80¶3,55¶9,91¶`, "2 51, 5 64, 7 80, 3 55, 9 91"
)

// summaryCases give the points that remain.
var summaryCases = []example{
	{file: marks + `26,341`, want: markPoints, warnings: "summary_rows"},
	{file: marks + `26,341`, want: markPoints + ", 26 341", opts: overrule(readSummaries)},
	{file: `n,a,b¶Всего,10,90¶Север,1,30¶Юг,2,24¶Восток,3,21¶Запад,4,15`, want: regionPoints, warnings: "summary_rows"},
	{file: regions + `Promedio,2.5,22.5¶Mediana,2.5,22.5¶Fuente: INE`, want: regionPoints, warnings: "summary_rows"},
	{file: regions + `Std dev,1.29,6.24`, want: regionPoints, warnings: "summary_rows"},
	{file: regions + `Minimum,1,15¶Maximum,4,30`, want: regionPoints, warnings: "summary_rows"},
	{file: regions + `Total (all),10,22.5`, want: regionPoints, warnings: "summary_rows"},
	{file: regions + `Max,4,30¶Total,14,120`, want: regionPoints + ", 4 30", warnings: "summary_rows suspect_rows"},
	{file: `r,s,a,b¶N,u,1,10¶N,v,2,14¶N Total,,3,24¶S,w,2,12¶S,x,4,22¶S,y,5,27¶S Total,,11,61¶Grand Total,,14,85`,
		want: "1 10 N, 2 14 N, 2 12 S, 4 22 S, 5 27 S", warnings: "summary_rows"},
	{file: `r;a;b¶Nord;1;1,5¶Nord;2;1,4¶Nord Ergebnis;3;2,9¶Süd;4;2,2¶Süd Ergebnis;4;2,2`,
		want: "1 1.5 Nord, 2 1.4 Nord, 4 2.2 Süd", warnings: "summary_rows"},
	{file: "n,a,b¶  Points\u00a0Possible,100,200¶Al,71,150¶Bo,85,171¶Cy,62,118¶Di,102,185",
		want: "71 150, 85 171, 62 118, 102 185", warnings: "summary_rows"},
	// Rows that only look like summaries.
	{file: `k,a,b¶u,1,2¶u,2,4¶u,3,6¶v,1,3¶v,2,6¶v,3,9`, want: "1 2 u, 2 4 u, 3 6 u, 1 3 v, 2 6 v, 3 9 v"},
	{file: `a,b¶1,2¶2,4¶3,6¶4,8¶10,20`, want: "1 2, 2 4, 3 6, 4 8, 10 20"},
	{file: `a,b¶1,5¶2,3¶3,8`, want: "1 5, 2 3, 3 8"},
	{file: `a,b¶-1,-1¶1,-1¶-1,1¶1,1¶0,0`, want: "-1 -1, 1 -1, -1 1, 1 1, 0 0"},
	{file: `a,b¶10,52¶20,61¶40,80¶50,87¶30,70`, want: "10 52, 20 61, 40 80, 50 87, 30 70"},
	{file: `a,b¶2,51¶5,64¶17,250¶7,80¶3,55`, want: "2 51, 5 64, 17 250, 7 80, 3 55"},
	{file: `n,a,b¶Ann,1,50¶Bo,2,55¶Carl,3,61¶Di,4,66¶Edith,10,57`, want: "1 50, 2 55, 3 61, 4 66, 10 57"},
	{file: regions + `Max,9,40`, want: regionPoints + ", 9 40"},
	{file: `n,a,b¶Poor,2,3¶Fair,4,5¶Average,5,6¶Good,7,7`, want: "2 3, 4 5, 5 6, 7 7"},
	{file: `a,b,outlier¶2,5,false¶7,3,false¶4,9,false¶9,8,false¶22,25,true`, want: "2 5, 7 3, 4 9, 9 8, 22 25"},
}

func TestSummaryRows(t *testing.T) { checkExamples(t, summaryCases) }

func TestASuspectRowIsKeptNamedAndLeftOutOnRequest(t *testing.T) {
	for _, c := range []struct{ file, named, rest string }{
		{`n,a,b¶A,2,51¶B,5,64¶C,7,80¶D,3,55¶E,9,91¶Overall,5,68`, `line 7 ("Overall")`, markPoints},
		{`a,b¶26,341¶2,51¶5,64¶7,80¶3,55¶9,91`, "line 2", markPoints},
		{marks + `5.2,68.2¶2.86,16.93`, "line 7 and line 8", markPoints},
		{`a,b¶2,5¶7,3¶4,9¶9,8¶22,25`, "line 6", "2 5, 7 3, 4 9, 9 8"},
		{regions + `,10,22.5`, "line 6", regionPoints},
		{regions + `World,10,26`, `line 6 ("World")`, regionPoints},
		{regions + `Total,55,400`, `line 6 ("Total")`, regionPoints},
		{regions + `Class average,3,20`, `line 6 ("Class average")`, regionPoints},
		{regions + `Max,4,30`, `line 6 ("Max")`, regionPoints},
	} {
		imp := read(t, lines(c.file), Options{})
		if imp.Rows != strings.Count(c.file, "¶") || codes(imp) != keptRows ||
			!strings.HasSuffix(imp.Warnings[0].Message, ": "+c.named+".") {
			t.Errorf("%s: got %s, %v", c.file, spelled(imp), imp.Warnings)
		}
		checkExamples(t, []example{{file: c.file, want: c.rest, opts: overrule(keptRows)}})
	}
}

// An ordinaryRow gives row i: its two cells as written, and what they mean.
type ordinaryRow func(i int) (cells string, x, y float64)

func plain(x, y float64) (string, float64, float64) { return fmt.Sprintf("%v,%v", x, y), x, y }

// ordinaryTables make small tables of the kinds that people keep, without a summary or a code in them.
var ordinaryTables = map[string]func(r *rand.Rand, n int) ordinaryRow{
	"ratings": func(r *rand.Rand, _ int) ordinaryRow {
		return func(int) (string, float64, float64) { return plain(float64(1+r.IntN(5)), float64(1+r.IntN(5))) }
	},
	"marks": func(r *rand.Rand, _ int) ordinaryRow {
		hours := 0.0
		return func(int) (string, float64, float64) {
			hours += float64(r.IntN(5))
			return plain(hours, math.Round(18+2*hours+3*r.NormFloat64()))
		}
	},
	"ranked counts": func(r *rand.Rand, n int) ordinaryRow {
		counts, scale, rising := make([]float64, n), math.Pow(10, 2*r.Float64()), r.IntN(2) == 0
		for i := range counts {
			counts[i] = math.Floor(scale * math.Exp(1.2*r.NormFloat64()))
		}
		if slices.Sort(counts); !rising {
			slices.Reverse(counts)
		}
		return func(i int) (string, float64, float64) {
			return plain(counts[i], math.Round(counts[i]*(0.5+r.Float64())))
		}
	},
	"dilutions": func(r *rand.Rand, _ int) ordinaryRow {
		series := [][]float64{{1, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024},
			{1, 2, 3, 4, 10, 20, 40, 80, 160, 320, 640, 1280},
			{0, 5, 10, 15, 20, 50, 100, 200, 400, 800, 1600, 3200}}[r.IntN(3)]
		noise := r.Float64()
		return func(i int) (string, float64, float64) {
			return plain(series[i], math.Round(series[i]*21+5*noise*r.NormFloat64())/1000)
		}
	},
	"prices": func(r *rand.Rand, _ int) ordinaryRow {
		return func(int) (string, float64, float64) {
			return plain(float64(int(16)<<r.IntN(6)), []float64{9, 19, 29, 49, 99, 149, 199, 499, 999}[r.IntN(9)])
		}
	},
	"a day's log": func(r *rand.Rand, n int) ordinaryRow {
		halves := r.Perm(48)[:n]
		if r.IntN(4) > 0 {
			slices.Sort(halves)
		}
		return func(i int) (string, float64, float64) {
			y := float64(r.IntN(300)) / 10
			return fmt.Sprintf("%d:%02d,%v", halves[i]/2, 30*(halves[i]%2), y), float64(halves[i]) / 2, y
		}
	},
}

// ordinaryTable writes a table, with or without a header and names, and returns what it means.
func ordinaryTable(r *rand.Rand, kind string) (file string, opts Options, want []float64) {
	names, n := strings.Fields("Ana Ben Max Min Li Farah Uma Ivo Rosa Dev Pia Sam Noor Eve"), 4+r.IntN(9)
	r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	opts, lead := Options{X: "2", Y: "3"}, "who,"
	if r.IntN(2) == 0 {
		opts, lead = Options{X: "1", Y: "2"}, ""
	}
	if r.IntN(4) > 0 {
		file = lead + "a,b\n"
	}
	row := ordinaryTables[kind](r, n)
	for i := range n {
		cells, x, y := row(i)
		if want = append(want, x, y); lead != "" {
			cells = names[i] + "," + cells
		}
		file += cells + "\n"
	}
	return file, opts, want
}

func TestOrdinaryTablesComeBackAsTheyAre(t *testing.T) {
	const each, oneIn = 5000, 10_000
	changed, doubted := 0, 0
	for kind := range ordinaryTables {
		r := rand.New(rand.NewPCG(uint64(len(kind)), 21))
		for range each {
			file, opts, want := ordinaryTable(r, kind)
			imp := read(t, file, opts)
			if !slices.Equal(imp.Points, points(want...)) {
				changed++
				t.Logf("%s: %s\n%s", kind, codes(imp), file)
			}
			if strings.Contains(codes(imp), keptRows) {
				doubted++
			}
		}
	}
	all := each * len(ordinaryTables)
	if t.Logf("of %d tables, %d were changed, and %d had a row named", all, changed, doubted); changed*oneIn >= all ||
		20*doubted > all {
		t.Fail()
	}
}

func TestExactTotalsAndMeansAreLeftOutOfAnyTable(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 300 {
		file, n, sx, sy := "who,a,b\n", 4+r.IntN(30), 0.0, 0.0
		for row := range n {
			x, y := math.Round(30+10*r.NormFloat64()), math.Round(50+10*r.NormFloat64())
			file, sx, sy = file+fmt.Sprintf("P%d,%v,%v\n", row, x, y), sx+x, sy+y
		}
		total, mean := fmt.Sprintf("合計,%v,%v\n", sx, sy), fmt.Sprintf("Mean,%.2f,%.2f\n", sx/float64(n), sy/float64(n))
		file += []string{total, mean, total + mean, mean + total}[i%4]
		if imp := read(t, file, Options{}); imp.Rows != n && (i%4 != 1 || !imp.Warns(keptRows)) {
			t.Errorf("%d points from\n%s", imp.Rows, file)
		}
	}
}
