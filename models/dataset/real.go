package dataset

import (
	"embed"
	"encoding/csv"
	"slices"
	"strconv"

	"marginalia/models"
)

//go:embed data/*.csv
var realFiles embed.FS

// realSet is a choice of columns from an embedded file.
type realSet struct {
	Source
	file           string
	x, y           string   // the names of the columns
	further        []string // and of any further inputs
	classes        []string // those to keep, from the first column; none for a regression
	xLabel, yLabel string
	credit         string
}

var realSets = []realSet{
	{
		Source: Source{Name: "temperature", Title: "Global temperature"},
		file:   "temperature.csv", x: "year", y: "temp",
		xLabel: "Year", yLabel: "Temperature anomaly (°C)",
		credit: "NASA Goddard Institute for Space Studies, GISTEMP (US government work)",
	},
	quartet(),
	anscombe("1", "Anscombe I: a line"),
	anscombe("2", "Anscombe II: a curve"),
	anscombe("3", "Anscombe III: an outlier"),
	anscombe("4", "Anscombe IV: leverage"),
	penguins("penguin_mass", "Penguins: flipper and mass", flipper, mass),
	penguins("penguin_measures", "Penguins: mass from three measures", flipper, mass).with(billLength, billDepth),
	penguins("penguins", "Penguins: Adelie and Chinstrap", billLength, billDepth, "Adelie", "Chinstrap"),
	penguins("penguins_gentoo", "Penguins: Adelie and Gentoo", billLength, mass, "Adelie", "Gentoo"),
	penguins("penguins_all", "Penguins: three species", billLength, billDepth, "Adelie", "Chinstrap", "Gentoo"),
	{
		Source: Source{Name: "iris", Title: "Iris: three species", Classes: true},
		file:   "iris.csv", x: "Petal length (cm)", y: "Petal width (cm)",
		classes: []string{"setosa", "versicolor", "virginica"},
		xLabel:  "Petal length (cm)", yLabel: "Petal width (cm)",
		credit: "Iris: Edgar Anderson, in R. A. Fisher (1936); from scikit-learn (BSD 3-Clause)",
	},
}

// The columns of penguins.csv.
const (
	billLength = "Bill length (mm)"
	billDepth  = "Bill depth (mm)"
	flipper    = "Flipper length (mm)"
	mass       = "Body mass (g)"
)

func anscombe(number, title string) realSet {
	return realSet{
		Source: Source{Name: "anscombe" + number, Title: title},
		file:   "anscombe.csv", x: "x" + number, y: "y" + number,
		xLabel: "x", yLabel: "y",
		credit: "F. J. Anscombe (1973), Graphs in Statistical Analysis",
	}
}

func quartet() realSet {
	whole := anscombe("1", "Anscombe’s quartet")
	whole.Name, whole.Parts = "anscombe", []string{"anscombe1", "anscombe2", "anscombe3", "anscombe4"}
	return whole
}

// penguins sets some species against each other or, without any, takes every bird for a regression.
func penguins(name, title, x, y string, species ...string) realSet {
	return realSet{
		Source: Source{Name: name, Title: title, Classes: species != nil},
		file:   "penguins.csv", x: x, y: y, classes: species, xLabel: x, yLabel: y,
		credit: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0)",
	}
}

func (r realSet) with(further ...string) realSet {
	r.further = further
	return r
}

func (r realSet) load() (Set, error) {
	file, err := realFiles.Open("data/" + r.file)
	if err != nil {
		return Set{}, err
	}
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return Set{}, err
	}
	set := Set{XLabel: r.xLabel, YLabel: r.yLabel, InputLabels: slices.Clone(r.further), Credit: r.credit}
	columns := append([]string{r.x, r.y}, r.further...)
	for _, row := range rows[1:] {
		var class string
		if r.classes != nil {
			if class = row[0]; !slices.Contains(r.classes, class) {
				continue
			}
		}
		values := make([]float64, len(columns))
		for j, column := range columns {
			if values[j], err = strconv.ParseFloat(row[slices.Index(rows[0], column)], 64); err != nil {
				return Set{}, err
			}
		}
		point := models.Point{X: values[0], Y: values[1], Inputs: models.NewInputs(values[2:]...), Class: class}
		set.Points = append(set.Points, point)
	}
	return set, nil
}
