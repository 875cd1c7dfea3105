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
	anscombe("1", "Anscombe I: a line"),
	anscombe("2", "Anscombe II: a curve"),
	anscombe("3", "Anscombe III: an outlier"),
	anscombe("4", "Anscombe IV: leverage"),
	penguins("penguin_mass", "Penguins: flipper and mass", "Flipper length (mm)", "Body mass (g)", ""),
	penguins("penguins", "Penguins: Adelie and Chinstrap", "Bill length (mm)", "Bill depth (mm)", "Chinstrap"),
	penguins("penguins_gentoo", "Penguins: Adelie and Gentoo", "Bill length (mm)", "Body mass (g)", "Gentoo"),
}

func anscombe(number, title string) realSet {
	return realSet{
		Source: Source{Name: "anscombe" + number, Title: title},
		file:   "anscombe.csv", x: "x" + number, y: "y" + number,
		xLabel: "x", yLabel: "y",
		credit: "F. J. Anscombe (1973), Graphs in Statistical Analysis",
	}
}

// penguins sets the Adelie against a rival species or, without one, takes every bird for a regression.
func penguins(name, title, x, y, rival string) realSet {
	var classes []string
	if rival != "" {
		classes = []string{"Adelie", rival}
	}
	return realSet{
		Source: Source{Name: name, Title: title, Classes: rival != ""},
		file:   "penguins.csv", x: x, y: y, classes: classes, xLabel: x, yLabel: y,
		credit: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0)",
	}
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
	set := Set{XLabel: r.xLabel, YLabel: r.yLabel, Credit: r.credit}
	x, y := slices.Index(rows[0], r.x), slices.Index(rows[0], r.y)
	for _, row := range rows[1:] {
		var p models.Point
		if r.classes != nil {
			if p.Class = row[0]; !slices.Contains(r.classes, p.Class) {
				continue
			}
		}
		if p.X, err = strconv.ParseFloat(row[x], 64); err != nil {
			return Set{}, err
		}
		if p.Y, err = strconv.ParseFloat(row[y], 64); err != nil {
			return Set{}, err
		}
		set.Points = append(set.Points, p)
	}
	return set, nil
}
