package reader

import (
	"marginalia/models"
	"marginalia/models/dataset"
)

// MaxFileSize is the most bytes that Read accepts.
const MaxFileSize = 20 << 20

// Options say what to take from a file. With the zero value, Read chooses.
type Options struct {
	// X, Y and Class give a column by its name, or else by its position from 1.
	X, Y, Class string
	// Sheet gives a workbook's sheet in the same way.
	Sheet string
	// Positive and Negative pick two classes; one alone stands against the rest.
	Positive, Negative string
	// WantClass takes the likeliest class column, where otherwise only an obvious
	// one is taken. NoClass never chooses one.
	WantClass, NoClass bool
	// Decimal is "point" or "comma", and DateOrder "dmy" or "mdy". Left empty,
	// they are worked out from the file, with a warning if it leaves them open.
	Decimal, DateOrder string
	// Sample draws models.MaxPoints rows with Seed from a longer table, which is otherwise refused.
	Sample bool
	Seed   uint64
}

// Skipped is a line of the file, counted from 1, that gave no point.
type Skipped struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// ClassCount is a class and the number of usable rows that have it.
type ClassCount struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Import is what Read found. It marshals to the answer of /api/v1/import.
type Import struct {
	dataset.Set
	Columns []string `json:"columns"`
	// Numeric says which columns hold numbers or dates.
	Numeric []bool `json:"-"`
	// X, Y and Class are the chosen columns, from 0, or −1 for none.
	X     int `json:"-"`
	Y     int `json:"-"`
	Class int `json:"-"`

	Sheets []string `json:"sheets,omitempty"`
	Sheet  string   `json:"sheet,omitempty"`
	// Head is the first six rows below the header, as written.
	Head [][]string `json:"-"`
	// Rows counts the usable rows before sampling.
	Rows int `json:"rows"`
	// Classes lists the class column's values before two are picked.
	Classes  []ClassCount     `json:"classes,omitempty"`
	Skipped  []Skipped        `json:"skipped"`
	Warnings []models.Warning `json:"warnings"`
	// Standardize says that x and y differ greatly in scale.
	Standardize bool `json:"standardize"`
}
