package notebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"sync"

	"marginalia/models/dataset"
	"marginalia/models/table"
)

// builtIn begins the key of a table that comes with the program, and so is not stored. A source's name follows.
const builtIn = "built-in:"

// Tables holds tables by their keys, each as it was imported. A table is never changed.
type Tables map[string]*table.Table

// keyOf names a table by its content, so that a file that is imported twice is stored once.
func keyOf(t *table.Table) (string, error) {
	var text bytes.Buffer
	if err := json.NewEncoder(&text).Encode(t); err != nil {
		return "", err
	}
	sum := sha256.Sum256(text.Bytes())
	return hex.EncodeToString(sum[:8]), nil
}

var builtInTables = sync.OnceValue(func() Tables {
	tables := Tables{}
	for _, source := range dataset.Sources() {
		if source.Seeded {
			continue
		}
		if set, err := dataset.Load(source.Name, 0, 0, 0); err == nil {
			tables[builtIn+source.Name] = set.Table
		}
	}
	return tables
})

// IsBuiltIn reports whether the table comes with the program, and so is public.
func (o *Origin) IsBuiltIn() bool { return strings.HasPrefix(o.Table, builtIn) }

// Heading is a column without its values, as a menu lists it.
type Heading struct {
	Name  string     `json:"name"`
	Title string     `json:"title,omitempty"`
	Kind  table.Kind `json:"kind"`
	// Levels are the values of a category, or of a column with few numbers. A long list may be cut short.
	Levels []string `json:"levels,omitempty"`
}

// Attach gives each set its table, if that is there. Where a table has only the columns in use, headings lists all.
func (s Sets) Attach(tables Tables, headings map[string][]Heading) {
	for key, data := range s {
		if data.From == nil || data.Table != nil {
			continue
		}
		if data.From.IsBuiltIn() {
			data.Table = builtInTables()[data.From.Table]
		} else {
			data.Table, data.AllColumns = tables[data.From.Table], headings[data.From.Table]
		}
		s[key] = data
	}
}

// Tables returns those of the sets' tables that a notebook has to store, or nil.
func (s Sets) Tables() (tables Tables) {
	for _, data := range s {
		if data.Table != nil && data.From != nil && !data.From.IsBuiltIn() {
			if tables == nil {
				tables = Tables{}
			}
			tables[data.From.Table] = data.Table
		}
	}
	return tables
}

// Imported stores a data set with the table that it was chosen from, if it has one.
func Imported(name string, set dataset.Set) (Data, error) {
	if set.Table == nil {
		return NewData(name, set)
	}
	key, err := keyOf(set.Table)
	if err != nil {
		return Data{}, err
	}
	return fromTable(name, set, key)
}

// Drawn stores the built-in set that a source describes.
func Drawn(name string, source Source) (Data, error) {
	set, err := dataset.LoadWithKnob(source.Name, source.Size, source.Noise, uint64(source.Seed), source.Knob)
	if err != nil {
		return Data{}, err
	}
	var data Data
	if set.Table == nil {
		data, err = NewData(name, set)
	} else {
		data, err = fromTable(name, set, builtIn+source.Name)
	}
	data.Source = &source
	return data, err
}

func fromTable(name string, set dataset.Set, key string) (Data, error) {
	from := &Origin{Table: key, Outliers: shifted(set.Table.Outliers, 1), Tests: shifted(set.Table.Tests, 1)}
	return Data{Name: shorten(name), Credit: set.Credit, From: from, Table: set.Table}.Choose(set.Choice)
}

// shifted goes between a table's rows, which count from 0, and a notebook's.
func shifted(rows []int, by int) (others []int) {
	for _, row := range rows {
		others = append(others, row+by)
	}
	return others
}
