package table

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// storedColumn has one list of values, with null for a gap. A category's values count from 0 in its levels.
type storedColumn struct {
	columnFields
	Levels []string        `json:"levels,omitempty"`
	Values json.RawMessage `json:"values,omitempty"`
}

type columnFields Column

// MarshalJSON implements json.Marshaler.
func (c Column) MarshalJSON() (text []byte, err error) {
	stored := storedColumn{columnFields: columnFields(c)}
	switch c.Kind {
	case Text:
		stored.Values, err = json.Marshal(append([]string{}, c.Texts...))
	case Category:
		stored.Levels = c.Levels()
		stored.Values = writeNumbers(positions(c.Texts, stored.Levels))
	default:
		stored.Values = writeNumbers(c.Numbers)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(stored)
}

func positions(texts, levels []string) []float64 {
	position := map[string]float64{"": math.NaN()}
	for i, level := range levels {
		position[level] = float64(i)
	}
	return lists.Map(texts, func(text string) float64 { return position[text] })
}

// writeNumbers spells numbers as JavaScript does, but for the digits of an exponent.
func writeNumbers(numbers []float64) []byte {
	text := append(make([]byte, 0, 6*len(numbers)+2), '[')
	for i, v := range numbers {
		if i > 0 {
			text = append(text, ',')
		}
		switch size := math.Abs(v); {
		case !num.Finite(v):
			text = append(text, "null"...)
		case size != 0 && (size < 1e-6 || size >= 1e21):
			text = strconv.AppendFloat(text, v, 'e', -1, 64)
		default:
			text = strconv.AppendFloat(text, v, 'f', -1, 64)
		}
	}
	return append(text, ']')
}

// UnmarshalJSON refuses a table that fails [Table.Check].
func (t *Table) UnmarshalJSON(text []byte) error {
	type tableFields Table
	var stored struct {
		tableFields
		Columns []storedColumn `json:"columns"`
	}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	if len(stored.Columns) > MaxColumns {
		return errTooLarge
	}
	*t = Table(stored.tableFields)
	for _, s := range stored.Columns {
		column, err := s.column()
		if err != nil {
			return err
		}
		t.Columns = append(t.Columns, column)
	}
	return t.Check()
}

func (s storedColumn) column() (c Column, err error) {
	c = Column(s.columnFields)
	switch {
	case s.Values == nil:
		return c, nil
	case c.Kind == Text:
		return c, json.Unmarshal(s.Values, &c.Texts)
	case bytes.Count(s.Values, []byte(",")) >= MaxRows:
		return c, errTooLarge
	}
	numbers, ok := readNumbers(s.Values)
	if !ok {
		return c, invalid("The values of the column %.40q must be a list of numbers and nulls.", c.Name)
	}
	if c.Kind != Category {
		c.Numbers = numbers
		return c, nil
	}
	c.Texts = make([]string, len(numbers))
	for i, v := range numbers {
		if v >= 0 && v < float64(len(s.Levels)) && v == math.Trunc(v) {
			c.Texts[i] = s.Levels[int(v)]
		} else if !math.IsNaN(v) {
			return c, invalid("The column %.40q has no level %v.", c.Name, v)
		}
	}
	return c, nil
}

// readNumbers takes sound JSON. encoding/json would need a pointer for each value to tell null from 0.
func readNumbers(list []byte) (numbers []float64, ok bool) {
	list, ok = bytes.CutPrefix(list, []byte("["))
	if list = bytes.TrimSpace(bytes.TrimSuffix(list, []byte("]"))); !ok || len(list) == 0 {
		return nil, ok
	}
	numbers = make([]float64, 0, bytes.Count(list, []byte(","))+1)
	for entry := range bytes.SplitSeq(list, []byte(",")) {
		v, err := math.NaN(), error(nil)
		if entry = bytes.TrimSpace(entry); string(entry) != "null" {
			v, err = strconv.ParseFloat(string(entry), 64)
		}
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, v)
	}
	return numbers, true
}

var errTooLarge = models.Errorf(models.CodeTooLarge, "A table holds at most %d rows and %d columns.",
	MaxRows, MaxColumns)

// Check says whether a table is sound and within the limits. The other methods assume that it is sound.
func (t *Table) Check() error {
	rows := t.Len()
	if rows > MaxRows || len(t.Columns) > MaxColumns {
		return errTooLarge
	}
	listed := [][]int{t.Outliers, t.Tests, rowsOf(t.LeftOut)}
	for j := range t.Columns {
		c := &t.Columns[j]
		switch {
		case c.Name == "" || t.Column(c.Name) != c:
			return invalid("Each column needs a name of its own, and %.40q is none.", c.Name)
		case !c.Kind.Numeric() && c.Kind != Category && c.Kind != Text:
			return invalid("The column %.40q is of the unknown kind %.40q.", c.Name, c.Kind)
		case c.Len() != rows || rows > 0 && c.Kind.Numeric() != (len(c.Texts) == 0):
			return invalid("The column %.40q needs a value of its kind for each of the %d rows.", c.Name, rows)
		}
		listed = append(listed, rowsOf(c.Unread))
	}
	switch {
	case t.NamedBy != "" && t.Column(t.NamedBy) == nil:
		return noColumn(t.NamedBy)
	case len(t.Lines) != 0 && len(t.Lines) != rows:
		return invalid("The table has %d rows, and lines for %d.", rows, len(t.Lines))
	case !lists.Every(listed, func(list []int) bool { return areRows(list, rows) }):
		return invalid("A list of the table's rows must rise, from 0 to at most %d.", rows-1)
	}
	return nil
}

func rowsOf(notes []Note) []int { return lists.Map(notes, func(n Note) int { return n.Row }) }

func areRows(list []int, count int) bool {
	last := -1
	for _, row := range list {
		if row <= last {
			return false
		}
		last = row
	}
	return last < count
}
