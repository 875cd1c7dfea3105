package reader

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// summaryCases give the points that remain.
var summaryCases = []example{
	{file: `a,b¶26,341¶2,51¶5,64¶7,80¶3,55¶9,91`, want: "2 51, 5 64, 7 80, 3 55, 9 91", warnings: "summary_rows"},
	{file: `a,b¶2,5¶7,3¶4,9¶9,8¶22,25`, want: "2 5, 7 3, 4 9, 9 8", warnings: "summary_rows"},
	{file: `a,b¶2,51¶5,64¶7,80¶3,55¶9,91¶5.2,68.2¶2.86,16.93`,
		want: "2 51, 5 64, 7 80, 3 55, 9 91", warnings: "summary_rows"},
	{file: `n,a,b¶Всего,10,90¶Север,1,30¶Юг,2,24¶Восток,3,21¶Запад,4,15`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `n;a;b¶N;1;30¶S;2;24¶E;3;21¶W;4;15¶Promedio;2,5;22,5¶Mediana;2,5;22,4¶Fuente: INE`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `n,a,b¶N,1,30¶S,2,24¶E,3,21¶W,4,15¶Std dev,1.29,6.24`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `n,a,b¶N,1,30¶S,2,24¶E,3,21¶W,4,15¶Minimum,1,15¶Maximum,4,30`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `n,a,b¶N,1,30¶S,2,24¶E,3,21¶W,4,15¶,10,22.5`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `n,pop,age¶N,1200,30¶S,340,24¶E,515,21¶W,88,15¶World,2143,26`,
		want: "1200 30, 340 24, 515 21, 88 15", warnings: "summary_rows"},
	{file: `n,a,b¶N,1,30¶S,2,24¶E,3,21¶W,4,15¶Total,55,400`,
		want: "1 30, 2 24, 3 21, 4 15", warnings: "summary_rows"},
	{file: `a,b¶2,51¶5,64¶7,80¶3,55¶17,250`,
		want: "2 51, 5 64, 7 80, 3 55, 17 250", opts: overrule(readSummaries)},
	{file: `a,b,k¶2,5,u¶7,3,v¶4,9,u¶9,8,v¶22,25,`, want: "2 5 u, 7 3 v, 4 9 u, 9 8 v", warnings: "summary_rows"},
	{file: `r,s,a,b¶N,u,1,10¶N,v,2,14¶N Total,,3,24¶S,w,2,12¶S,x,4,22¶S,y,5,27¶S Total,,11,61¶Grand Total,,14,85`,
		want: "1 10 N, 2 14 N, 2 12 S, 4 22 S, 5 27 S", warnings: "summary_rows"},
	{file: `r;a;b¶Nord;1;1,5¶Nord;2;1,4¶Nord Ergebnis;3;2,9¶Süd;4;2,2¶Süd Ergebnis;4;2,2`,
		want: "1 1.5 Nord, 2 1.4 Nord, 4 2.2 Süd", warnings: "summary_rows"},
	{file: `n,a,b¶    Points Possible,100,200¶Al,71,150¶Bo,85,171¶Cy,62,118¶Di,102,185`,
		want: "71 150, 85 171, 62 118, 102 185", warnings: "summary_rows"},
	{file: "n,a,b¶Points\u00a0Possible,100,200¶Al,71,150¶Bo,85,171¶Cy,62,118¶Di,102,185",
		want: "71 150, 85 171, 62 118, 102 185", warnings: "summary_rows"},
	// Rows that only look like summaries.
	{file: `k,a,b¶u,1,2¶u,2,4¶u,3,6¶v,1,3¶v,2,6¶v,3,9`, want: "1 2 u, 2 4 u, 3 6 u, 1 3 v, 2 6 v, 3 9 v"},
	{file: `a,b¶1,2¶2,4¶3,6¶4,8¶10,20`, want: "1 2, 2 4, 3 6, 4 8, 10 20"},
	{file: `n,a,b¶A,1,2¶B,2,4¶C,3,6¶D,4,8¶E,10,20`, want: "1 2, 2 4, 3 6, 4 8, 10 20"},
	{file: `a,b¶1,5¶2,3¶3,8`, want: "1 5, 2 3, 3 8"},
	{file: `a,b¶2,5¶7,3¶4,9¶13,17`, want: "2 5, 7 3, 4 9, 13 17"},
	{file: `a,b¶-1,-1¶1,-1¶-1,1¶1,1¶0,0`, want: "-1 -1, 1 -1, -1 1, 1 1, 0 0"},
	{file: `a,b¶10,52¶20,61¶40,80¶50,87¶30,70`, want: "10 52, 20 61, 40 80, 50 87, 30 70"},
	{file: `a,b¶2,51¶5,64¶17,250¶7,80¶3,55`, want: "2 51, 5 64, 17 250, 7 80, 3 55"},
	{file: `n,a,b¶Ann,1,50¶Bo,2,55¶Carl,3,61¶Di,4,66¶Edith,10,57`, want: "1 50, 2 55, 3 61, 4 66, 10 57"},
	{file: `n,a,b¶Ann,160,50¶Bo,172,65¶Carl,181,81¶Di,168,60¶Max,190,90`,
		want: "160 50, 172 65, 181 81, 168 60, 190 90"},
	{file: `n,a,b¶Shell,160,50¶BP,172,65¶Eni,181,81¶Total,120,30`, want: "160 50, 172 65, 181 81, 120 30"},
	{file: `n,a,b¶Poor,2,3¶Fair,4,5¶Average,5,6¶Good,7,7`, want: "2 3, 4 5, 5 6, 7 7"},
	{file: `a,b,outlier¶2,5,false¶7,3,false¶4,9,false¶9,8,false¶22,25,true`, want: "2 5, 7 3, 4 9, 9 8, 22 25"},
}

func TestSummaryRows(t *testing.T) { checkExamples(t, summaryCases) }

// randomTable has a name on every row, which leaves only the arithmetic to tell a summary by.
func randomTable(random *rand.Rand, spread float64) (text string, xs, ys []float64) {
	text = "who,a,b\n"
	for i := range 4 + random.IntN(30) {
		x, y := math.Round(spread*(3+random.NormFloat64())), math.Round(spread*(5+random.NormFloat64()))
		xs, ys = append(xs, x), append(ys, y)
		text += fmt.Sprintf("Pupil%s%d,%v,%v\n", strings.Repeat("o", i%4), i, x, y)
	}
	return text, xs, ys
}

func TestChanceSeldomMakesASummary(t *testing.T) {
	const tables = 1000
	random, mistaken := rand.New(rand.NewPCG(5, 6)), 0
	for i := range tables {
		text, _, _ := randomTable(random, []float64{1, 3, 10, 100}[i%4])
		if imp := read(t, text, Options{}); imp.Warns(readSummaries) {
			mistaken++
			t.Log(imp.Skipped)
		}
	}
	if mistaken > unlikely*tables {
		t.Errorf("%d of %d tables lost a row", mistaken, tables)
	}
}

func TestSummariesAreFoundUnderAnyName(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	spread := func(v []float64) float64 { return stat.StdDev(v, nil) }
	mean := func(v []float64) float64 { return stat.Mean(v, nil) }
	for i := range 300 {
		text, xs, ys := randomTable(random, 10)
		for j, of := range []func([]float64) float64{floats.Sum, mean, spread} {
			if (1+i%7)>>j&1 == 1 {
				text += fmt.Sprintf("合計%d,%.2f,%.2f\n", j, of(xs), of(ys))
			}
		}
		if imp := read(t, text, Options{}); imp.Rows != len(xs) {
			t.Errorf("%d points from\n%s", imp.Rows, text)
		}
	}
}
