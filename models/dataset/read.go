package dataset

import (
	"bytes"
	"context"
	"encoding/csv"
	"math"
	"strconv"

	"marginalia/models"
)

// Read takes x, y and perhaps a class from the first columns of a plain CSV file.
func Read(_ context.Context, file []byte, opts Options) (*Import, error) {
	records, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || len(records) < 2 || len(records[0]) < 2 {
		return nil, invalid("The file is not a CSV table of two columns or more.")
	}
	imp := &Import{Columns: records[0], Y: 1, Class: -1, Skipped: []Skipped{}, Warnings: []models.Warning{}}
	imp.XLabel, imp.YLabel = records[0][0], records[0][1]
	imp.Numeric = make([]bool, len(imp.Columns))
	imp.Numeric[0], imp.Numeric[1] = true, true
	imp.Head = records[1:min(7, len(records))]
	if len(imp.Columns) > 2 && !opts.NoClass {
		imp.Class = 2
	}
	for i, record := range records[1:] {
		x, errX := strconv.ParseFloat(record[0], 64)
		y, errY := strconv.ParseFloat(record[1], 64)
		if errX != nil || errY != nil || math.IsNaN(x+y) || math.IsInf(x+y, 0) {
			imp.Skipped = append(imp.Skipped, Skipped{i + 2, "not a number"})
			continue
		}
		p := models.Point{X: x, Y: y}
		if imp.Class >= 0 {
			p.Class = record[imp.Class]
		}
		imp.Points = append(imp.Points, p)
	}
	imp.Rows = len(imp.Points)
	return imp, nil
}
