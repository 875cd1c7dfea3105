package notebook

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"marginalia/models/dataset"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// builtIn begins the key of a table that comes with the program, and so is not stored. A source's name follows.
const builtIn = "built-in:"

// Tables holds tables by their keys, each as it was imported. A table is never changed.
type Tables map[string]*table.Table

// keyOf names a table by its content, so that a file that is imported twice is stored once.
func keyOf(t *table.Table) (string, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(t)
	return hex.EncodeToString(hash.Sum(nil)[:8]), err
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

// hasFew reports whether numbers could stand for categories: they are few, and each comes twice on average.
func hasFew(numbers []float64) bool {
	seen := map[float64]bool{}
	for _, v := range numbers {
		if math.IsNaN(v) {
			continue
		}
		if seen[v] = true; len(seen) > FewLevels {
			return false
		}
	}
	return 2*len(seen) <= len(numbers)
}

// Headings lists the columns that a set with an origin can choose from. Free text and the rows' names are not among
// them.
func (d Data) Headings() []Heading {
	t, headings := d.Table, slices.Clone(d.AllColumns)
	if t == nil {
		d = d.withoutTable()
		t = d.ownTable()
	}
	if d.AllColumns == nil {
		for _, c := range t.Columns {
			heading := Heading{Name: c.Name, Title: c.Title, Kind: c.Kind}
			if c.Kind == table.Category || c.Kind == table.Number && hasFew(c.Numbers) {
				heading.Levels = c.Levels()
			}
			headings = append(headings, heading)
		}
	}
	for _, f := range d.From.Formulas {
		headings = append(headings, Heading{Name: f.Name, Kind: table.Number})
	}
	inUse := d.From.Columns()
	return slices.DeleteFunc(headings, func(h Heading) bool {
		private := h.Kind == table.Text || h.Name == t.NamedBy && !h.Kind.Numeric()
		return private && !slices.Contains(inUse, h.Name)
	})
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
	key, err := keyOf(set.Table)
	if err != nil {
		return Data{}, err
	}
	return fromSet(name, set, key)
}

// Drawn stores the built-in set that a source describes.
func Drawn(name string, source Source) (Data, error) {
	set, err := dataset.LoadWithKnob(source.Name, source.Size, source.Noise, uint64(source.Seed), source.Knob)
	if err != nil {
		return Data{}, err
	}
	data, err := fromSet(name, set, builtIn+source.Name)
	data.Source = &source
	return data, err
}

func fromSet(name string, set dataset.Set, key string) (Data, error) {
	if set.Table == nil {
		return NewData(name, set)
	}
	from := &Origin{Table: key, Outliers: shifted(set.Table.Outliers, 1), Tests: shifted(set.Table.Tests, 1)}
	return Data{Name: shorten(name), Credit: set.Credit, From: from, Table: set.Table}.Choose(set.Choice)
}

// shifted goes between a table's rows, which count from 0, and a notebook's.
func shifted(rows []int, by int) []int { return lists.Map(rows, func(row int) int { return row + by }) }
