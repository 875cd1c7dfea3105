package dataset

import (
	"bytes"
	"embed"
	"encoding/csv"
	"math"
	"slices"
	"strconv"

	"marginalia/models/table"
)

//go:embed data/*.csv
var realFiles embed.FS

// realSet is a choice of columns from an embedded file.
type realSet struct {
	Source
	file    string
	x, y    string   // the names of the columns
	further []string // and of any further inputs
	classes []string // those to keep, of the first column; none for a regression
	wide    bool     // every other column is a further input
	credit  string
}

var realSets = []realSet{
	{
		Source: Source{Name: "temperature", Title: "Global temperature"},
		file:   "temperature.csv", x: "year", y: "temp",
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
	penguins("penguins_3d", "Penguins: three inputs", billLength, billDepth, "Adelie", "Chinstrap").with(flipper),
	penguins("penguins_all", "Penguins: three species", billLength, billDepth, "Adelie", "Chinstrap", "Gentoo"),
	{
		Source: Source{Name: "iris", Title: "Iris: three species", Classes: true},
		file:   "iris.csv", x: "Petal length (cm)", y: "Petal width (cm)",
		classes: []string{"setosa", "versicolor", "virginica"},
		credit:  "Iris: Edgar Anderson, in R. A. Fisher (1936); from scikit-learn (BSD 3-Clause)",
	},
	{
		Source: Source{Name: "wine", Title: "Wine: 13 inputs, three cultivars", Classes: true},
		file:   "wine.csv", x: "Alcohol", y: "Malic acid", wide: true,
		classes: []string{"cultivar 1", "cultivar 2", "cultivar 3"},
		credit:  "Wine: M. Forina and others, PARVUS; from scikit-learn (BSD 3-Clause)",
	},
	{
		Source: Source{Name: "breast_cancer", Title: "Breast cancer: 30 inputs", Classes: true},
		file:   "breast_cancer.csv", x: "mean radius", y: "mean texture", wide: true,
		classes: []string{"benign", "malignant"},
		credit:  "Breast cancer: Wolberg, Street and Mangasarian (1995); from scikit-learn (BSD 3-Clause)",
	},
}

// The columns of penguins.csv.
const (
	billLength = "bill_length_mm"
	billDepth  = "bill_depth_mm"
	flipper    = "flipper_length_mm"
	mass       = "body_mass_g"
)

func anscombe(number, title string) realSet {
	return realSet{
		Source: Source{Name: "anscombe" + number, Title: title},
		file:   "anscombe.csv", x: "x" + number, y: "y" + number,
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
		file:   "penguins.csv", x: x, y: y, classes: species,
		credit: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0)",
	}
}

func (r realSet) with(further ...string) realSet {
	r.further = further
	return r
}

// titles are what an axis calls the columns whose own names are terse.
var titles = map[string]string{
	"penguins.csv " + billLength: "Bill length (mm)", "penguins.csv " + billDepth: "Bill depth (mm)",
	"penguins.csv " + flipper: "Flipper length (mm)", "penguins.csv " + mass: "Body mass (g)",
	"temperature.csv year": "Year", "temperature.csv temp": "Temperature anomaly (°C)",
}

func (r realSet) read(int, float64, uint64, *float64) (Set, error) {
	t, err := realTable(r.file)
	if err != nil {
		return Set{}, err
	}
	choice := table.Choice{X: r.x, Y: r.y, Inputs: slices.Clone(r.further), Classes: slices.Clone(r.classes)}
	if r.classes != nil {
		choice.Class = t.Columns[0].Name
	}
	if r.wide {
		choice.Inputs = t.OtherInputs(choice)
	}
	if r.file == "anscombe.csv" { // four tables side by side
		t.Column(r.x).Title, t.Column(r.y).Title = "x", "y"
	}
	chosen, err := t.Choose(choice)
	if err != nil {
		return Set{}, err
	}
	set := SetOf(t, choice, chosen)
	set.Credit = r.credit
	return set, nil
}

// realTable reads an embedded file, whose columns are numbers or categories, with NA for a gap.
func realTable(file string) (*table.Table, error) {
	content, err := realFiles.ReadFile("data/" + file)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		return nil, err
	}
	t := &table.Table{}
	for j, name := range rows[0] {
		var numbers []float64
		var texts []string
		c := table.Column{Name: name, Title: titles[file+" "+name], Kind: table.Number}
		for _, row := range rows[1:] {
			text := row[j]
			v, err := strconv.ParseFloat(text, 64)
			if text == "NA" {
				text, v = "", math.NaN()
			} else if err != nil {
				c.Kind = table.Category
			}
			numbers, texts = append(numbers, v), append(texts, text)
		}
		if c.Kind == table.Number {
			c.Numbers = numbers
		} else {
			c.Texts = texts
		}
		t.Columns = append(t.Columns, c)
	}
	return t, nil
}
