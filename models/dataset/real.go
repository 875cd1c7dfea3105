package dataset

import (
	"context"
	"embed"
)

//go:embed data/*.csv
var realFiles embed.FS

// realSet is a choice of columns from an embedded file.
type realSet struct {
	Source
	file           string
	options        Options
	xLabel, yLabel string
	credit         string
}

var realSets = []realSet{
	{
		Source: Source{Name: "temperature", Title: "Global temperature"},
		file:   "temperature.csv", options: Options{X: "year", Y: "temp"},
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
		file:   "anscombe.csv", options: Options{X: "x" + number, Y: "y" + number},
		xLabel: "x", yLabel: "y",
		credit: "F. J. Anscombe (1973), Graphs in Statistical Analysis",
	}
}

// penguins sets the Adelie against a rival species or, without one, takes every bird for a regression.
func penguins(name, title, x, y, rival string) realSet {
	options := Options{X: x, Y: y}
	if rival != "" {
		options.Class, options.Negative, options.Positive = "species", "Adelie", rival
	}
	return realSet{
		Source: Source{Name: name, Title: title, Classes: rival != ""},
		file:   "penguins.csv", options: options, xLabel: x, yLabel: y,
		credit: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0)",
	}
}

func (r realSet) load() (Set, error) {
	file, err := realFiles.ReadFile("data/" + r.file)
	if err != nil {
		return Set{}, err
	}
	imp, err := Read(context.Background(), file, r.options)
	if err != nil {
		return Set{}, err
	}
	return Set{Points: imp.Points, XLabel: r.xLabel, YLabel: r.yLabel, Credit: r.credit}, nil
}
