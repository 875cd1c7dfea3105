package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// moons returns two interleaved half circles of radius 1 with noise 0.3, standardized.
func moons(n int, seed uint64) []models.Point {
	random := rand.New(rand.NewPCG(seed, 0))
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range n {
		sin, cos := math.Sincos(math.Pi * random.Float64())
		if i%2 == 1 {
			cos, sin = 1-cos, 0.5-sin
		}
		xs[i], ys[i] = cos+0.3*random.NormFloat64(), sin+0.3*random.NormFloat64()
	}
	xMean, xSpread := stat.PopMeanStdDev(xs, nil)
	yMean, ySpread := stat.PopMeanStdDev(ys, nil)
	return lists.Make(n, func(i int) models.Point {
		return models.Point{X: (xs[i] - xMean) / xSpread, Y: (ys[i] - yMean) / ySpread, Class: []string{"a", "b"}[i%2]}
	})
}

// clusters returns equal classes with noise 0.6, about centres spread round the unit circle.
func clusters(n, classes int) notebook.Data {
	random := rand.New(rand.NewPCG(1, 0))
	data := notebook.Data{Classes: make([]string, classes)} // a notebook names them itself
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%classes) / float64(classes))
		data.Points = append(data.Points,
			notebook.Point{X: cos + 0.6*random.NormFloat64(), Y: sin + 0.6*random.NormFloat64(), Class: i % classes})
	}
	return data
}

func rbf(gamma, c float64) models.Params {
	return models.Params{"kernel": "rbf", "gamma": gamma, "c": c}
}

func moonData(n int, seed uint64) notebook.Data { return asData(moons(n, seed)) }

func asData(points []models.Point) notebook.Data {
	data, _ := notebook.NewData("Points", dataset.Set{Points: points}) // there are at most two classes
	return data
}

// drawn returns points of one of the program's own sources.
func drawn(source string, size int) notebook.Data {
	data, err := notebook.Drawn(source, notebook.Source{Name: source, Size: size, Noise: 0.5, Seed: 1})
	if err != nil {
		panic(err) // the source has gone
	}
	return data
}

// newCell has the usual fits, unless models are named.
func newCell(cellType string, params models.Params, fits ...string) notebook.Cell {
	cell := notebook.Cell{ID: "cell", Type: cellType, Data: "points", Settings: notebook.Settings{Params: params}}
	cell.Fits = lists.Map(fits, func(model string) notebook.Fit { return notebook.Fit{Model: model} })
	return cell
}

// holding returns a notebook of one cell.
func holding(cell notebook.Cell, data notebook.Data) notebook.Notebook {
	return notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{cell}, Data: notebook.Sets{cell.Data: data},
	}
}

func encode(value any) []byte {
	text, _ := json.Marshal(value) // only plain, finite values get here
	return text
}
