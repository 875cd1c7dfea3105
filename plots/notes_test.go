package plots

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

var boldText = regexp.MustCompile(`<text x="([\d.]+)" y="([\d.]+)"([^>]*) font-weight="bold"[^>]*>([^<]+)</text>`)

func TestNotesAreAllDrawnAndClearOfOtherLabels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 60 {
		var data notebook.Data
		for range 12 {
			data.Points = append(data.Points, notebook.Point{X: 10 * random.Float64(), Y: 10 * random.Float64()})
		}
		cell := notebook.Cell{ID: "c", Type: notebook.Regression}
		for i := range 4 {
			cell.Notes = append(cell.Notes, notebook.Note{
				Text: "note " + strconv.Itoa(i), Point: random.IntN(4), X: data.Points[5].X, Y: data.Points[5].Y, Arrow: i%2 == 0,
			})
		}
		e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
		if err != nil {
			t.Fatal(err)
		}
		size := Size{Width: 300 + 500*random.Float64(), Height: 240 + 200*random.Float64()}
		var boxes []vg.Rectangle
		notes := 0
		for _, text := range boldText.FindAllStringSubmatch(string(Main(e, size).Inline()), -1) {
			x, _ := strconv.ParseFloat(text[1], 64)
			y, _ := strconv.ParseFloat(text[2], 64)
			width := canvas.Width(text[4], canvas.TextStyle{Size: chart.TextSize, Bold: true})
			corner := vg.Point{X: vg.Length(x), Y: vg.Length(y)}
			if text[4][0] == 'n' {
				notes, corner.X = notes+1, corner.X-width/2
			}
			box := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: 10})}
			for _, other := range boxes {
				if chart.Overlap(box, other) {
					t.Fatalf("round %d: %q lies on another label", round, text[4])
				}
			}
			boxes = append(boxes, box)
		}
		if notes != len(cell.Notes) {
			t.Fatalf("round %d: %d of %d notes are drawn", round, notes, len(cell.Notes))
		}
	}
}
